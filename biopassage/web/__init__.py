"""The review page, and the JSON API beneath it."""
