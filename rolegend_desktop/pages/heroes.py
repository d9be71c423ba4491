"""Typesets a hero's sheet, with the books' words for each of its spells and features."""

from collections.abc import Sequence
from functools import cache, lru_cache

from rolegend_desktop.content.manuscript import write_skills
from rolegend_desktop.content.spells import Spell, find_spell, level_name
from rolegend_desktop.content.srd.texts import HEADING, Text, texts
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.vocabulary import Edition, feature_name
from rolegend_desktop.pages.blocks import link, notes_html, scores_html
from rolegend_desktop.pages.markup import escaped, line, section
from rolegend_desktop.pages.spells import spell_html, text_html
from rolegend_desktop.wording.gists import dotted, gist
from rolegend_desktop.wording.phrases import skill_title

_KINDS = ("Feature", "Trait", "Feat", "Magic item")
_OPENING = 330  # Letters. The rest of a feature is behind "more".


def sheet_html(creature: Creature, playable: Sequence[str], edition: Edition) -> str:
    """For one with no stat block."""
    names = (*(each.name for each in creature.abilities), *map(feature_name, creature.features))
    spells, features, bare = [], [], []
    for name in dict.fromkeys((*names, *playable)):
        title = link(escaped(name), "use", name) if name in playable else escaped(name)
        if text := _feature_text(creature, name, edition):
            opening, more = _opening(text)
            rest = f" {link('more', 'feature', name)}" * more
            now = _damage_now(creature, name)
            features.append(f"<p><b><i>{title}{now}.</i></b> {escaped(opening)}{rest}</p>")
        elif name in playable and (spell := _spell(name, edition)):
            facts = level_name(spell.level), spell.casting_time.partition(",")[0], spell.range
            said = escaped(dotted((*facts, spell.duration)))
            spells.append(
                (spell.level, f"<p class=line>{title} <span class=muted>{said}</span></p>")
            )
        else:
            bare.append((name in playable, title))
    usable, traits = (", ".join(t for can, t in bare if can is wanted) for wanted in (True, False))
    return "".join(
        (
            notes_html(creature),
            scores_html(creature),
            line("Skills", write_skills({skill_title(k): v for k, v in creature.skills.items()})),
            f"<p class=line><b>Can use</b> {usable}</p>" * bool(usable),
            f"<p class=line><b>Also</b> {traits}</p>" * bool(traits),
            section("Spells") * bool(spells),
            *(html for _, html in sorted(spells)),
            section("Features") * bool(features),
            *features,
        )
    )


def ability_html(creature: Creature, name: str, edition: Edition) -> str:
    """All that the books say of a spell or of a hero's feature; nothing for anything else."""
    if not creature.block and (text := _feature_text(creature, name, edition)):
        return f"<p class=name>{escaped(name)}</p>{text_html(text)}"
    spell = _spell(name, edition)
    return spell_html(spell) if spell else ""


@lru_cache(maxsize=256)
def _spell(name: str, edition: Edition) -> Spell | None:
    return find_spell(name, edition) or find_spell(name, "2014" if edition == "2024" else "2024")


def _feature_text(creature: Creature, name: str, edition: Edition) -> str:
    key = ability_key(name)
    if brew := next((each for each in creature.homebrew if ability_key(each.name) == key), None):
        return brew.text
    found = _features(edition).get(key, [])
    # Classes share some names, such as Channel Divinity, but not their texts.
    own = [
        t for t in found if t.about.partition(",")[0].lower() in map(str.lower, creature.classes)
    ]
    sure = own or found * (len({each.about.partition(",")[0] for each in found}) == 1)
    return _read(sure[0]) if sure else ""


@cache
def _features(edition: Edition) -> dict[str, list[Text]]:
    named: dict[str, list[Text]] = {}
    for text in texts(edition):
        if text.kind in _KINDS:
            named.setdefault(ability_key(text.name), []).append(text)
    return named


@cache
def _read(text: Text) -> str:
    return text.read()


def _damage_now(creature: Creature, name: str) -> str:
    """The book gives Sneak Attack's dice for level 1, and no card has today's."""
    lasting = (each.always for each in creature.abilities if each.name == name and each.always)
    steps = (step for rules in lasting for step in d.walk_rules(rules))
    harm = next((step for step in steps if isinstance(step, d.Damage) and step.parts), None)
    return f" (now {escaped(gist((harm,)))})" if harm else ""


def _opening(text: str) -> tuple[str, bool]:
    """Whole sentences, and whether any were left out."""
    prose = " ".join(p for p in text.split("\n") if "\t" not in p and not p.startswith(HEADING))
    end = prose.find(". ", _OPENING) + 1
    return prose[: end or None], bool(end) or "\t" in text
