"""The Import dialog: it takes files or text, reads them, previews them, and applies them."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QProgressBar, QStackedLayout, QWidget

from rolegend_desktop.campaign.importing import finish_import, start_import
from rolegend_desktop.importers.findings import counted
from rolegend_desktop.importers.plan import Plan, plan_for, summary
from rolegend_desktop.importers.sources import Read, Reader, Source, name_of
from rolegend_desktop.importers.values import listed
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.features.transfer.preview import Preview
from rolegend_desktop.ui.kit.job import Job
from rolegend_desktop.ui.kit.widgets import (
    Button,
    Panel,
    announce,
    column,
    holder,
    keys,
    label,
    row,
    shorten,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog
from rolegend_desktop.ui.session.file_dialogs import pick_to_import

_FORMATS = {
    "A party": "A CSV or XLSX spreadsheet, or cells copied from one",
    "Characters": "D&D Beyond JSON, Foundry actors, Improved Initiative exports, Fight Club 5",
    "Monsters": "Foundry, Improved Initiative, 5etools, Open5e, Fight Club 5, the Homebrewery, "
    "Obsidian, CritterDB",
    "Stat blocks": "Copied from a PDF or a web page, one block or a whole chapter",
    "Rolegend": "An export of the party, homebrew and encounters",
}
_PROGRESS_MS = 50
_PROGRESS_STEPS = 1000
_MOST_REFUSALS = 2


class ImportDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Import", "Import")
        self._reader = Reader(())
        self._job = Job(self)
        self._job.done.connect(self._show_reads)
        self._saving = Job(self)
        self._saving.done.connect(self._finish)
        self._saving.refused.connect(self._refuse)
        self._timer = QTimer(self, interval=_PROGRESS_MS)
        self._timer.timeout.connect(self._show_progress)
        self._source = label(role="muted")
        self._choose = Button("Choose files…", self._pick, "primary")
        self._start = self._start_page()
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Reading")
        self.progress.setFixedSize(420, 10)
        waiting = (row(None, each, None) for each in (label("Reading…", "headline"), self.progress))
        self._waiting = Panel(column(None, *waiting, None, spacing=14), "well")
        self.preview = Preview(desk)
        self.preview.changed.connect(self._show_summary)
        self._pages = QStackedLayout()
        for page in (self._start, self._waiting, self.preview):
            self._pages.addWidget(page)
        self.body.addLayout(self._pages)
        self.heading.insertWidget(1, self._source, alignment=Qt.AlignmentFlag.AlignBottom)
        self.heading.addWidget(self.preview.for_all)
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(self._paste)
        self.finished.connect(self._stop)
        self.setAcceptDrops(True)
        self.resize(1160, 640)
        self._turn_to(self._start)

    def _start_page(self) -> QWidget:
        formats = QGridLayout()
        formats.setSpacing(10)
        for place, (kind, sources) in enumerate(_FORMATS.items()):
            formats.addWidget(label(kind, "caption"), place, 0, Qt.AlignmentFlag.AlignRight)
            formats.addWidget(label(sources), place, 1)
        lines = (
            label("Drop files here, or paste", "headline"),
            holder(row(self._choose, Button("Paste", self._paste, hint="Ctrl+V"))),
            holder(formats),
            label("You see everything before it is added. Nothing is fetched or sent.", "muted"),
        )
        return Panel(
            column(None, *(row(None, line, None) for line in lines), None, spacing=24), "well"
        )

    def read_paths(self, paths: Sequence[Path]) -> None:
        if paths:
            self._read(paths)

    def read_mime(self, data: QMimeData) -> None:
        files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if files or data.text().strip():
            self._read(files or [data.text()])
        else:
            self.show_error("There is no text or file there to import.")

    def apply(self) -> None:
        desk, model = self.desk, self.preview.model
        if self._saving.running:
            return
        try:
            plan = plan_for(model.rows, desk.table, model.homebrew, self.preview.join.isChecked())
            if not plan.blocks:
                self._finish(plan)
                return
            saved = start_import(plan, desk.campaign, desk.library)
        except UserError as error:
            self._refuse(error)
            return

        def wait(_checkpoint: object) -> Plan:
            saved.result()
            return plan

        self._saving.start(wait)
        self._show_summary()

    def reject(self) -> None:
        """Not while saving, which would leave half an import."""
        if not self._saving.running:
            super().reject()

    def _finish(self, plan: Plan) -> None:
        desk = self.desk
        try:
            finish_import(plan, desk.campaign, lambda: desk.library)
        except UserError as error:
            self._refuse(error)
            return
        where = " Monsters are in the bestiary, as homebrew." * bool(plan.blocks)
        self.accept()
        what = plan.batch.label.removeprefix("Import ")
        desk.say(f"Imported {what}.{where} {keys('Ctrl+Z')} takes it all back.")

    def _refuse(self, error: UserError) -> None:
        self._show_summary()
        self.show_error(str(error))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.read_mime(event.mimeData())

    def _pick(self) -> None:
        pick_to_import(self.desk, self, self.read_paths)

    def _paste(self) -> None:
        self.read_mime(QGuiApplication.clipboard().mimeData() or QMimeData())

    def _turn_to(self, page: QWidget) -> None:
        self._pages.setCurrentWidget(page)
        self.preview.for_all.hide()
        self.apply_button.setVisible(page is self.preview)
        (self.apply_button if page is self.preview else self._choose).setDefault(True)
        self._choose.setEnabled(page is self._start)
        self._choose.setFocus()

    def _read(self, sources: Sequence[Source]) -> None:
        if self._saving.running:
            return
        self.show_error()
        several = len(sources) > 1
        name = counted(len(sources), "file") if several else shorten(name_of(sources[0]), 40)
        self._source.setText(name)
        self._reader = Reader(sources)
        self._turn_to(self._waiting)
        self._job.start(self._reader)
        self._timer.start()
        self._show_progress()

    def _show_progress(self) -> None:
        if not self._job.running:
            self._timer.stop()
        # Until the file is parsed there is no telling how much it holds.
        self.progress.setMaximum(_PROGRESS_STEPS if self._reader.share else 0)
        self.progress.setValue(int(self._reader.share * _PROGRESS_STEPS))

    def _stop(self) -> None:
        self._job.cancel()
        self._timer.stop()

    def _show_reads(self, reads: list[Read]) -> None:
        self._timer.stop()
        self.progress.setMaximum(_PROGRESS_STEPS)  # A busy bar keeps a timer running.
        files = [(read.name, read.findings) for read in reads if read.findings]
        refusals = [read.refusal for read in reads if read.refusal]
        if len(refusals) > _MOST_REFUSALS:
            more = counted(len(refusals) - _MOST_REFUSALS, "more file")
            refusals[_MOST_REFUSALS:] = [f"{more} could not be read."]
        self._turn_to(self.preview if files else self._start)
        if files:
            formats = listed(dict.fromkeys(findings.format for _, findings in files))
            self._source.setText(f"{self._source.text()} · {shorten(formats, 40)}")
            if any(found.kind == "monster" for _, findings in files for found in findings.found):
                try:
                    self.preview.model.homebrew = list(self.desk.library.monsters)
                except UserError as error:
                    refusals.append(str(error))
            self.preview.show_files(files)
            announce(self, self.apply_button.text())
        self.show_error("\n".join(refusals))

    def _show_summary(self) -> None:
        what = summary(self.preview.model.rows)
        self.apply_button.set_label("Saving…" if self._saving.running else f"Import {what}".strip())
        self.apply_button.setEnabled(bool(what))


def import_from(desk: Desk, source: Sequence[Path] | QMimeData = ()) -> ImportDialog:
    """Of files, or of a drop or a paste."""
    dialog = ImportDialog(desk)
    if isinstance(source, QMimeData):
        dialog.read_mime(source)
    else:
        dialog.read_paths(source)
    return dialog
