"""Sending bulk actions until each has been taken."""

from biopassage.engines.server.connection import Connection, ServerRefusal

# A reply lists every item; this keeps only what tells whether each was taken.
_PATH = "_bulk?filter_path=errors,items.*.status,items.*.error"


def send_bulk(connection: Connection, actions: bytes) -> None:
    """Send `index` actions (two lines each). The reply is 200 even where single items were throttled."""
    for _ in connection.tries():
        reply = connection.request("POST", _PATH, actions)
        if not reply["errors"]:
            return
        lines = actions.split(b"\n")
        throttled = []
        for number, item in enumerate(reply["items"]):
            if "error" in item["index"]:
                refusal = ServerRefusal(connection.location, item["index"]["status"], item["index"]["error"])
                if not refusal.transient:
                    raise refusal
                throttled += lines[2 * number : 2 * number + 2]
        actions = b"\n".join([*throttled, b""])
    raise refusal
