"""Against a mock that checks what Kibana's import route checks."""

import base64
import json
from contextlib import contextmanager
from email import message_from_bytes

import pytest

from tests.engines.proxy import proxied
from tests.opensearch import free_port

ROUTE = "/api/saved_objects/_import?overwrite=true"


def failure(status, message):
    return status, {"statusCode": status, "error": "Error", "message": message}


@contextmanager
def kibana(root="", authorization=None, reply=None):
    """Yield its address, and a list of the objects that it takes."""
    imported = []

    def answer(request):
        if request.headers["authorization"] != authorization:
            return failure(401, f"bad {request.headers['authorization']}")
        if (request.command, request.path) != ("POST", root + ROUTE):
            return failure(404, "Not Found")
        form = message_from_bytes(f"content-type: {request.headers['content-type']}\n\n".encode() + request.body)
        if not request.headers["kbn-xsrf"] or form.get_content_type() != "multipart/form-data":
            return failure(400, "Bad Request")
        [part] = form.get_payload()
        if part.get_param("name", header="content-disposition") != "file" or part.get_filename()[-7:] != ".ndjson":
            return failure(400, "Invalid file extension")
        imported[:] = map(json.loads, part.get_payload(decode=True).splitlines())
        moved = "/s/" in root
        results = [
            {"type": each["type"], "id": each["id"]} | ({"destinationId": f"new-{number}"} if moved else {})
            for number, each in enumerate(imported)
        ]
        return reply or (200, {"success": True, "successCount": len(results), "successResults": results})

    with proxied("/", answer) as url:
        yield url.rstrip("/"), imported


def test_it_imports_what_it_would_write_and_links_to_the_dashboards(detected, cli, tmp_path):
    with kibana() as (url, imported):
        status, out, _ = cli("kibana", "install", url, "--index", detected)
    dashboards = [f"{url}/app/dashboards#/view/{each['id']}" for each in imported if each["type"] == "dashboard"]
    assert (status, out.split(), len(dashboards)) == (0, dashboards, 2)

    nowhere = f"http://127.0.0.1:{free_port()}/{detected.rpartition('/')[2]}"
    assert cli("kibana", "install", "-o", tmp_path / "o.ndjson", "--index", nowhere).status == 0
    assert [*map(json.loads, (tmp_path / "o.ndjson").read_text().splitlines())] == imported


@pytest.mark.parametrize("given", [["/base/", "--space", "lab"], ["/base/s/lab/app/home#/"]])
def test_a_space_under_a_base_path(detected, cli, given):
    with kibana("/base/s/lab") as (url, _):
        status, out, _ = cli("kibana", "install", url + given[0], *given[1:], "--index", detected)
    assert (status, out.count(f"{url}/base/s/lab/app/dashboards#/view/new-")) == (0, 2)


def test_it_uses_the_credentials_of_the_index_and_shows_none(detected, cli, monkeypatch):
    with kibana(authorization=f"Basic {base64.b64encode(b'me:hunter@2').decode()}") as (url, _):
        outcomes = [
            cli("kibana", "install", url, "--index", detected.replace("://", "://me:hunter%402@")),
            cli("kibana", "install", url.replace("://", "://me:hunter%402@"), "--index", detected),
            cli("kibana", "install", url.replace("://", "://me:hunter/2@"), "--index", detected),
        ]
    with kibana(authorization="ApiKey hunter2") as (url, _):
        for key in ("hunter2", "hunter3"):
            monkeypatch.setenv("BIOPASSAGE_API_KEY", key)
            outcomes.append(cli("kibana", "install", url, "--index", detected))
    assert [outcome.status for outcome in outcomes] == [0, 0, 2, 0, 1]
    assert "refused the credentials" in outcomes[-1].err
    assert "hunter" not in str(outcomes)


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (
            (200, {"success": False, "errors": [{"id": "x", "error": {"type": "unknown", "message": "no"}}]}),
            "x: unknown: no",
        ),
        (failure(403, "Unable to bulk_create dashboard"), "403: Unable to bulk_create dashboard"),
        (failure(404, "Not Found"), "check its port, base path and space"),
        ((400, {"error": "no handler found for uri"}), "no Kibana is ready"),
        ((200, {}), "did not answer as Kibana does"),
    ],
)
def test_a_refusal_is_one_line_and_a_failure(detected, cli, reply, said):
    with kibana(reply=reply) as (url, _):
        status, out, err = cli("kibana", "install", url, "--index", detected)
    assert (status, out, err.count("\n"), said in err) == (1, "", 1, True)


def test_nothing_is_sent_for_a_missing_index_or_wrong_usage(detected, cli):
    with kibana() as (url, imported):
        assert cli("kibana", "install", url, "--index", f"{detected}-missing").status == 1
        for wrong in ([], [url, "-o", "-"], [url, "--space", "../x"], [url.removeprefix("http://")]):
            assert cli("kibana", "install", *wrong, "--index", detected).status == 2
    assert imported == []
