"""`Corpus.kibana`."""

from biopassage.engines.base import Store
from biopassage.kibana import dev_tools, findings, installing, synonyms
from biopassage.model.folders import Model
from biopassage.progress import SILENT, Progress
from biopassage.query.rows import Query, System, Task


class Kibana:
    """What makes a server index ready to explore. `objects` and `query` need no server."""

    def __init__(self, store: Store, model: Model, workers: int | None) -> None:
        self._store, self._model, self._workers = store, model, workers

    def detect(self, *, system: System = "best", progress: Progress = SILENT) -> findings.Detection:
        """Store the methods, proteins and GO terms of each article that this model has not read yet."""
        return findings.store_findings(self._store, self._model, system, self._workers, progress)

    def install(self, url: str, *, space: str = "") -> list[str]:
        """Import the data views, searches and dashboards into the Kibana at `url`. Gives the dashboards' addresses."""
        return installing.install(self._store, url, space)

    def objects(self) -> bytes:
        """What `install` imports, as NDJSON."""
        return installing.ndjson(self._store)

    def refresh_synonyms(self) -> bool:
        """Give the index the MeSH synonyms now in use. Returns whether they changed."""
        return synonyms.refresh_synonyms(self._store, self._model)

    def query(
        self, task: Task, query: Query, *, top: int | None = None, system: System = "best"
    ) -> dev_tools.ServerQuery:
        """What `Corpus.ask` sends to a server, for Dev Tools."""
        return dev_tools.server_query(self._model, self._store, task, query, top, system)
