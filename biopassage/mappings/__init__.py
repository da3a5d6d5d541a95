"""Elasticsearch analyzers and mappings, and Kibana's saved objects."""
