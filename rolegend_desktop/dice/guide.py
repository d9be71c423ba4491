"""The Dice Notation Guide, read from its one source for Help and for docs/."""

import sys
from pathlib import Path

import msgspec

from rolegend_desktop.assets import resource
from rolegend_desktop.dice import effort, odds, terms
from rolegend_desktop.dice.notation import parse
from rolegend_desktop.dice.summary import decimal

_LIMITS = {
    "depth": terms.EXPLOSION_DEPTH,
    "dice": terms.MAX_DICE,
    "sides": terms.MAX_SIDES,
    "length": terms.MAX_LENGTH,
    "nesting": terms.MAX_NESTING,
    "totals": effort.MAX_TOTALS,
    "digits": effort.MAX_DIGITS,
    "ranked": effort.MAX_RANKED,
    "steps": effort.MAX_STEPS,
}


class Example(msgspec.Struct, array_like=True):
    notation: str
    meaning: str

    @property
    def range(self) -> str:
        expression = parse(self.notation)
        return f"{expression.minimum} to {expression.maximum}"

    @property
    def average(self) -> str:
        return decimal(odds.mean(self.notation))


class Section(msgspec.Struct):
    """Its text is paragraphs with `code` in backticks."""

    title: str
    text: str
    examples: tuple[Example, ...] = ()


class Guide(Section):
    sections: tuple[Section, ...] = ()


def load_guide() -> Guide:
    source = resource("guide", "dice-notation.toml").read_text(encoding="utf-8")
    limits = {name: f"{limit:,}" for name, limit in _LIMITS.items()}
    return msgspec.toml.decode(source.format_map(limits), type=Guide)


def markdown(guide: Guide) -> str:
    blocks = [
        "<!-- Written from resources/guide/dice-notation.toml, which says how. Edit that. -->",
        f"# {guide.title}",
        guide.text,
    ]
    for section in guide.sections:
        blocks += [f"## {section.title}", section.text]
        rows = [
            f"| `{each.notation}` | {each.meaning} | {each.range} | {each.average} |"
            for each in section.examples
        ]
        if rows:
            heading = ["| Type | For | Range | Average |", "|---|---|---|---|"]
            blocks.append("\n".join(heading + rows))
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(markdown(load_guide()), encoding="utf-8", newline="\n")
