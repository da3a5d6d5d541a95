"""A real OpenSearch node on loopback, installed from conda-forge with its own Java."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

from tests.conda_forge import AS_ROOT, installed

VERSION = os.environ.get("BIOPASSAGE_TEST_OPENSEARCH", "3.5")
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def call(method, url, body=None):
    """A plain request, independent of the code under test."""
    return send(method, url, None if body is None else json.dumps(body).encode(), "application/json")


def send(method, url, data, content_type):
    request = urllib.request.Request(url, data, {"content-type": content_type}, method=method)
    with _direct.open(request, timeout=120) as reply:
        return json.load(reply)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Node:
    """Use it as a context manager. `settings` go into opensearch.yml."""

    def __init__(self, heap="1g", **settings):
        self._prefix = installed("opensearch", VERSION)
        (self._prefix / "libexec" / "opensearch" / "plugins").mkdir(exist_ok=True)  # it will not start without
        self._folder = Path(tempfile.mkdtemp(prefix="biopassage-node-"))
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        if "discovery.seed_hosts" not in settings:
            settings["discovery.type"] = "single-node"
        settings = {
            "network.host": "127.0.0.1",
            "http.port": port,
            "transport.port": free_port(),
            "path.data": str(self._folder / "data"),
            "path.logs": str(self._folder / "logs"),
            "cluster.routing.allocation.disk.threshold_enabled": False,
        } | settings
        config = self._folder / "config"
        shutil.copytree(self._prefix / "libexec" / "opensearch" / "config", config)
        (config / "opensearch.yml").write_text(json.dumps(settings))
        options = (config / "jvm.options").read_text().splitlines()
        kept = [line for line in options if "logs/" not in line and not line.startswith(("-Xms", "-Xmx"))]
        (config / "jvm.options").write_text("\n".join([*kept, f"-Xms{heap}", f"-Xmx{heap}"]))
        if AS_ROOT:
            for path in [self._folder, *self._folder.rglob("*")]:
                shutil.chown(path, "nobody")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        environment = {
            "PATH": os.environ["PATH"],
            "OPENSEARCH_JAVA_HOME": str(self._prefix / "lib" / "jvm"),
            "OPENSEARCH_PATH_CONF": str(self._folder / "config"),
            "OPENSEARCH_TMPDIR": str(self._folder),
        }
        with (self._folder / "output").open("ab") as output:
            self.process = subprocess.Popen(
                [self._prefix / "libexec" / "opensearch" / "bin" / "opensearch"],
                env=environment,
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                user="nobody" if AS_ROOT else None,
            )

    def wait(self):
        deadline = time.monotonic() + 240
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                return call("GET", f"{self.url}/_cluster/health?wait_for_status=yellow&timeout=5s")
            except OSError:
                time.sleep(0.3)
        raise RuntimeError(f"OpenSearch did not start:\n{(self._folder / 'output').read_text()[-3000:]}")

    def stop(self):
        self.process.kill()
        self.process.wait()
