"""What a person sees through one of an index's views."""

from tests.opensearch import call


def seen(location, view, query=None):
    body = {"size": 1000, "query": query or {"match_all": {}}}
    hits = call("POST", f"{location}.{view}/_search", body)["hits"]["hits"]
    return [hit["_source"] for hit in sorted(hits, key=lambda hit: hit["_id"])]


def stored(location, level):
    """How many documents there are, in sight or not."""
    call("POST", f"{location}/_refresh")
    return call("POST", f"{location}/_count", {"query": {"term": {"level": level}}})["count"]
