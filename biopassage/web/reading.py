"""The API's routes that read the index and the vocabularies."""

from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Query

from biopassage.corpus import Corpus
from biopassage.curation.completion import Completion, Vocabulary
from biopassage.curation.overview import ArticleProtein, proteins_of
from biopassage.curation.review import Review
from biopassage.engines.base import Totals
from biopassage.errors import UsageError
from biopassage.query import rows
from biopassage.query.answer import Answer
from biopassage.query.filtering import parse_filters
from biopassage.web.shapes import Found, Listing, Text, listed, text_of

USUAL_ROWS, MOST_ROWS = 20, 500
Offset = Annotated[int, Query(ge=0, le=10**9)]
Limit = Annotated[int, Query(ge=1, le=MOST_ROWS)]


def reading_routes(corpus: Corpus, review: Review) -> APIRouter:
    routes = APIRouter(tags=["reading"])

    @lru_cache(32)
    def over_the_index(task: rows.Task, query: rows.Query, top: int, _: Totals) -> Answer:
        """Going back to a search, or undoing in one, need not run it again while the index is the same."""
        return corpus.ask(task, query, top=top)

    @routes.get("/cards")
    def cards(
        task: rows.Task,
        protein: str = "",
        go: str = "",
        method: str = "",
        text: str = "",
        article: str = "",
        taxon: str = "",
        section: str = "",
        species: str = "",
        year: str = "",
        top: Annotated[int | None, Query(ge=1, le=MOST_ROWS)] = None,
    ) -> Found:
        """The rows of a query command, each as a card. Without `article`, `top` is 20 unless given."""
        if not corpus.engine.exists():
            raise UsageError("there are no articles yet; drop a PDF or XML file on the page")
        query = rows.Query(
            articles=(article,) if article else (),
            protein=protein.strip(),
            taxon=taxon,
            go=go.strip(),
            method=method.strip(),
            text=text,
            filters=parse_filters(filter(str.strip, [section]), filter(str.strip, [species]), year),
        )
        if article:
            answer = corpus.ask(task, query, top=top)
        else:
            answer = over_the_index(task, query, top or USUAL_ROWS, corpus.status())
        return Found(review.cards(answer), answer.notes, answer.empty_because)

    @routes.get("/completions")
    def completions(
        vocabulary: Vocabulary, text: Annotated[str, Query(max_length=300)], taxon: str = ""
    ) -> list[Completion]:
        """Names that a half-typed one may become. `taxon` keeps proteins to one species."""
        return corpus.complete(vocabulary, text, taxon=taxon)

    @routes.get("/articles")
    def articles(find: str = "", offset: Offset = 0, limit: Limit = 50) -> Listing:
        """The indexed articles whose title or ids hold every word of `find`."""
        words = find.casefold().split()
        records = corpus.records() if corpus.engine.exists() else ()
        found = [each for each in records if all(w in " ".join([each.title, *each.keys]).casefold() for w in words)]
        return Listing(len(found), [*map(listed, found[offset : offset + limit])])

    @routes.get("/article")
    def article(id: str) -> Text:
        """An article's whole text, and the decisions on it."""
        indexed = review.indexed(id)
        found = indexed or review.article(id)
        return text_of(found, indexed is not None, review.decided_in(found), review.blank(found))

    @routes.get("/article/proteins")
    def proteins(id: str) -> list[ArticleProtein]:
        """The proteins that an article names, the most prominent first."""
        return proteins_of(corpus.model, review.article(id))

    return routes
