"""Model servers that misbehave, each on a loopback port of its own."""

import json
import socketserver
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler


def sends(body, status=200, **headers):
    def respond(handler):
        handler.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return respond


def says(text, finish_reason="stop", **more):
    choice = {"message": {"content": text, **more}, "finish_reason": finish_reason}
    return sends(json.dumps({"choices": [choice]}).encode())


def hangs(handler):
    handler.server.closing.wait()


def drips(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n")
    while not handler.server.closing.wait(0.01):
        handler.wfile.write(b" ")


def babbles(handler):
    handler.wfile.write(b"\x00\xff not HTTP at all\r\n\r\n")


RUBBISH = (
    babbles,
    sends(b""),
    sends(b"\xff\xfe\x00"),
    sends(b'{"choices": [{"message": {"content": "\xff"}}]}'),
    sends(b'{"choices": [{"message": {"content": null}}]}'),
    sends(b'{"choices": [{"message": {"tool_calls": [{"do": "heal"}]}}]}'),
    sends(b'{"a":' * 30_000),
    sends(b"<html>Busy</html>", 503),
    says("x" * 500_000),
)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        sends(json.dumps({"data": self.server.models}).encode())(self)

    def do_POST(self):
        self.server.paths.append(self.path)
        self.server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        with suppress(OSError):  # The client may well have hung up.
            self.server.respond(self)

    def log_message(self, *_):
        pass


class _Server(socketserver.ThreadingTCPServer):
    """HTTPServer would look up the machine's name, which can stall on a Mac."""

    daemon_threads = True


@contextmanager
def serving(respond, models=({"id": "small"},)):
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.respond, server.closing = respond, threading.Event()
        server.paths, server.asked, server.models = [], [], models
        server.address = f"http://127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
