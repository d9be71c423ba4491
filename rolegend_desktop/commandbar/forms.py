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
        _form("dara takes 7 fire damage | 8 to the ogre", "Or as you would say it."),
        _form("ogre 2d6+3 slashing + 1d6 fire crit", "Rolled, of several types, critical."),
        _form("ogre 9 slashing magical", "Also silvered, adamantine or nonmagical."),
        _form("aria 5 melee | aria 5 ranged | aria 5 other", "How it arrived."),
        _form("aria 5 ranged near | aria 5 melee far", "Within 5 ft or not, if that is unusual."),
        _form("ogre 9 melee ko", "Knocks out where it would have killed."),
        _form("aria 9 by ogre | aria 7 from the trap", "Who or what dealt it, for the log."),
        _form(
            "party 27 fire half borin dara", "Those after half saved; none, if they take nothing."
        ),
        _form("goblins 8d6 fire dex dc 15", "One roll for all, and each rolls its save."),
        _form("party 8d6 fire dex dc 15 aria 17", "A player’s own total; the others roll."),
        _form("goblins dex save dc 15 or 10 fire", "Those who make it take nothing."),
        _form("dragon 30 cold con dc 15 legendary", "Legendary Resistance, if the save fails."),
        _form("borin falls 30 ft", "Falling damage, and Prone."),
    ),
    "Several at once": (
        _form("all goblins 5 | g1-3 5 | foes except ogre 5", "A group, a run, all but some."),
        _form("ogre 8 and prone | aria 5, borin 7", "Several things, as one step of Undo."),
        _form("ogre -8 -5 | aria -5 +3", "Two hits; damage, then healing."),
    ),
    "Healing and dying": (
        _form("heal aria 7 | aria +7 | dara heals aria 2d4+2", "Healing, and who gave it."),
        _form("aria temp 5 | aria temp 3 replace", "Temporary hit points: the higher, or these."),
        _form("cael save | cael death save 13", "The oldest save due, or else a death save."),
        _form("save | save 13", "The selection’s; else the acting creature’s; else the oldest."),
        _form("cael stable | cael stable dara", "Spare the Dying, and who cast it."),
        _form("cael kit borin", "A use of that creature’s healer’s kit."),
        _form("cael medicine borin | cael medicine borin 12", "A Medicine check."),
        _form("g4 revive | g4 revive 5", "Back from the dead, with 1 hit point or more."),
    ),
    "Attacks": (
        _form("ogre attacks aria", "Its Multiattack, else its first attack. Several go in turn."),
        _form("ogre attacks aria greatclub adv", "Enter rolls and shows it; Enter again applies."),
        _form("ogre attacks aria javelin ranged dis", "Also melee, near, far, ko and twice."),
        _form("ogre attacks aria greatclub shield", "The target casts Shield. The dice stay."),
        _form(
            "ogre attacks aria cover 5 | ogre attacks aria +2 to hit",
            "Just this once; cover alone is 2.",
        ),
        _form("aria attacks ogre rapier sneak attack", "An extra, by its name; also cleave."),
        _form("g1 attacks aria +4 1d6+2 piercing", "An attack that isn’t on the sheet."),
    ),
    "A player’s own dice": (
        _form("aria hits ogre for 12 | aria crits ogre for 20", "The total is the whole damage."),
        _form("aria attacks ogre 17 to hit for 9", "Both totals; AC decides."),
        _form("aria attacks ogre rapier nat 17 for 9", "The face of the d20, and the damage."),
        _form("aria hits ogre for 10 + 12 radiant", "10 of the weapon’s type, and 12 radiant."),
        _form("aria hits ogre for 8 and 11", "Two hits."),
        _form("ogre attacks aria, she takes 9", "A result that is told isn’t dealt twice."),
        _form("aria fireball goblins for 31", "A spell’s damage or healing."),
    ),
    "Abilities and spells": (
        _form("dragon breath party | borin rage | borin dodges", "Any ability, by name or verb."),
        _form("borin grapples ogre | g2 hides | aria potion", "What anyone can do."),
        _form("aria casts fireball at goblins", "It spends the lowest slot that will do."),
        _form("aria fireball 4th goblins", "With a higher slot."),
        _form("aria fireball goblins, g1 saves, g2 fails", "Those not named roll."),
        _form("aria polymorph borin wolf | borin lay on hands aria 5", "With its choice."),
        _form("aria shield", "After a hit, a Reaction plays it again; so does uncanny dodge."),
        _form("aria fireball 9th goblins anyway", "Even if it can’t be paid for."),
    ),
    "Checks and saves": (
        _form("party perception dc 15 | goblins stealth", "Each rolls."),
        _form("borin stealth 22 | dara con save 4", "A player’s own total."),
        _form("goblins wis dc 13 | aria wis dc 13 rolled 17", "Saves that deal no damage."),
        _form("goblins wis dc 13 or frightened 1m", "With a condition for those that fail."),
        _form("passive perception", "Shows the party’s scores."),
        _form("party surprised", "Before the fight starts."),
    ),
    "Conditions and effects": (
        _form("ogre is poisoned | dara -prone | dara stands", "Add or end a condition."),
        _form("dara is no longer prone | dara prone off", "End one, in other words."),
        _form("ogre grappled by borin, escape dc 13", "Who causes it, and the way out."),
        _form("ogre poisoned until borin end", "Until that creature’s next turn ends, or starts."),
        _form("goblins blinded until its end", "Until each one’s own next turn ends, or starts."),
        _form("ogre has half cover", "+2 to AC and Dexterity saves, until you end it."),
        _form("ogre blinded 3 rounds | ogre charmed 10m", "For a length of time."),
        _form("ogre paralyzed wis dc 14 ends", "A save falls due at the end of each of its turns."),
        _form("aria borin bless by dara", "It ends with the caster’s concentration."),
        _form("borin effect Stoneskin resists slashing piercing", "An effect of your own."),
        _form("aria effect Ward ac +2 bonus 1d4", "With AC, and a die on attacks and saves."),
        _form("ogre effect Burning ongoing 1d6 fire", "With damage at the start of its turns."),
        _form("dara conc bless | dara conc off", "Start or end it. An SRD spell can be cut short."),
        _form("aria exhaustion 2 | aria exhaustion +1", "Set the level, or change it."),
    ),
    "Turns and time": (
        _form("start | next | end turn", "Roll initiative and start the fight; pass the turn."),
        _form("ogre's turn | next round", "Pass every turn until then."),
        _form("end | end keep", "End the fight, and clear the foes or keep them."),
        _form("aria init 17, borin 9 | goblins init", "Called initiatives; one roll for them all."),
        _form("due | cael due 13 | cael skip", "Roll, call or wave away any roll that is due."),
        _form("aria spend reaction | dragon spend leg act 2", "Spend uses of a counter."),
        _form("aria spend slot 2 | aria regain reaction", "A slot of level 2; give a use back."),
        _form("wait 30m | wait 1h 30m", "Let time pass."),
        _form("rest long | aria borin rest short", "The party rests, or only those named."),
        _form(
            "wait 1h saves | rest long anyway", "With someone dying: roll their saves, or don’t."
        ),
        _form("borin hd | borin hd 3", "Spend Hit Dice."),
    ),
    "The table": (
        _form("add Aria 15 | add Old Hobb 44 ac 19", "A character and its hit point maximum."),
        _form("add monster Thug 32 | add 3 monster Thug 32", "Quick monsters."),
        _form("add 4 goblin warrior | add 2 wolves and an ogre", "Monsters from the bestiary."),
        _form("add 3 zombies rolled hidden", "With rolled hit points; hidden; also ally."),
        _form("load web ambush", "A saved encounter."),
        _form("aria | aria borin | goblins | ogre ac", "Select them; see the figures."),
        _form("g2 hide | g2 show", "Hide from the players, or show."),
        _form("kill g2 | g2 dead", "Dead, whatever its hit points."),
        _form("g2 copy | g2 remove", "Add another like it; take it off the table."),
        _form("aria set hp 9 | cael set failures 1", "A correction; also temp and successes."),
        _form("aria max 20 | aria max -4 | aria ac 18", "Set the maximum or AC, or change it."),
    ),
    "The rest of the evening": (
        _form("xp 1200 | xp 300 each | give aria 300 xp", "Shared, unless it says each."),
        _form("xp | level up aria", "What the fallen foes are worth; the next level."),
        _form("loot 120 gp | party finds 30 sp and a potion of healing", "Coins and items."),
        _form("spend 15 gp on ale | buy a lamp for 5 sp | sell rope for 1 gp", "Change is made."),
        _form("give aria 10 gp | give rope to borin | split 40 gp | split", "Hand it out."),
        _form("note the duke lied | note ogre: fears fire", "On the campaign, or on a name."),
        _form("public note the gate is barred", "One that the players may know."),
        _form("rule grappled | what is prone | look up bag of holding", "Look anything up."),
        _form("call wave | call off wave", "The next wave arrives now, or never."),
        _form("recap | loot | notes", "Open them."),
    ),
    "Anything else": (
        _form("d20+5 adv | roll 4d6kh3 | roll 2d6+3 crit", "Roll dice, or a saved roll by name."),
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
