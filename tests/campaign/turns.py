"""The creatures of the reference turns."""

from msgspec.structs import replace

from rolegend_desktop.content import catalogue
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.creature import new_creature


def monster(name, edition="2024"):
    return creature_from(next(m for m in catalogue.listings(edition) if m.name == name).block)


def hero(name, calling, hp, ac, *has, **scores):
    sheet = {"classes": {calling: 5}, "has": has, "scores": scores, "rolls_own": True}
    return replace(new_creature(name, hp, ac=ac), **sheet)


def party():
    spells = "Fire Bolt", "Fireball", "Hold Person", "Scorching Ray", "Counterspell"
    return (
        hero("Borin", "fighter", 49, 18, "Greataxe", str=18),
        hero("Dara", "paladin", 44, 19, "Longsword", str=18, cha=16),
        hero("Aria", "wizard", 32, 12, *spells, int=18),
        hero("Cael", "cleric", 38, 16, "Bless", "Cure Wounds", "Spiritual Weapon", wis=18),
    )


class Loaded(RandomDice):
    """The d20s fall as given, and then on 10. Any other die shows `rest`."""

    def __init__(self, *d20s, rest=3):
        super().__init__(0)
        self.d20s, self.rest = list(d20s), rest

    def faces(self, count, sides):
        if sides != 20:
            return [min(self.rest, sides)] * count
        return [self.d20s.pop(0) if self.d20s else 10 for _ in range(count)]
