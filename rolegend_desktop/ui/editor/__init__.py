"""The creature editor, imported when it is first opened."""

from rolegend_desktop.model.vocabulary import CreatureId, Kind
from rolegend_desktop.ui.desk import Desk


def add_creature(desk: Desk, kind: Kind = "character") -> None:
    from rolegend_desktop.ui.editor.dialog import AddDialog

    AddDialog(desk, kind).open()


def edit_creature(desk: Desk, creature_id: CreatureId) -> None:
    from rolegend_desktop.ui.editor.dialog import EditDialog

    EditDialog(desk, creature_id).open()
