"""The query tree and its two executors: Elasticsearch and embedded."""
