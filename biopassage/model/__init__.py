"""The default model's files, and the code that finds, opens and writes a model's parts."""
