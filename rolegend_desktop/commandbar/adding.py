"""Adding characters, quick monsters, and monsters from the bestiary."""

from msgspec.structs import replace

from rolegend_desktop.commandbar.cursor import Cursor
from rolegend_desktop.commandbar.intent import Intent
from rolegend_desktop.model.commands import AddCreatures
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.vocabulary import MAX_CREATURES

_OPTIONS = ("hidden", "rolled", "ally", "secret")


def add(cursor: Cursor) -> Intent:
    squads: list[tuple[int, Creature]] = []
    said: set[str] = set()
    while True:
        squads.append(_squad(cursor))
        while word := cursor.word(_OPTIONS):
            said.add(word)
        if not (cursor.word(["and"]) or _after_comma(cursor)):
            break
        if cursor.marks[-1].full != "and":
            cursor.imply("word", "and")
    cursor.secret |= "secret" in said
    creatures: tuple[Creature, ...] = ()
    for count, creature in squads:
        creatures += (replace(creature, hidden="hidden" in said, ally="ally" in said),) * count
    gist = "Adds " + " and ".join(_described(*squad, rolled="rolled" in said) for squad in squads)
    gist += "".join(f", {word}" for word in ("hidden", "ally") if word in said)
    return Intent(AddCreatures(creatures, "rolled" in said), gist=gist)


def _described(count: int, creature: Creature, rolled: bool) -> str:
    block = creature.block
    kind = f"CR {block.cr}" if block else f"a {creature.kind}"
    hp = block.hit_dice if rolled and block and block.hit_dice else creature.max_hp
    return f"{f'{count} × ' * (count > 1)}{creature.name} ({kind}, {hp} HP, AC {creature.ac})"


def _after_comma(cursor: Cursor) -> bool:
    previous = cursor.line.tokens[cursor.at - 1]
    return not cursor.done and "," in cursor.line.text[previous.end : cursor.token.start]


def _count(cursor: Cursor) -> int | None:
    if cursor.ahead(1).kind == "word" and cursor.literal("a", "an"):
        return 1
    if cursor.token.kind == "number" and not 1 <= int(cursor.token.text) <= MAX_CREATURES:
        cursor.fail(f"Add from 1 to {MAX_CREATURES:,} at a time.")
    return cursor.number()


def _squad(cursor: Cursor) -> tuple[int, Creature]:
    count = _count(cursor)
    quick = cursor.literal("monster", "monsters")
    if quick:
        count = count or _count(cursor)
    first = cursor.at

    def ends(ahead: int) -> bool:
        kind, text = cursor.ahead(ahead)[:2]
        return kind == "end" or (kind == "word" and text in ("ac", "hp", "and", *_OPTIONS))

    def past_name() -> bool:
        if cursor.at == first:
            return False
        apart = cursor.line.tokens[cursor.at - 1].end < cursor.token.start
        comma = cursor.line.text[cursor.token.end :].startswith(",")
        another_follows = comma and not (cursor.ahead(1).kind == "number" and ends(2))
        is_hp = cursor.token.kind == "number" and apart and (ends(1) or another_follows)
        return is_hp or ends(0) or _after_comma(cursor)

    name = cursor.text(past_name) or cursor.expected("a monster, or a name and its hit points")
    cursor.literal("hp")
    hp = None if _after_comma(cursor) and not ends(1) else cursor.number()
    if hp is None and quick:
        cursor.expected("its hit points")
    if hp is None:
        from rolegend_desktop.commandbar.books import monster

        return count or 1, monster(cursor, name)
    cursor.literal("hp")
    ac = cursor.need_number("its AC") if cursor.word(["ac"]) else 10
    return count or 1, new_creature(name, hp, "monster" if quick or count else "character", ac)
