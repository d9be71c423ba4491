"""Asks an OpenAI-compatible server for a line. It blocks, so call it off the UI thread.

It uses http.client, which follows no redirect and knows no proxy: the facts go to the address
that the DM typed, and nowhere else.
"""

import http.client
import socket
import threading
from contextlib import suppress
from typing import NamedTuple, TypeVar
from urllib.parse import urlsplit

import msgspec

from rolegend_desktop.model.action import Action
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.rowan.facts import EXAMPLE, facts
from rolegend_desktop.rowan.narrator import Tone

_SCHEMES: dict[str, type[http.client.HTTPConnection]] = {
    "http": http.client.HTTPConnection,
    "https": http.client.HTTPSConnection,
}
_MOST_BYTES = 200_000
_LONGEST_QUOTE = 200
_BRIEF = (
    "You narrate a fantasy battle in a {tone} tone. Retell the facts as one vivid sentence in the "
    "present tense. Use only the names given. Give no numbers. Keep to who is up, down or dead."
)

Reply = TypeVar("Reply")


class ModelError(UserError):
    pass


class _Message(msgspec.Struct):
    content: str | None = None
    reasoning: object = None  # Ollama's name for a model's thinking.
    reasoning_content: object = None  # llama-server's.


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice] | None


class _Model(msgspec.Struct):
    id: str


class _Models(msgspec.Struct):
    data: list[_Model] | None  # Ollama sends null until it has a model.


class _Cause(msgspec.Struct):
    message: str = ""


class _Failure(msgspec.Struct):
    error: _Cause | str | None = None
    message: str | None = None
    detail: str | None = None

    def __str__(self) -> str:
        error = self.error.message if isinstance(self.error, _Cause) else self.error
        return error or self.message or self.detail or ""


class Server(NamedTuple):
    address: str
    model: str = ""  # Empty: the first that the server lists.
    seconds: float = 20

    def colour(self, action: Action, tone: Tone) -> str:
        """The model's words, unchecked but never empty."""
        roles = ("system", "user", "assistant", "user")
        texts = (_BRIEF.format(tone=tone), *EXAMPLE, facts(action))
        request = {
            "model": self.model or self._first_model(),
            "messages": [{"role": r, "content": t} for r, t in zip(roles, texts, strict=True)],
            "max_tokens": 80,
            "temperature": 0.8,
        }
        choices = self._call("chat/completions", _Completion, request).choices
        return _answer(choices[0] if choices else _Choice(_Message()))

    def connection(self) -> tuple[http.client.HTTPConnection, str]:
        """Not yet open, with the path under which the API lies."""
        address = self.address.strip()
        try:
            url = urlsplit(address if "://" in address else f"http://{address}")
            kind = _SCHEMES[url.scheme]
            if not url.hostname:
                raise ValueError(address)
            connection = kind(url.hostname, url.port or kind.default_port, timeout=self.seconds)
        except (ValueError, KeyError, http.client.InvalidURL) as error:
            raise ModelError("Give the server’s address, as in http://127.0.0.1:11434.") from error
        return connection, url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"

    def _first_model(self) -> str:
        models = self._call("models", _Models).data
        if not models:
            raise ModelError("The server has no model loaded.")
        # LM Studio comes with an embedding model, which is listed though it can't write.
        return min(models, key=lambda model: "embed" in model.id.casefold()).id

    def _call(self, endpoint: str, shape: type[Reply], request: object = None) -> Reply:
        status, body = self._exchange(endpoint, msgspec.json.encode(request) if request else None)
        ok = status == http.client.OK
        if ok and (reply := _decoded(body, shape)) is not None:
            return reply
        # An error may come with a 200, as LM Studio's does for a path that it doesn't know.
        if words := _error_message(body, or_plain_text=not ok):
            raise ModelError(f"The server answered{'' if ok else f' {status}'}: “{words}”")
        if ok:
            raise ModelError("The server’s answer isn’t in the OpenAI format.")
        raise ModelError(f"The server answered {status}. Check its address and the model’s name.")

    def _exchange(self, endpoint: str, body: bytes | None) -> tuple[int, bytes]:
        connection, base = self.connection()
        late = threading.Event()
        try:
            connection.connect()
            # A socket's own time-out starts again at every byte, so it can't stop a slow drip.
            deadline = threading.Timer(self.seconds, _hang_up, (connection.sock, late))
            deadline.daemon = True
            deadline.start()
            try:
                headers = {"Content-Type": "application/json"}
                connection.request("POST" if body else "GET", f"{base}/{endpoint}", body, headers)
                with connection.getresponse() as response:
                    answer = response.status, response.read(_MOST_BYTES)
            finally:
                deadline.cancel()
            if not late.is_set():
                return answer
        except (OSError, ValueError, http.client.HTTPException) as error:
            if not (late.is_set() or isinstance(error, TimeoutError)):
                problem = f"No model server answers at {self.address}. Is it running?"
                raise ModelError(problem) from error
        finally:
            connection.close()
        raise ModelError(f"The model gave no answer within {self.seconds:g} seconds.")


def _answer(choice: _Choice) -> str:
    """Without the thinking that some servers leave in the text, perhaps unfinished."""
    message, text = choice.message, choice.message.content or ""
    if answer := text.rpartition("</think>")[2].partition("<think>")[0].strip():
        return answer
    thought = text.strip() or message.reasoning or message.reasoning_content
    if thought or choice.finish_reason == "length":
        raise ModelError(
            "The model spent its tokens on reasoning and wrote no line. "
            "Choose one that doesn’t reason, or turn reasoning off in the server."
        )
    raise ModelError("The model wrote no line. Try another model.")


def _decoded(body: bytes, shape: type[Reply]) -> Reply | None:
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def _error_message(body: bytes, *, or_plain_text: bool) -> str:
    """The server's own words, as one short line. A web page has none."""
    text = str(_decoded(body, _Failure) or "")
    if not text and or_plain_text and not body.lstrip().startswith((b"<", b"{", b"[")):
        text = body.decode(errors="replace")
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…"


def _hang_up(line: socket.socket, late: threading.Event) -> None:
    late.set()
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
