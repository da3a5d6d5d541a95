"""The server engine: an Elasticsearch index, through the API that Elasticsearch 8 and 9 share with OpenSearch."""
