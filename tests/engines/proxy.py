"""A proxy in front of the real test server, which injects faults and can ask for credentials or speak TLS."""

import json
import threading
import urllib.error
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.opensearch import send

HANG_UP = object()


class _Handler(BaseHTTPRequestHandler):
    def handle_request(self):
        self.body = self.rfile.read(int(self.headers.get("content-length") or 0))
        outcome = self.server.intercept(self) or self.forward()
        if outcome is HANG_UP:
            return
        status, reply = outcome
        data = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = do_DELETE = handle_request

    def forward(self, body=None):
        try:
            url = self.server.upstream + self.path
            return 200, send(self.command, url, body or self.body or None, self.headers["content-type"])
        except urllib.error.HTTPError as error:
            return error.code, json.load(error)

    def log_message(self, *_):
        pass


@contextmanager
def proxied(location, intercept, tls=None):
    """Yield the index's address through the proxy.

    `intercept(request)` returns None to pass the request on, a status and reply, or HANG_UP.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as proxy:
        proxy.upstream, _, name = location.rpartition("/")
        proxy.intercept = intercept
        if tls:
            proxy.socket = tls.wrap_socket(proxy.socket, server_side=True)
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"{'https' if tls else 'http'}://127.0.0.1:{proxy.server_port}/{name}"
        finally:
            proxy.shutdown()
