"""Exploring a server index in Kibana: what to facet on, the saved objects, synonyms, and queries for Dev Tools."""
