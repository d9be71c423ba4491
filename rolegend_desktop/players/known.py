"""The table as one hero's player knows it. The rules can be asked of it, and give nothing away."""

from functools import lru_cache

from msgspec.structs import replace

from rolegend_desktop.keystone.forms import true_form
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.table import Combat, Table
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.players.portraits import seeming_type
from rolegend_desktop.players.sight import Sight

_ANY_HIT_POINTS = 9999


def own_sight(sight: Sight, hero: Creature) -> Sight:
    """A hero who is hidden from the others still sees their own sheet."""
    if not hero.hidden:
        return sight
    shown = {hero.id: replace(hero, hidden=False)}
    return Sight(replace(sight.table, creatures=sight.table.creatures | shown))


@lru_cache(maxsize=2)
def known_table(sight: Sight) -> Table:
    """Heroes are whole but for their secrets. Anyone else is a stand-in with no figures."""
    table, turn = sight.table, sight.turn
    creatures = {
        each.id: (known_hero if each.kind == "character" else _stand_in)(each, sight)
        for each in sight.creatures
    }
    combat = None
    if turn and table.combat:
        used = tuple(use for use in table.combat.used if use[0] in creatures)
        combat = Combat(turn.round, turn.creature, tuple(creatures), used=used)
    return Table(table.name, table.options, creatures, combat, table.clock)


def known_hero(hero: Creature, sight: Sight) -> Creature:
    if hero.form and not sight.form(hero):
        hero = true_form(hero)
    if not (hero.effects or hero.concentrating_secretly or hero.alias):
        return hero  # With all that has been worked out from it.
    open_hero = sight.without_secrets(hero)
    return replace(open_hero, name=sight.name(hero), effects=_known_effects(hero, sight))


def _stand_in(creature: Creature, sight: Sight) -> Creature:
    name, up = sight.name(creature), creature.status is Status.UP
    return replace(
        new_creature(name, _ANY_HIT_POINTS, "monster"),
        id=creature.id,
        hp=_ANY_HIT_POINTS * up,
        status=Status.UP if up else Status.STABLE,
        ally=creature.ally,
        seen=True,
        type=seeming_type(sight.form(creature) or name).lower() or "humanoid",
        effects=_known_effects(creature, sight) if up else (),
    )


def _known_effects(bearer: Creature, sight: Sight) -> tuple[Effect, ...]:
    found = []
    for effect in bearer.effects:
        source = effect.source if effect.source in sight.ids else None
        if sight.names(effect, bearer) and not sight.conceals(effect):
            caster = effect.caster if effect.caster in sight.ids else None
            found.append(replace(effect, source=source, caster=caster, until=None, counted_on=None))
        elif not effect.secret:
            found += map(Effect, effect.conditions)
    return tuple(found)
