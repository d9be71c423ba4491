"""What the pointer is told about each part of a row."""

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.ui.features.order.spots import Spot
from rolegend_desktop.wording.chips import Chip
from rolegend_desktop.wording.row_text import RowText

_HINTS = {
    "initiative": "Initiative. Double-click to type it, and Enter goes down the column.",
    "face": "Put on the Stage",
    "add": "Add a condition or an effect",
    "fold": "Fold or unfold",
    "perception": "Passive Perception",
    "saves": "Saving throws",
}


def chip_tip(chip: Chip) -> str:
    return f"{chip.in_full}\n{chip.about}".strip()


def tip(spot: Spot | None, text: RowText, creature: Creature, chord: str) -> str:
    if spot and spot.chip:
        return chip_tip(spot.chip)
    match spot.part if spot else "name":
        case "more":
            return "\n".join(chip.in_full for chip in text.chips)
        case "defences":
            return "\n".join(text.defences)
        case "hp":
            return f"{text.state_note}\nDamage, heal or set hit points".strip()
        case part if part in _HINTS:
            return _HINTS[part]
    figures = f"AC {text.ac} · Passive Perception {text.perception}"
    lines = [text.name, text.note, figures, " · ".join(text.saves), *text.defences, creature.notes]
    return "\n".join(filter(None, (*lines, chord and f"{chord} aims at it")))
