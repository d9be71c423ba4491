"""Where a sheet that was typed or imported agrees with what is derived, it follows from then on."""

from msgspec.structs import replace

from rolegend_desktop.content.heroes.entries import key_of
from rolegend_desktop.content.heroes.features import Hero
from rolegend_desktop.content.heroes.magic import main_casting
from rolegend_desktop.content.spellbook import spell_level
from rolegend_desktop.dice import parse
from rolegend_desktop.model.abilities import Attack, Counter
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.definitions import Casting
from rolegend_desktop.model.hero import Derived

# Other tools' names for a counter, and the names that it may have here.
_OTHER_NAMES = {
    "ki": ("Focus Points",),
    "kipoints": ("Ki", "Focus Points"),
    "focuspoints": ("Ki",),
    "monksfocus": ("Focus Points", "Ki"),
    "fontofmagic": ("Sorcery Points",),
    "layonhandspool": ("Lay On Hands",),
    "layonhandshealingpool": ("Lay On Hands",),
    "rageenter": ("Rage",),
    "rages": ("Rage",),
    "favoredenemy": ("Hunter’s Mark",),
    "paladinssmite": ("Divine Smite",),
}
_PLAYED_EXTRAS = frozenset({"Sneak Attack", "in two hands"})


def adopted(creature: Creature, old: Derived, new: Derived, on_saves: int) -> Creature:
    """`on_saves` is what its features add to every save as it is rolled."""
    known = {line.name for line in old.attacks}
    lines = {line.name: line for line in new.attacks if line.name not in known}
    attacks = (
        lines[line.name] if line.name in lines and _agree(line, lines[line.name]) else line
        for line in creature.attacks
    )
    saves = creature.saves
    counted = (saves.get(a, usual) >= usual + on_saves for a, usual in new.saves.items())
    if on_saves and "saves" in old.stated and all(counted):
        saves = {ability: bonus - on_saves for ability, bonus in saves.items()}
    return replace(creature, attacks=tuple(attacks), saves=saves, counters=_renamed(creature, new))


def with_spell_attack(creature: Creature, hero: Hero, usual: Casting) -> Creature:
    """A spell's definition takes the place of an imported line, so it takes the line's bonus."""
    spells = (line for line in creature.attacks if spell_level(line.name, hero.edition) is not None)
    bonuses = {line.bonus for line in spells}
    if len(bonuses) != 1 or (bonus := bonuses.pop()) == usual.attack:
        return creature
    own = Casting(8 + bonus, bonus, bonus - hero.proficiency, usual.level)
    return replace(creature, casting=replace(usual, attack=bonus) if main_casting(hero) else own)


def _agree(own: Attack, derived: Attack) -> bool:
    def figures(line: Attack) -> object:
        rolls = [(parse(part.roll or str(part.amount)), part) for part in line.parts]
        parts = [(roll.minimum, roll.maximum, part.type, part.tags) for roll, part in rolls]
        return line.bonus, parts, line.reach, line.mastery, line.rider, line.critical_on

    plain = all(extra.when in _PLAYED_EXTRAS for extra in own.extras)
    return plain and figures(own) == figures(derived)


def _renamed(creature: Creature, new: Derived) -> tuple[Counter, ...]:
    derived = {counter.name: counter for counter in new.counters}
    pact = [
        c.name
        for c in new.counters
        if c.name.endswith(" slots") and (c.regains or c.refill == "short_rest")
    ]
    counters = {counter.name: counter for counter in creature.counters}
    for counter in creature.counters:
        key = key_of(counter.name)
        names = pact if key == "pactslots" else _OTHER_NAMES.get(key, ())
        name = next((each for each in names if each in derived), None)
        if name is None or counter.name in derived:
            continue
        del counters[counter.name]
        if (same := counters.get(name)) is None and not (
            key == "pactslots" and derived[name].regains
        ):
            counters[name] = replace(counter, name=name)
        elif same is None or same.maximum < derived[name].maximum:  # Pact slots join the others.
            counters[name] = replace(derived[name], used=counter.used + (same.used if same else 0))
    return tuple(counters.values())
