"""Articles, sentences and tokens: the one analysis chain that indexing, querying and training share."""
