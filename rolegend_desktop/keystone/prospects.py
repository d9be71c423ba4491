"""What a creature could do now, for a view that offers it. Nothing is played."""

from msgspec.structs import replace

from rolegend_desktop.content import spellbook
from rolegend_desktop.dice import ExtremeDice
from rolegend_desktop.keystone.costs import slot_for
from rolegend_desktop.keystone.play import Order
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.repertoire import find_ability
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.using import refusal
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId


class Prospects:
    def __init__(self, table: Table, who: CreatureId) -> None:
        self._scene = Scene(table, ExtremeDice(True), lambda *_: None)
        self.creature: Creature = table.creatures[who]
        self.edition = table.options.edition

    @property
    def own(self) -> list[d.Ability]:
        """Those of its sheet that can be used, as against those that work by themselves."""
        return [each for each in profile(self.creature).abilities.values() if each.steps]

    @property
    def granted(self) -> tuple[d.Ability, ...]:
        return profile(self.creature).granted

    def find(self, name: str, by_slot: bool = False) -> d.Ability | None:
        return find_ability(self._scene, self.creature, name, by_slot)

    def obstacle(self, ability: d.Ability) -> tuple[Refused | None, tuple[str, ...]]:
        """Why it can't be used on anyone, and the facts of the map that bear on that."""
        scene, who = self._scene, self.creature.id
        scene.asked.clear()
        why = refusal(scene, who, replace(ability, needs=()), (who,), Order())
        return why, tuple(scene.asked)

    def slots(self, cast: d.Cast) -> tuple[int, ...]:
        """The levels at which it has a slot for that spell."""
        levels = range(1, spellbook.HIGHEST_LEVEL + 1)
        return tuple(level for level in levels if self._slot(cast, level) == level)

    def _slot(self, cast: d.Cast, level: int) -> int | None:
        try:
            return slot_for(self._scene, self.creature.id, cast, level)
        except Refused:
            return None

    def opened(self, steps: d.Steps, level: int | None = None) -> d.Steps:
        """With each spell that they cast at once in place of its name."""
        found: list[d.Step] = []
        for step in steps:
            spell = isinstance(step, d.Cast) and spellbook.spell(
                step.spell, self.edition, step.casting, level or step.level
            )
            found += spell.steps if spell else (step,)
        return tuple(found)
