"""docker-compose.yml as Compose reads it. No container is started."""

import base64
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.conda_forge import installed
from tests.engines.proxy import proxied

FILE = Path(__file__).parents[1] / "docker-compose.yml"
PASSWORD = "a \"b' c;d"


def compose(password):
    program = installed("docker-compose", "5") / "bin" / "docker-compose"
    arguments = ["--env-file", os.devnull, "-f", FILE, "config", "--format", "json"]
    environment = os.environ | {"BIOPASSAGE_PASSWORD": password}
    return subprocess.run([program, *arguments], env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    return json.loads(compose(PASSWORD).stdout)["services"]


def test_a_password_is_required():
    outcome = compose("")
    assert outcome.returncode
    assert "choose a password" in outcome.stderr


def test_one_version_on_loopback_with_health_checks_and_volumes(services):
    [version] = {service["image"].rpartition(":")[2] for service in services.values()}
    assert re.fullmatch(r"9\.\d+\.\d+", version)
    assert [port["host_ip"] for service in services.values() for port in service.get("ports", ())] == ["127.0.0.1"] * 2
    assert all(services[name]["healthcheck"] and services[name]["volumes"] for name in ("elasticsearch", "kibana"))


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("sha256sum")), reason="needs the image's tools")
def test_kibana_is_given_the_password_that_was_set_for_it(services, tmp_path):
    requests = []

    def record(request):
        requests.append((request.path, request.headers["authorization"], json.loads(request.body)))
        return 200, {}

    def run(command, **environment):
        command = [part.replace("$$", "$") for part in command]
        environment["PATH"] = os.environ["PATH"]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True).stdout

    setup = services["kibana-password"]
    with proxied("/", record) as url:
        for _ in range(2):
            run(setup["entrypoint"] + setup["command"], ELASTIC_PASSWORD=PASSWORD, ELASTICSEARCH_HOSTS=url.rstrip("/"))
    start = [
        part.replace("/usr/share/kibana/data/", "").replace("/usr/local/bin/kibana-docker", "printenv")
        for part in services["kibana"]["command"]
    ]
    [password] = re.findall(r"ELASTICSEARCH_PASSWORD=(\w{40,})", run(start))
    authorization = f"Basic {base64.b64encode(f'elastic:{PASSWORD}'.encode()).decode()}"
    assert requests == [("/_security/user/kibana_system/_password", authorization, {"password": password})] * 2
