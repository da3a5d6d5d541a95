"""One reader per input format, each giving Articles."""
