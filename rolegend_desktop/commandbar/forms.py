"""Everything that can be typed. Help and docs/commands.md are both made from this."""

from typing import NamedTuple


class Form(NamedTuple):
    examples: tuple[str, ...]
    meaning: str


def _form(examples: str, meaning: str) -> Form:
    return Form(tuple(examples.split(" | ")), meaning)


SECTIONS: dict[str, tuple[Form, ...]] = {
    "Damage": (
        _form("aria 14 fire | aria 14 | aria -14", "Damage. A bare number always is."),
        _form("ogre 2d6+3 slashing + 1d6 fire crit", "Rolled, of several types, critical."),
        _form("dara takes 7 fire damage", "Or as you would say it."),
        _form("ogre 9 slashing magical", "Also silvered, adamantine or nonmagical."),
        _form("aria 5 melee | aria 5 ranged | aria 5 other", "How it arrived."),
        _form("aria 5 ranged near | aria 5 melee far", "Within 5 ft or not, if that is unusual."),
        _form("ogre 9 melee ko", "Knocks out where it would have killed."),
        _form("aria 9 by ogre", "Who dealt it, for the log and the story."),
        _form(
            "party 27 fire half borin dara", "Those after half saved; none, if they take nothing."
        ),
        _form("goblins 8d6 fire dex dc 15", "One roll for all, and each rolls its save."),
        _form("party 8d6 fire dex dc 15 aria 17", "A player’s own total; the others roll."),
        _form("dragon 30 cold con dc 15 legendary", "Legendary Resistance, if the save fails."),
    ),
    "Healing and dying": (
        _form("aria heal 7 | aria +7 | aria +2d4+2 by dara", "Healing, and who gave it."),
        _form("aria temp 5 | aria temp 3 replace", "Temporary hit points: the higher, or these."),
        _form("cael save | cael save 13", "The oldest save due, or else a death save."),
        _form("save | save 13", "The selection’s save; else the oldest due at the table."),
        _form("cael stable | cael stable dara", "Spare the Dying, and who cast it."),
        _form("cael kit borin", "A use of that creature’s healer’s kit."),
        _form("cael medicine borin | cael medicine borin 12", "A Medicine check."),
        _form("g4 revive | g4 revive 5", "Back from the dead, with 1 hit point or more."),
    ),
    "Attacks": (
        _form("ogre attacks aria greatclub adv", "Enter rolls and shows it; Enter again applies."),
        _form("ogre attacks aria javelin ranged dis", "Also melee, near, far and ko."),
        _form("ogre attacks aria greatclub shield", "The target casts Shield. The dice stay."),
        _form("ogre attacks aria greatclub cover 5", "More AC for this attack; cover alone is 2."),
        _form("aria attacks ogre rapier sneak attack", "Extra damage, by its name; also cleave."),
        _form("aria attacks ogre rapier nat 17 for 9", "The player’s own d20, and damage total."),
        _form("g1 attacks aria +4 1d6+2 piercing", "An attack that isn’t on the sheet."),
    ),
    "Conditions and effects": (
        _form("ogre poisoned | dara -prone | dara stands", "Add or end a condition."),
        _form("ogre poisoned until borin end", "Until that creature’s next turn ends, or starts."),
        _form("goblins blinded until its end", "Until each one’s own next turn ends, or starts."),
        _form("ogre blinded 3 rounds | ogre charmed 10m", "For a length of time."),
        _form("ogre paralyzed wis dc 14 ends", "A save falls due at the end of each of its turns."),
        _form("aria borin bless by dara", "It ends with the caster’s concentration."),
        _form("borin effect Stoneskin resists slashing piercing", "An effect of your own."),
        _form("aria effect Ward ac +2 bonus 1d4", "With AC, and a die on attacks and saves."),
        _form("ogre effect Burning ongoing 1d6 fire", "With damage at the start of its turns."),
        _form("goblins wis dc 13 | aria wis dc 13 rolled 17", "Saves that deal no damage."),
        _form("goblins wis dc 13 or frightened 1m", "With a condition for those that fail."),
        _form("dara conc bless | dara conc off", "Start or end it. An SRD spell can be cut short."),
        _form("aria exhaustion 2 | aria exhaustion +1", "Set the level, or change it."),
    ),
    "Turns and time": (
        _form("start | next", "Roll initiative and start the fight; pass the turn."),
        _form("end | end keep", "End the fight, and clear the foes or keep them."),
        _form("aria init 17 | goblins init", "A called initiative; one roll for them all."),
        _form("due | cael due 13 | cael skip", "Roll, call or wave away any roll that is due."),
        _form("aria spend reaction | dragon spend leg act 2", "Spend uses of a counter."),
        _form("aria regain reaction", "Give one back."),
        _form("wait 30m | wait 1h 30m", "Let time pass."),
        _form("rest long | aria borin rest short", "The party rests, or only those named."),
        _form(
            "wait 1h saves | rest long anyway", "With someone dying: roll their saves, or don’t."
        ),
        _form("borin hd", "Spend a Hit Die."),
    ),
    "The table": (
        _form("add Aria 15 | add Old Hobb 44 ac 19", "A character and its hit point maximum."),
        _form("add monster Thug 32 | add 3 monster Thug 32", "Quick monsters."),
        _form("add 4 goblin warrior | add 2 wolves and an ogre", "Monsters from the bestiary."),
        _form("add 3 zombies rolled hidden", "With rolled hit points; hidden; also ally."),
        _form("aria | aria borin | goblins", "Select them."),
        _form("g2 hide | g2 show", "Hide from the players, or show."),
        _form("kill g2 | g2 dead", "Dead, whatever its hit points."),
        _form("g2 copy | g2 remove", "Add another like it; take it off the table."),
        _form("aria set hp 9 | cael set failures 1", "A correction; also temp and successes."),
        _form("aria max 20 | aria max -4", "Set the hit point maximum, or change it."),
    ),
    "Anything else": (
        _form("roll 4d6kh3 | roll 2d6+3 crit", "Roll dice, or a saved roll by its name."),
        _form("roll d20 secret | secret ogre +10", "Keep any line from the player screen."),
        _form("undo | redo | help", "As in the menus."),
    ),
}


def as_markdown() -> str:
    tables = []
    for title, forms in SECTIONS.items():
        rows = (f"| {', '.join(f'`{e}`' for e in f.examples)} | {f.meaning} |" for f in forms)
        tables.append("\n".join([f"### {title}", "", "| Typed | Means |", "|---|---|", *rows]))
    return "\n\n".join(tables) + "\n"
