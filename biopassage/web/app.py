"""The page and its API as one ASGI application."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from biopassage import __version__
from biopassage.corpus import Corpus
from biopassage.curation.decisions import Conflict
from biopassage.curation.review import Review
from biopassage.curation.vocabulary import EVIDENCE_CODES
from biopassage.errors import BiopassageError, EngineError, UsageError
from biopassage.examples import example_files
from biopassage.output.export import default_group
from biopassage.output.safety import printable
from biopassage.query.filtering import SECTIONS
from biopassage.web.deciding import deciding_routes
from biopassage.web.dropping import take_file
from biopassage.web.guard import FILES, Guard
from biopassage.web.reading import reading_routes
from biopassage.web.shapes import Dropped, Failure, Status

VIEWS = ("/", "/search", "/articles", "/article", "/decisions")
_STATIC = Path(__file__).parent / "static"
# Stated here, because the system's own table may call a script plain text, which browsers refuse to run.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUSES = {Conflict: 409, UsageError: 400, EngineError: 503}
_FILE_BODY = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
_FAILURES: dict[int | str, dict[str, Any]] = {
    400: {"model": Failure, "description": "The request is wrong, such as an unknown term."},
    422: {"model": Failure, "description": "A parameter or a file cannot be read."},
    503: {"model": Failure, "description": "The index is busy or its server failed."},
}


def create_app(corpus: Corpus, review: Review) -> ASGIApp:
    """The corpus must have `workers=1`: a server has threads, so it may not fork."""
    if corpus.workers != 1:
        raise ValueError("serve a Corpus(workers=1)")
    # FastAPI's own documentation pages load scripts from elsewhere.
    app = FastAPI(title="biopassage", version=__version__, docs_url=None, redoc_url=None, openapi_url="/openapi.json")
    for kind in (BiopassageError, RequestValidationError, OSError, ClientDisconnect):
        app.add_exception_handler(kind, _explained)
    model_free = asyncio.Lock()

    async def in_turn() -> AsyncIterator[None]:
        """The model's caches serve one request at a time."""
        async with model_free:
            yield

    for routes in (reading_routes(corpus, review), deciding_routes(corpus, review)):
        app.include_router(routes, prefix="/api", dependencies=[Depends(in_turn)], responses=_FAILURES)
    app.include_router(_index_routes(corpus, review), responses=_FAILURES)
    app.include_router(_page_routes(), include_in_schema=False)
    return Guard(app)


def warm_up(corpus: Corpus) -> None:
    """Load the model by using it, so that the first click is quick and a fault in it shows at the start."""
    trial = Corpus.in_memory(workers=1)
    trial.model = corpus.model
    trial.index(example_files())
    trial.suggest("CDC42", top=1)
    trial.methods(top=1)


def _index_routes(corpus: Corpus, review: Review) -> APIRouter:
    routes, index_free = APIRouter(tags=["index"]), asyncio.Lock()

    @routes.get("/api/status")
    def status() -> Status:
        """Where things are kept, how many there are, and the choices that the page's forms offer."""
        verdicts = Counter(decision.verdict for decision in review.decisions.all())
        return Status(
            index=printable(corpus.engine.location),
            articles=corpus.status().articles if corpus.engine.exists() else 0,
            decisions_file=printable(str(review.decisions.path)),
            accepted=verdicts["accepted"],
            rejected=verdicts["rejected"],
            assigned_by=default_group(),
            sections=SECTIONS,
            evidence_codes={code: meaning for code, (_, meaning) in EVIDENCE_CODES.items()},
        )

    @routes.post(FILES, openapi_extra={"requestBody": _FILE_BODY})
    async def drop(name: str, request: Request) -> Dropped:
        """Keep and index a file of articles. The body is the file itself."""
        async with index_free:
            return await take_file(corpus, name, request.stream())

    return routes


def _page_routes() -> APIRouter:
    routes = APIRouter()
    for path in _STATIC.iterdir():
        if path.suffix in _TYPES:
            for address in VIEWS if path.suffix == ".html" else [f"/static/{path.name}"]:
                routes.add_api_route(address, _sending(path.read_bytes(), _TYPES[path.suffix]))
    return routes


def _sending(content: bytes, media_type: str) -> Callable[[], Awaitable[Response]]:
    async def send() -> Response:
        return Response(content, media_type=media_type)

    return send


def _explained(_: Request, error: Exception) -> JSONResponse:
    message, status = str(error), next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)
    if isinstance(error, RequestValidationError):
        message = "; ".join(f"{'.'.join(map(str, each['loc'][1:]))}: {each['msg']}" for each in error.errors()[:5])
    elif isinstance(error, OSError):
        message, status = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part), 500
    return JSONResponse({"error": printable(message)}, status)
