"""How each part of the default model is built from the public data. Each module has `build(data, folder)`."""
