"""Putting the saved objects into Kibana, or into a file for its Import button."""

import re
from urllib.parse import quote

import msgspec
from urllib3 import encode_multipart_formdata

from biopassage.engines.base import Store
from biopassage.engines.server.connection import Connection, Json
from biopassage.engines.server.settings import ServerSettings
from biopassage.errors import EngineError, UsageError
from biopassage.kibana.server import index_name, server_index
from biopassage.mappings.saved_objects import saved_objects


def ndjson(store: Store) -> bytes:
    """The objects for this index. No server is asked."""
    return msgspec.json.Encoder().encode_lines(saved_objects(index_name(store)))


def install(store: Store, url: str, space: str = "") -> list[str]:
    """Import the objects, with the index's credentials, over any earlier copies. Gives the dashboards' addresses."""
    engine = server_index(store)
    kibana = _Kibana(_base(url, space), engine.connection.settings)
    reply = kibana.upload(ndjson(engine))
    if not reply.get("success"):
        errors = reply.get("errors")
        if not errors:
            raise EngineError(f"{kibana.location} did not answer as Kibana does")
        first = errors[0]
        cause = ": ".join(str(first["error"][key]) for key in ("type", "message") if key in first["error"])
        raise EngineError(f"Kibana at {kibana.location} refused {len(errors)} objects, first {first['id']}: {cause}")
    # An id that another space has taken is changed on import.
    ids = (each.get("destinationId", each["id"]) for each in reply["successResults"] if each["type"] == "dashboard")
    return [f"{kibana.location}/app/dashboards#/view/{quote(each)}" for each in ids]


def _base(url: str, space: str) -> str:
    """Kibana's root in that space, from its own address or that of any of its pages.

    >>> _base("https://host/kibana/s/lab/app/home#/", ""), _base("https://host/s/lab/", "other")
    ('https://host/kibana/s/lab', 'https://host/s/other')
    """
    base = re.sub(r"(?<!/)/app/.*", "", url.strip()).rstrip("/")
    if not space:
        return base
    if not re.fullmatch(r"[a-z0-9_-]+", space):
        raise UsageError("a space is named by its id, in lower-case letters, digits, '_' and '-'")
    return re.sub(r"(?<!/)/s/[^/]+$", "", base) + ("" if space == "default" else f"/s/{space}")


class _Kibana(Connection):
    """Its API stands where an index's name would."""

    _product = "Kibana"
    _address = "Kibana is named as http(s)://host:port, with its base path if it has one"

    def __init__(self, base: str, settings: ServerSettings) -> None:
        super().__init__(f"{base}/api", settings)
        self.location = self.location.removesuffix("/api")

    def upload(self, objects: bytes) -> Json:
        body, content_type = encode_multipart_formdata({"file": ("biopassage.ndjson", objects)})
        self._headers |= {"kbn-xsrf": "true", "content-type": content_type}
        return self.request("POST", "saved_objects/_import?overwrite=true", body)

    def _error(self, status: int, reply: Json) -> object:
        if status == 404 or "statusCode" not in reply:
            return {"reason": "no Kibana is ready at this address; check its port, base path and space"}
        return {"reason": reply.get("message") or reply.get("error")}
