"""What there is to say about an attack, or about damage on one creature or many."""

from collections.abc import Mapping, Sequence

from rolegend_desktop.model import commands as c
from rolegend_desktop.model import events as e
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId, DamageType
from rolegend_desktop.rowan.beats import Beat, Fate
from rolegend_desktop.rowan.weapons import Weapon, weapon_of

_USUAL_MAXIMUM = 50  # To weigh a blow against, when ROWAN is not told the target's own.


def blow_beats(
    passage: Sequence[e.AnyEvent], fates: Mapping[CreatureId | None, Fate], command: c.AnyCommand
) -> list[Beat]:
    attack = next((event for event in passage if isinstance(event, e.AttackRolled)), None)
    rolled = next((event for event in passage if isinstance(event, e.DamageRolled)), None)
    hits = [event for event in passage if isinstance(event, e.DamageTaken)]
    if rolled is None or not hits:
        return [_attack_alone(attack, command)] if attack else []
    parts = sorted(rolled.parts, key=lambda part: -part.total)
    types = [part.type for part in parts]
    if len(hits) > 1:
        saved = {ev.creature for ev in passage if isinstance(ev, e.SaveRolled) and ev.success}
        return _area(rolled, types, hits, saved, fates)
    hit = hits[0]
    weapon = weapon_of(rolled.name, types, hit.reach)
    return _single(rolled, hit, weapon, fates[hit.creature])


def _attack_alone(attack: e.AttackRolled, command: c.AnyCommand) -> Beat:
    # A miss rolls no damage, so only the command knows what kind it would have been.
    types = [part.type for part in command.parts] if isinstance(command, c.MakeAttack) else []
    weapon = weapon_of(attack.name, types, attack.reach)
    topic = "touch" if attack.hit else "fumble" if attack.test.natural == 1 else "miss"
    return Beat(topic, attack.target, weapon.tags, attack.creature, weapon.noun)


def _weight(hit: e.DamageTaken) -> str:
    """For this target: what would scratch a giant fells a goblin."""
    share = (hit.taken - hit.absorbed) / (hit.max_hp or _USUAL_MAXIMUM)
    return "light" if share < 0.12 else "solid" if share < 0.35 else "heavy"


def _met(hit: e.DamageTaken, *rules: Rule) -> bool:
    """Whether the greater part of the damage met one of these rules."""
    main = max(hit.pools, key=lambda pool: pool.rolled)
    return any(step.rule in rules for step in main.steps)


def _harmless(hit: e.DamageTaken) -> str:
    if _met(hit, Rule.IMMUNITY):
        return "immune"
    dodged = _met(hit, Rule.SAVE_FOR_DAMAGE, Rule.EVASION)
    return "evaded" if dodged else "unharmed"


def _single(rolled: e.DamageRolled, hit: e.DamageTaken, weapon: Weapon, fate: Fate) -> list[Beat]:
    def beat(topic: str, *tags: str) -> Beat:
        return Beat(topic, hit.creature, weapon.tags.union(tags), hit.attacker, weapon.noun)

    if not hit.taken:
        return [beat(_harmless(hit))]
    if not hit.hp_before:
        return [beat("blow.helpless")]
    if rolled.rule is Rule.ONGOING_DAMAGE:
        opening = beat("ongoing")._replace(thing="")
    elif rolled.rule is Rule.GRAZE:
        opening = beat("graze")
    elif e.KnockedOut in fate:
        opening = beat("blow.merciful")
    elif not hit.hp_after:
        opening = beat("blow.critical" if hit.critical else "blow.final")
    elif hit.absorbed == hit.taken:
        return [beat("warded")]
    elif hit.critical:
        opening = beat("blow.critical")
    elif _met(hit, Rule.SAVE_FOR_DAMAGE, Rule.EVASION):
        opening = beat("blow.blunted")
    else:
        opening = beat(f"blow.{_weight(hit)}")
    return [opening, beat(aftermath(hit))] if hit.hp_after else [opening]


def aftermath(hit: e.DamageTaken) -> str:
    """The topic for how it leaves a creature that is still up."""
    if hit.taken == hit.absorbed:
        return "area.untouched"
    if hit.bloodied:
        return "bloodied"
    if _met(hit, Rule.RESISTANCE) != _met(hit, Rule.VULNERABILITY):
        return "resisted" if _met(hit, Rule.RESISTANCE) else "vulnerable"
    return "failing" if hit.hp_after * 5 <= hit.max_hp else f"hurt.{_weight(hit)}"


def _area(
    rolled: e.DamageRolled,
    types: Sequence[DamageType | None],
    hits: Sequence[e.DamageTaken],
    saved: set[CreatureId | None],
    fates: Mapping[CreatureId | None, Fate],
) -> list[Beat]:
    weapon = weapon_of(rolled.name, types[:1], None)
    noun = weapon.noun if "energy" in weapon.tags else "onslaught"
    beats = [Beat("area", None, weapon.tags, rolled.creature, noun)]
    told = (e.Fell, e.Died, e.KnockedOut, e.Spared, e.DeathSavesFailed)
    for hit in hits:
        if any(kind in fates[hit.creature] for kind in told):
            continue
        if hit.taken == hit.absorbed:
            topic = "area.untouched"
        elif hit.bloodied:
            topic = "area.bloodied"
        elif hit.creature in saved or _met(hit, Rule.RESISTANCE):
            topic = "area.spared"
        else:
            topic = "area.caught"
        beats.append(Beat(topic, hit.creature))
    return beats
