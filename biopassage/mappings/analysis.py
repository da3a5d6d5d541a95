"""The server's analyzers. They give the same tokens, at the same positions, as `text.tokens`."""

from collections.abc import Iterable, Sequence
from typing import Any

from biopassage.text.tokens import FOLDING, LONGEST_WORD

WORDS = "biopassage_words"
STEMS = "biopassage_stems"
SEARCH = "biopassage_search"
"""Stems with synonyms, for what someone types: the default for queries on `text`, and so for Kibana."""
SYNONYMS = "mesh_synonyms"


def analysis(synonyms: Iterable[Sequence[str]]) -> dict[str, Any]:
    """The `analysis` settings. Each group of synonyms holds phrases that are already plain words."""
    cut = ["lowercase", "longest_word"]
    stem = ["lone_s", "porter"]
    return {
        "char_filter": {"folding": {"type": "mapping", "mappings": [_folding_rule(each) for each in FOLDING]}},
        # The standard tokenizer would keep wild_type and 3.5 whole.
        "tokenizer": {"letters_and_digits": {"type": "pattern", "pattern": r"[\p{L}\p{N}]+", "group": 0}},
        "filter": {
            "longest_word": {"type": "truncate", "length": LONGEST_WORD},
            "lone_s": {"type": "keyword_marker", "keywords": ["s"]},
            # `porter_stem` departs from the published algorithm; this one does not.
            "porter": {"type": "snowball", "language": "Porter"},
            SYNONYMS: {"type": "synonym_graph", "synonyms": [", ".join(group) for group in synonyms]},
        },
        "analyzer": {
            WORDS: _analyzer(cut),
            STEMS: _analyzer([*cut, *stem]),
            # Synonyms go before stemming, so that "organs" does not bring those of "organization".
            SEARCH: _analyzer([*cut, SYNONYMS, *stem]),
        },
    }


def _analyzer(filters: list[str]) -> dict[str, Any]:
    return {"type": "custom", "char_filter": ["folding"], "tokenizer": "letters_and_digits", "filter": filters}


def _folding_rule(character: str) -> str:
    r"""
    >>> print(_folding_rule("é"), _folding_rule("β"))
    \u00e9=>e \u03b2=>\u0020beta\u0020
    """
    return f"\\u{ord(character):04x}=>" + FOLDING[character].replace(" ", r"\u0020")
