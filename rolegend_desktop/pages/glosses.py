"""A condition or a spell that a stat block names."""

from rolegend_desktop.content.condition_texts import condition_texts
from rolegend_desktop.content.spells import find_spell
from rolegend_desktop.content.srd.files import SOURCES
from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.pages.markup import escaped
from rolegend_desktop.pages.spells import spell_html


def gloss_html(kind: str, name: str, edition: Edition) -> str:
    """`kind` is "condition" or "spell"."""
    if kind == "condition":
        source = SOURCES[edition] + ", summed up" * (edition == "2024")
        html = f"<p class=name>{name}</p><p class=kind>Condition ({source})</p>"
        html += "".join(
            f"<p>{escaped(text)}</p>" for text in condition_texts(edition)[name.lower()]
        )
    elif spell := find_spell(name, edition) or find_spell(name, _other(edition)):
        html = spell_html(spell)
    else:
        html = f"<p class=muted>Neither SRD has {escaped(name)}.</p>"
    return html


def _other(edition: Edition) -> Edition:
    return "2014" if edition == "2024" else "2024"
