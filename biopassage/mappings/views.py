"""The filtered aliases through which people see an index.

A Kibana data view cannot filter, so on the index itself it would mix paragraphs, sentences and bookkeeping.
"""

from typing import Any, Literal

View = Literal["articles", "paragraphs", "sentences", "findings"]
LEVELS: dict[View, str] = {
    "articles": "overview",
    "paragraphs": "paragraph",
    "sentences": "sentence",
    "findings": "finding",
}


def alias(index: str, view: View) -> str:
    return f"{index}.{view}"


def aliases(index: str, run: str = "none") -> dict[str, dict[str, Any]]:
    """Each alias and its definition. Only the findings of `run` show, so one change of alias swaps them all."""
    filters = {view: [{"term": {"level": level}}] for view, level in LEVELS.items()}
    filters["findings"].append({"term": {"run": run}})
    return {alias(index, view): {"filter": {"bool": {"filter": terms}}} for view, terms in filters.items()}
