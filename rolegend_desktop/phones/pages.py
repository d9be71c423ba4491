"""The page and its files. Only what is listed here is served, so no path reaches the disk."""

import gzip
from functools import cache
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Response

from rolegend_desktop.assets import TYPEFACES, data_path, resource

_KINDS = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_FONTS = ("sans", "display", "serif", "icons")
_KEPT = "private, max-age=604800"


@cache
def files() -> dict[str, Path]:
    own = {path.name: path for path in resource("phone").iterdir() if path.suffix in _KINDS}
    fonts = {f"{name}.ttf": data_path(*TYPEFACES[name]) for name in _FONTS}
    return own | fonts | {"": own["index.html"], "icon.svg": resource("icons", "rolegend.svg")}


@cache
def _content(name: str, packed: bool) -> bytes:
    content = files()[name].read_bytes()
    return gzip.compress(content, 4, mtime=0) if packed else content


def file_response(name: str, host: str, packed: bool) -> Response:
    suffix = files()[name].suffix
    found = response(HTTPStatus.OK, _content(name, packed), _KINDS[suffix], kept=suffix == ".ttf")
    if packed:
        found.headers["Content-Encoding"] = "gzip"
    # Safari doesn't count a socket as 'self'.
    policy = f"default-src 'self'; connect-src 'self' ws://{host}; frame-ancestors 'none'"
    found.headers["Content-Security-Policy"] = f"{policy}; base-uri 'none'"
    return found


def picture_response(picture: bytes) -> Response:
    kind = "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"
    return response(HTTPStatus.OK, picture, kind, kept=True)


def refusal(status: HTTPStatus, why: str) -> Response:
    return response(status, why.encode(), "text/plain; charset=utf-8")


def response(status: HTTPStatus, body: bytes, kind: str, kept: bool = False) -> Response:
    headers = {
        "Content-Type": kind,
        "Content-Length": str(len(body)),
        "Cache-Control": _KEPT if kept else "no-store",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
