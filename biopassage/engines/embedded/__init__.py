"""The embedded engine: a Tantivy index in a folder."""
