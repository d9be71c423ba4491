"""The `rolegend` command. Each subcommand, and the window, is imported only when asked for."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from rolegend_desktop.model.errors import UserError

BAD_INPUT = 2
INTERRUPTED = 130


def main(words: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    _prepare_streams()
    try:
        status = _dispatch(words)
        sys.stdout.flush()
    except UserError as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        try:
            sys.stdout.flush()
        except OSError:  # Python flushes once more on leaving, which would fail in the same way.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Windows reports a closed pipe as EINVAL.
        return 0 if error.errno in (errno.EPIPE, errno.EINVAL) else _refuse(str(error))
    return status


def _dispatch(words: Sequence[str]) -> int:
    if not words:
        return _open_window(None)
    if len(words) == 1 and (file := Path(words[0])).suffix and file.is_file():
        return _open_window(file)  # A double-clicked campaign needn't wait for the parser.
    from rolegend_desktop.cli.arguments import parse

    arguments = parse(words)
    if arguments.run is None:
        return _open_window(arguments.campaign, arguments.phones)
    arguments.run(arguments)
    return 0


def require_screen() -> None:
    """Without one, Qt would abort."""
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise UserError("There is no screen to open the window on. See rolegend --help.")


def _open_window(path: Path | None, phones: tuple[str, int | None] | None = None) -> int:
    require_screen()
    gc.disable()  # Start-up makes no garbage worth looking for; `run` turns it on again.
    from rolegend_desktop.ui.shell.app import run

    return run(path, phones)


def _prepare_streams() -> None:
    """A windowed program has none, and Windows would write its own code page to a pipe."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8", errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _refuse(message: str) -> int:
    print("rolegend:", *message.splitlines(), file=sys.stderr)
    return BAD_INPUT
