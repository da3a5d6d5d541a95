"""Rows as a table, JSON Lines, TSV or BioC."""
