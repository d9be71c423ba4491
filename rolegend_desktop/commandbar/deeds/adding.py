"""Adding characters, quick monsters, monsters from the bestiary, and saved encounters."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.intent import Intent
from rolegend_desktop.commandbar.terms import MAX_CHOICES, Either, Unreadable
from rolegend_desktop.commandbar.tokens import Token, quote, tokenize
from rolegend_desktop.content import catalogue
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.names import Match, rank_names
from rolegend_desktop.model.commands import AddCreatures, Batch, PlaceEncounter, StartCombat
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.vocabulary import MAX_CREATURES, MAX_NAME_LENGTH, Edition, Kind

_OPTIONS = ("hidden", "rolled", "ally", "secret")
_IDLE = (
    "more",
    "another",
    "second",
    "third",
    "extra",
    "new",
    "the",
    "please",
    "now",
    "x",
    "with",
    "as",
    "at",
    "on",
    ":",
    "-",
    "!",
)
_WHERE_TO = re.compile(
    r"(?i)( (in)?to (the )?(fight|combat|battle|encounter|initiative|table))?\.?$"
)
_AS_AN_ALLY = re.compile(r"(?i),? (on (our|their|the \S+) side|as (an ally|allies))\.?$")
_LABELS = {"hp": "hp", "ac": "ac", "x": "x", "n": "x", "init": "init", "initiative": "init"}
_NO_PART_OF_A_NAME = frozenset({*_LABELS, "to", "for", "level", "lvl", "cr", "temp", "dc"}) - {
    "x",
    "n",
}
_MOST_SQUADS = 12


def add(clause: Clause) -> Intent | None:
    clause.verb("add", "arrives")
    clause.allow("fight", "inside", "from", "cause", "hazard", "to")
    if not clause.has("text"):
        if len(clause.terms) == 1:
            clause.lacks("a monster, or a name and its hit points")
        return None
    text = clause.every("text")[0]
    clause.use(text)
    friendly = _AS_AN_ALLY.search(text.full)
    end = text.start + len(_WHERE_TO.sub("", text.full[: friendly.start() if friendly else None]))
    tokens = [token for token in tokenize(clause.text) if text.start <= token.start < end]
    said = {token.text for token in tokens if token.kind == "word" and token.text in _OPTIONS}
    said |= {"ally"} if friendly else set()
    runs = list(_runs([t for t in tokens if t.kind != "word" or t.text not in _OPTIONS]))
    if not 0 < len(runs) <= _MOST_SQUADS:
        clause.lacks(f"from 1 to {_MOST_SQUADS} kinds of creature")
    squads = [_squad(clause, run) for run in runs]
    present = {each.group for each in clause.table.creatures.values()}
    counted = any(
        t.kind == "number" or t.text in ("a", "an", "another", "second", "third", "extra", "more")
        for t in tokens
    )
    if clause.has("arrives") and not counted and any(each.name in present for _, each in squads):
        clause.fail("That is at the table already. For one more, type add.", text)
    way_out = any(t.sense == "arrives" and "out" in t.full.lower().split() for t in clause.terms)
    anew = any(token.text in ("more", "another", "extra", "second", "third") for token in tokens)
    if way_out and not anew and any(each.name in present for _, each in squads):
        clause.doubt = "Are they newcomers?"
    creatures: tuple[Creature, ...] = ()
    for count, creature in squads:
        creatures += (replace(creature, hidden="hidden" in said, ally="ally" in said),) * count
    gist = "Adds " + " and ".join(_described(*squad, rolled="rolled" in said) for squad in squads)
    gist += "".join(f", {word}" for word in ("hidden", "ally") if word in said)
    return Intent(AddCreatures(creatures, "rolled" in said), "secret" in said, gist)


def _described(count: int, creature: Creature, rolled: bool) -> str:
    block = creature.block
    kind = f"CR {block.cr}" if block else f"a {creature.kind}"
    hp = block.hit_dice if rolled and block and block.hit_dice else creature.max_hp
    return f"{f'{count} × ' * (count > 1)}{creature.name} ({kind}, {hp} HP, AC {creature.ac})"


def _runs(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """One for each kind of creature. A comma before figures alone parts nothing."""
    run: list[Token] = []
    for place, token in enumerate(tokens):
        following = [each.text for each in tokens[place + 1 : place + 3]]
        figures = all(text.isdecimal() or text in (*_LABELS, ",") for text in following)
        inside = token.text == "&" and bool(run) and run[-1].end == token.start
        counts = token.kind == "number" and run[1:] and run[0].kind == "number"
        named = following[:1] and following[0].isalpha() and following[0] not in (*_LABELS, *_IDLE)
        if counts and named and run[-1].text not in _LABELS and following[0] != "and":
            yield run  # As in 3 orcs 1 bugbear.
            run = [token]
        elif (
            inside
            or token.kind == "quoted"
            or token.text not in (",", "and", "&")
            or (figures and run)
        ):
            run.append(token)
        elif run:
            yield run
            run = []
    if run:
        yield run


def _squad(clause: Clause, run: list[Token]) -> tuple[int, Creature]:
    figures: dict[str, int] = {}
    count, creature = _newcomer(clause, run, figures)
    return count, replace(creature, initiative=figures.get("init"))


def _newcomer(clause: Clause, run: list[Token], figures: dict[str, int]) -> tuple[int, Creature]:
    """Fills in `figures`, with those that follow the name."""

    def word(place: int, *words: str) -> bool:
        return len(run) > 1 and run[place].kind != "quoted" and run[place].text in words

    if run[0].kind == "dice":
        raise Unreadable(f"Roll {run[0].text} first, and type how many.", *run[0][2:4])
    count, kind = None, ""
    while len(run) > 1:
        if word(0, "monster", "monsters", "npc", "character", "pc", "player", "hero"):
            kind = "monster" if run[0].text.startswith(("m", "n")) else "character"
        elif count is None and (run[0].kind == "number" or word(0, "a", "an", "another")):
            count = int(run[0].text[:9]) if run[0].kind == "number" else 1
        elif not word(0, *_IDLE):
            break
        run = run[1:]
    while len(run) > 1:
        apart = run[-2].end < run[-1].start or word(-2, *_LABELS, ",")
        if word(-1, ",", "and", *_IDLE):
            run = run[:-1]
        elif len(run) > 2 and word(-1, "hp", "ac") and run[-2].kind == "number":
            figures[run[-1].text], run = int(run[-2].text[:9]), run[:-2]
        elif run[-1].kind == "number" and apart:
            label = _LABELS[run[-2].text] if word(-2, *_LABELS) and len(run) > 2 else ""
            if (label or "hp") in figures:
                break
            figures[label or "hp"], run = int(run[-1].text[:9]), run[: -2 if label else -1]
        else:
            break
    count = figures.pop("x", count)
    start, end = run[0].start, run[-1].end
    if count is not None and not 1 <= count <= MAX_CREATURES:
        raise Unreadable(f"Add from 1 to {MAX_CREATURES:,} at a time.", start, end)
    called = next((n for n, t in enumerate(run[:-1]) if n and t.text in ("called", "named")), 0)
    for token in run[called + 1 :] if called else ():
        if token.kind == "word" and token.text in (*_NO_PART_OF_A_NAME, "on", "in", "who"):
            raise Unreadable("Put a name with that word in quotes.", token.start, token.end)
    if called:
        own = run[called + 1 :]
        name = own[0].text if own[0].kind == "quoted" else clause.text[own[0].start : end]
        if "hp" in figures:
            sort: Kind = "character" if kind == "character" else "monster"
            return count or 1, new_creature(name, figures["hp"], sort, figures.get("ac", 10))
        stop = run[called - 1].end
        monster = _monster(clause, clause.text[start:stop], start, stop)
        return count or 1, replace(monster, name=name, ac=figures.get("ac", monster.ac))
    quoted = len(run) == 1 and run[0].kind == "quoted"
    name = run[0].text if quoted else clause.text[start:end]
    if "hp" not in figures:
        if kind:
            clause.lacks("its hit points")
        monster = _monster(clause, name, start, end)
        return count or 1, replace(monster, ac=figures.get("ac", monster.ac))
    hp = figures["hp"]
    if not (kind or quoted) and (found := _found(clause, name)) and not found[0].match:
        if count is None:
            wordings = (f"{hp} {name}", f"monster {clause.text[start:]}", f"character {name} {hp}")
            last = len(clause.text)
            raise Either(f"{found[0].name} is in the bestiary.", start, last, wordings)
        monster = _monster(clause, name, start, end)
        return count, replace(monster, max_hp=hp, hp=hp, ac=figures.get("ac", monster.ac))
    own_words = [t for t in run[1:] if t.kind == "word" and t.text in _NO_PART_OF_A_NAME]
    if own_words and not quoted:
        raise Unreadable("Put a name with that word in quotes.", *own_words[0][2:4])
    quick = kind == "monster" or (count is not None and not kind)
    creature = new_creature(name, hp, "monster" if quick else "character", figures.get("ac", 10))
    return count or 1, creature


def _found(clause: Clause, name: str) -> list[catalogue.Listing]:
    if len(name) > MAX_NAME_LENGTH or not any(map(str.isalnum, name)):
        return []
    return catalogue.candidates(name, clause.table.options.edition, clause.context.homebrew())


def _monster(clause: Clause, name: str, start: int, end: int) -> Creature:
    found = _found(clause, name)
    present = {each.group for each in clause.table.creatures.values()}
    found = [each for each in found if each.name in present] or found  # Two more goblins.
    if len(begun := [e for e in _found(clause, name.removesuffix("s")) if e.name in present]) == 1:
        found = found if found and found[0].match is not Match.LOOSE else begun  # Two more gobs.
    if not found or found[0].match is Match.LOOSE:
        guess = f" Did you mean {found[0].name}?" if found else ""
        message = f"Now its hit points: the bestiary has no monster of that name.{guess}"
        raise Unreadable(message, start, end, unfinished=True)
    if len(found) > MAX_CHOICES:
        message = f"{len(found)} monsters begin like that. Type more of the name."
        raise Unreadable(message, start, end, unfinished=True)
    if len(found) > 1:
        names = (each.name for each in found)
        spelt = [quote(n) if "," in n or " and " in n else n for n in names]
        raise Either("Which?", start, end, spelt)
    if found[0].source == catalogue.HOMEBREW:
        return creature_from(found[0].block)
    return _srd_creature(found[0].name, found[0].edition)


@lru_cache(maxsize=128)
def _srd_creature(name: str, edition: Edition) -> Creature:
    listings = catalogue.listings(edition)
    return creature_from(next(each for each in listings if each.name == name).block)


def load(clause: Clause) -> Intent | None:
    if not clause.verb("load", "start", "fight"):
        return None
    clause.allow("fight")
    known = {encounter.name: encounter for encounter in clause.table.encounters}
    text = clause.take("text") or clause.lacks("a saved encounter’s name", list(known))
    ranks = rank_names(text.value, known) or rank_names(text.value.partition(" ")[2] or "?", known)
    closest = min((rank[0] for rank in ranks.values()), default=Match.LOOSE)
    found = [name for name, rank in ranks.items() if rank[0] is closest][:MAX_CHOICES]
    if not found:
        clause.fail("No saved encounter has that name.", text)
    if len(found) > 1 or closest is Match.LOOSE or not rank_names(text.value, found):
        raise Either("Which?", text.start, text.end, found)
    encounter = known[found[0]]
    gist = "Adds " + " and ".join(
        _described(s.count, s.creature, rolled=False) + f" in round {s.arrives}" * (s.arrives > 1)
        for s in encounter.squads
    )
    if clause.has("load") or clause.table.combat:
        return Intent(PlaceEncounter(encounter), gist=gist)
    begun = Batch(f"Start {encounter.name}", (PlaceEncounter(encounter), StartCombat(grouped=True)))
    return Intent(begun, gist=f"{gist}, and starts the fight")
