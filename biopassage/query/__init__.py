"""Search, GO evidence, GO suggestions and methods: the engine finds candidates, this code decides."""
