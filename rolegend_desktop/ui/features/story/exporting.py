"""Saving the log as a document."""

from functools import partial
from pathlib import Path

from rolegend_desktop.campaign.export import Content, Format, Reader, export, logged_actions
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.store.paths import file_stem
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.widgets import column, label, row
from rolegend_desktop.ui.session.background import save_file
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog
from rolegend_desktop.ui.session.file_dialogs import pick_to_export

_CONTENTS: dict[Content, str] = {"both": "Both", "story": "The story", "numbers": "The numbers"}
_FORMATS: dict[Format, str] = {"html": "Web page", "md": "Markdown"}
_READERS: dict[Reader, str] = {"dm": "You", "players": "The players"}
_ADVICE: dict[Reader, str] = {
    "dm": "Your own log has everything in it: hidden creatures, secret rolls, monsters’ figures.",
    "players": "Their log has only what they were shown as you played, so it is safe to hand out.",
}


def write_log(
    desk: Desk, content: Content, kind: Format, path: Path, reader: Reader = "dm"
) -> None:
    """Play goes on meanwhile."""
    try:
        pieces = export(desk.table.name, logged_actions(desk.campaign), content, kind, reader)
    except UserError as error:
        desk.complain(str(error))
        return

    def fill(draft: Path) -> None:
        with draft.open("w", encoding="utf-8") as file:
            file.writelines(pieces)

    save_file(desk, path, fill, f"The log is saved as {path.name}.")


class ExportDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Export the log", "Save as…")
        self.reader = Segments("Who it is for", _READERS)
        self.advice = label(_ADVICE[self.reader.value], "muted", wrap=True)
        self.reader.changed.connect(self._advise)
        self.content = Segments("What to include", _CONTENTS)
        self.format = Segments("Format", _FORMATS)
        self.body.addLayout(
            column(
                label("For", "caption"),
                row(self.reader, None),
                self.advice,
                label("Include", "caption"),
                row(self.content, None),
                label("Format", "caption"),
                row(self.format, None),
            )
        )
        self.setMinimumWidth(440)

    def _advise(self) -> None:
        self.advice.setText(_ADVICE[self.reader.value])

    def apply(self) -> None:
        desk, kind = self.desk, self.format.value
        if not desk.campaign.position:
            self.show_error("The log is empty.")
            return
        write = partial(write_log, desk, self.content.value, kind, reader=self.reader.value)
        self.accept()
        name = f"{file_stem(desk.table.name)}{' for players' * (self.reader.value != 'dm')}.{kind}"
        pick_to_export(desk, "Export the log", name, f"{_FORMATS[kind]} (*.{kind})", write)
