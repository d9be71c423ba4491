"""What the tabs that add monsters share: how many, with what hit points, and how hard."""

from PySide6.QtWidgets import QCheckBox, QSpinBox

from rolegend_desktop.campaign.encounters import rating
from rolegend_desktop.model.table import Squad, Table
from rolegend_desktop.model.vocabulary import MAX_CREATURES
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.phrases import count

_ROLL_HP = "bestiary/roll_hp"


def count_field(name: str) -> QSpinBox:
    field = QSpinBox(minimum=1, maximum=MAX_CREATURES, prefix="× ")
    field.setAccessibleName(name)
    return field


def roll_hp_box(desk: Desk) -> QCheckBox:
    box = QCheckBox("&Roll hit points")
    box.setAccessibleName("Roll hit points")
    box.setChecked(desk.flag(_ROLL_HP))
    box.toggled.connect(lambda on: desk.remember(_ROLL_HP, on))
    return box


def table_summary(table: Table) -> str:
    foes = [Squad(c) for c in table.creatures.values() if not c.in_party and not c.dead]
    if not foes:
        return ""
    return f"At the table: {count(len(foes), 'foe')}, {rating(foes, table)}."
