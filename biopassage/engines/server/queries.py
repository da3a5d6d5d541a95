"""The query tree as an Elasticsearch bool query."""

from collections.abc import Iterator
from typing import Any

from elasticsearch.dsl import Q
from elasticsearch.dsl.query import Query

from biopassage.engines.tree import AnyOf, BoolQuery

_FIELDS = {"stems": "text", "words": "text.words"}


def translate(query: BoolQuery) -> dict[str, Any]:
    if query.needed_should > len(query.should):
        return {"match_none": {}}
    return Q(
        "bool",
        filter=list(_filters(query)),
        must=[_clause(clause, query.bm25) for clause in query.must],
        should=[_clause(clause, query.bm25) for clause in query.should],
        minimum_should_match=query.needed_should,
    ).to_dict()


def _clause(clause: AnyOf, bm25: bool) -> Query:
    field = _FIELDS[clause.field]
    # The tokens are analysed already, and stemming a stem may change it.
    alternatives = [
        Q("match_phrase", **{field: {"query": " ".join(phrase), "analyzer": "whitespace"}})
        if len(phrase) > 1
        else Q("term", **{field: phrase[0]})
        for phrase in clause.phrases
        if phrase
    ]
    if not alternatives:
        return Q("match_none")
    if bm25:
        return Q("dis_max", queries=alternatives)
    any_of = alternatives[0] if len(alternatives) == 1 else Q("bool", should=alternatives)
    return Q("constant_score", filter=any_of, boost=clause.weight)


def _filters(query: BoolQuery) -> Iterator[Query]:
    filters = query.filters
    yield Q("term", level=query.level)
    allowed = {"kind": filters.kinds, "section": filters.sections, "taxon": filters.species, "article": query.articles}
    for field, values in allowed.items():
        if values:
            yield Q("terms", **{field: [str(value) for value in values]})
    years = {"gte": filters.first_year, "lte": filters.last_year}
    if bounds := {bound: year for bound, year in years.items() if year is not None}:
        yield Q("range", year=bounds)
