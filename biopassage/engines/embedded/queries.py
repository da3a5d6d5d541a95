"""The query tree as a Tantivy query."""

from collections.abc import Iterable

from tantivy import FieldType, Occur, Query, Schema

from biopassage.engines.embedded.documents import TEXT_FIELDS, section_tag, species_tag
from biopassage.engines.positions import article_number
from biopassage.engines.tree import AnyOf, BoolQuery


def translate(query: BoolQuery, schema: Schema) -> Query:
    if query.needed_should > len(query.should):
        return Query.empty_query()
    required = [_clause(clause, query, schema) for clause in query.must]
    required += [Query.const_score_query(condition, 0) for condition in _filters(query, schema)]
    optional = [(Occur.Should, _clause(clause, query, schema)) for clause in query.should]
    return Query.boolean_query([(Occur.Must, clause) for clause in required] + optional, query.needed_should)


def _clause(clause: AnyOf, query: BoolQuery, schema: Schema) -> Query:
    field = TEXT_FIELDS[query.level, clause.field]
    phrases = [
        Query.phrase_query(schema, field, list(phrase))
        if len(phrase) > 1
        else Query.term_query(schema, field, phrase[0], "freq" if query.bm25 else "basic")
        for phrase in clause.phrases
        if phrase
    ]
    if query.bm25:
        return Query.disjunction_max_query(phrases) if len(phrases) > 1 else _any(phrases)
    return Query.const_score_query(_any(phrases), clause.weight)


def _any(alternatives: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, alternative) for alternative in alternatives])


def _filters(query: BoolQuery, schema: Schema) -> Iterable[Query]:
    filters = query.filters
    for tags in (filters.kinds, [*map(section_tag, filters.sections)], [*map(species_tag, filters.species)]):
        if tags:
            yield _any(Query.term_query(schema, "tags", tag, "basic") for tag in tags)
    if filters.first_year is not None or filters.last_year is not None:
        yield Query.range_query(schema, "year", FieldType.Integer, filters.first_year, filters.last_year)
    if query.articles:
        yield Query.term_set_query(schema, "article", [*map(article_number, query.articles)])
