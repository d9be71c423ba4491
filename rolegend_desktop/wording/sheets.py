"""What follows from a hero's sheet, in lines with a heading each."""

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import REACTION, parts_text
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import feature_name
from rolegend_desktop.wording.gists import bonus_text, dotted
from rolegend_desktop.wording.phrases import skill_title


def what_follows(hero: Creature) -> list[tuple[str, str]]:
    casting, counters = hero.casting, [c for c in hero.counters if c.name != REACTION.name]
    slots = [counter for counter in counters if counter.name.endswith(" slots")]
    spells = [a.name for a in hero.abilities if any(isinstance(s, d.Cast) for s in a.steps)]
    features = [a.name for a in hero.abilities if a.name not in spells]
    lines = {
        "Proficiency": bonus_text(hero.proficiency) if hero.proficiency else "",
        "Initiative": bonus_text(hero.initiative_bonus),
        "Passive Perception": str(hero.passive_perception),
        "Saves": ", ".join(f"{a.title()}\xa0{bonus_text(n)}" for a, n in hero.saves.items()),
        "Skills": ", ".join(f"{skill_title(s)}\xa0{bonus_text(n)}" for s, n in hero.skills.items()),
        "Attacks an action": str(hero.attacks_per_action) * (hero.attacks_per_action > 1),
        "Spellcasting": f"DC {casting.dc}, {bonus_text(casting.attack)} to hit" if casting else "",
        "Slots": dotted(f"{c.name.removesuffix(' slots')}:\xa0{c.maximum}" for c in slots),
        "Uses": ", ".join(f"{c.name}\xa0{c.maximum}" for c in counters if c not in slots),
        "Features": ", ".join(dict.fromkeys((*features, *map(feature_name, hero.features)))),
        "Spells": ", ".join(dict.fromkeys(spells)),
    }
    attacks = [
        (a.name, dotted((bonus_text(a.bonus), parts_text(a.parts), (a.mastery or "").title())))
        for a in hero.attacks
    ]
    said = [(heading, text) for heading, text in lines.items() if text]
    return [*attacks, *said]
