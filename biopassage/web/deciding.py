"""The API's routes for decisions and their export."""

from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Path, Response

from biopassage.corpus import Corpus
from biopassage.curation.annotation import Annotation
from biopassage.curation.cards import Card
from biopassage.curation.review import Review
from biopassage.curation.rules import problems_of
from biopassage.output.export import SUFFIXES, Export, ExportFormat
from biopassage.web.reading import Limit, Offset
from biopassage.web.shapes import Changed, Decided, Deciding, ExportCheck, Failure, Shown

Change = Annotated[int, Path(ge=1, le=2**62)]


def deciding_routes(corpus: Corpus, review: Review) -> APIRouter:
    conflict = {"model": Failure, "description": "It was changed elsewhere meanwhile; nothing was saved."}
    routes = APIRouter(tags=["deciding"], responses={409: conflict})

    @routes.get("/decisions")
    def decisions(show: Shown = "all", offset: Offset = 0, limit: Limit = 50) -> Decided:
        """The latest first."""
        verdict = "accepted" if show == "unfinished" else show
        found = [each for each in review.decisions.all() if verdict in ("all", each.verdict)]
        if show == "unfinished":
            found = [each for each in found if any(p.blocks for p in problems_of(corpus.model, each.annotation))]
        found.sort(key=lambda each: -each.revision)
        return Decided(len(found), [*map(review.card, found[offset : offset + limit])])

    @routes.post("/check")
    def check(annotation: Annotation) -> Card:
        """The annotation as it would be saved, with the rules that it breaks. Nothing is saved."""
        return review.check(annotation)

    @routes.post("/decisions")
    def decide(body: Deciding) -> Card:
        """Accept or reject an annotation, or change a decision. The reply's `revision` is the change's number."""
        return review.decide(body.annotation, body.verdict, body.revision)

    @routes.post("/changes/{change}/withdraw")
    def withdraw(change: Change) -> Changed:
        """Take back the decision that stands at this revision. That is a change of its own, which can be undone."""
        return Changed(review.decisions.withdraw(change))

    @routes.post("/changes/{change}/undo")
    def undo(change: Change) -> Changed:
        """Undo a decision's latest change."""
        review.decisions.undo(change)
        return Changed(change)

    @routes.post("/changes/{change}/redo")
    def redo(change: Change) -> Changed:
        """Make an undone change again."""
        review.decisions.redo(change)
        return Changed(change)

    @routes.get("/export/check")
    def export_check(format: ExportFormat = "gaf", assigned_by: str = "") -> ExportCheck:
        """What an export would hold, and each annotation that it would leave out, with the reason."""
        report = Export(corpus.model, review.decisions, format, assigned_by).report
        left_out, unchecked = [*map(str, report.left_out)], [*map(str, report.unchecked)]
        return ExportCheck(report.written, left_out, unchecked, report.methods_left_out)

    @routes.get("/export", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
    def export(format: ExportFormat = "gaf", assigned_by: str = "") -> Response:
        """The accepted annotations, as `biopassage export` writes them."""
        Export(corpus.model, review.decisions, format, assigned_by).write(file := BytesIO())
        named = {"content-disposition": f'attachment; filename="annotations{SUFFIXES[format]}"'}
        return Response(file.getvalue(), headers=named, media_type="text/plain")

    return routes
