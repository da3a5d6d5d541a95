"""The server index's mapping. `level` tells its kinds of document apart."""

from typing import Any

from elasticsearch import dsl

from biopassage.mappings import analysis


def mapping() -> dict[str, Any]:
    fields = dsl.Mapping()
    fields.meta("dynamic", "strict")
    for name, field in (_facets() | _passages() | _findings() | _bookkeeping()).items():
        fields.field(name, field)
    return fields.to_dict()


def bookkeeping_fields() -> list[str]:
    """Those that mean nothing to a reader."""
    return list(_bookkeeping())


def _kept_only() -> dsl.Field:
    return dsl.Keyword(index=False, doc_values=False)


def _facets() -> dict[str, dsl.Field]:
    """On articles and on all that belongs to them."""
    return {
        "level": dsl.Keyword(),
        "article": dsl.Keyword(),
        "title": _kept_only(),
        "year": dsl.Short(),
        "journal": dsl.Keyword(ignore_above=1000),
        "species": dsl.Keyword(),
        "taxon": dsl.Keyword(),
    }


def _passages() -> dict[str, dsl.Field]:
    words = dsl.Text(analyzer=analysis.WORDS)
    return {
        "text": dsl.Text(analyzer=analysis.STEMS, search_analyzer=analysis.SEARCH, fields={"words": words}),
        "kind": dsl.Keyword(),
        "section": dsl.Keyword(),
        "label": dsl.Keyword(ignore_above=1000),
        "paragraph": dsl.Integer(index=False),
    }


def _findings() -> dict[str, dsl.Field]:
    """What the models detected, for faceting."""
    return {
        "method": dsl.Keyword(),
        "go_term": dsl.Keyword(),
        "term": dsl.Keyword(),
        "evidence_code": dsl.Keyword(),
        "flags": dsl.Keyword(),
        "protein": dsl.Keyword(ignore_above=1000),
        "score": dsl.Float(),
    }


def _bookkeeping() -> dict[str, dsl.Field]:
    return {
        "digest": dsl.Keyword(),
        "run": dsl.Keyword(),
        "article_number": dsl.Long(index=False),
        "position": dsl.Long(index=False),
        "keys": dsl.Keyword(doc_values=False),
        "full_texts": dsl.Byte(index=False),
        "paragraphs": dsl.Integer(index=False),
        "sentences": dsl.Integer(index=False),
        # JSON, as the embedded index stores it.
        "record": dsl.Text(index=False),
        "content": dsl.Text(index=False),
    }
