"""Finding, spending and handing out loot. Items have any names, so such a line is read whole."""

import re
from contextlib import suppress

from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.goods import COINS, Goods, read_goods
from rolegend_desktop.commandbar.intent import Context, Intent, Open
from rolegend_desktop.commandbar.terms import Either, Unreadable
from rolegend_desktop.commandbar.tokens import tokenize
from rolegend_desktop.commandbar.vocabulary import NUMBERS, WEAPON_KINDS
from rolegend_desktop.content.srd.texts import item_names
from rolegend_desktop.model.commands import Batch, ChangeLoot, ShareLoot, Targets
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.folding import fold

_VERBS = {
    "find": "(?:loot|hoard|treasure) time|loots?|looted|treasure|hoard|haul|purse"
    "|finds?|found|picks? up|picked up",
    "gain": "gains?|gained|gets?|got|earns?|earned|receives?|received|add",
    "spend": "spends?|spent|pays?|paid|loses?|lost|uses?|used|drops?|dropped|remove",
    "buy": "buys?|bought",
    "sell": "sells?|sold",
    "give": "gives?|gave|hands?",
    "split": "splits?|divides?|shares?",
}
_LINE = re.compile(
    r"\s*(?P<secret>secret )?(?P<party>(?:the )?(?:party|heroes|group|we|they) )?"
    rf"(?:(?:{'|'.join(f'(?P<{verb}>{words})' for verb, words in _VERBS.items())})\b:?)?"
    r"\s*(?P<rest>.*?)(?P<hushed> secret)?[.!\s]*",
    re.IGNORECASE | re.DOTALL,
)
_FINDER = re.compile(
    r"(?i)(?P<who>.{1,60}?):? (?P<verb>finds?|found|loots?|picks? up|pockets?|takes?|grabs?|steals?"
    r"|gets?|gains?|receives?|earns?|pays?|paid|spends?|spent|buys?|bought|sells?|sold)"
    r" (?P<what>.+)"
)
_WHERE_FOUND = re.compile(
    r"(?i) (?=(?:on|in|inside|from|under|off|among|behind) (?:the|his|her|its|their) [\w' ’]+$)"
)
_PARTY = re.compile(r"(?i)(?:the )?(?:party|heroes|group|we|they)")
_MONEY = re.compile(rf"(?<![\w.]){COINS}(?= *$|,| and | to | for | on | from | each| \d)", re.I)
_ONLY_MONEY = re.compile(rf"(?:[+-]?{COINS},? ?)+", re.IGNORECASE)
_MONEY_AND_MORE = re.compile(rf"{COINS},? (?:and|plus) ", re.IGNORECASE)
_PURSE = re.compile(r"(?:^| )(?:to|from|into) (?:the )?(?:party )?(?:purse|loot|party)$", re.I)
_EVENLY = re.compile(r"(?i)\s*\b(?:evenly|equally)\b|^(?:up )?(?:the )?(?:purse|loot|gold|coins)\b")
_TAKEN = re.compile(
    r"(?i)(?P<who>.{1,60}?) (?:takes?|took|grabs?|claims?|gets?) (?P<what>.+)"
    r" (?:from|out of) the (?:party )?(?:hoard|loot|purse|stash|treasure)[.!]*"
)
_GOT = re.compile(
    r"(?i)(?P<who>.{1,60}?) (?P<verb>gets|receives|is given|claims|takes|grabs|keeps) "
    r"(?:(?:the )?[\w ]{1,30}['’]s )?(?P<what>.+?)[.!]*"
)
_HAD = re.compile(
    r"(?i)(?P<who>(?:[\w']+ ){1,3}?)(?:had|was carrying|were carrying|carried|contains|contained) "
    rf"(?P<what>{COINS}.*?)(?: on (?:him|her|it|them))?[.!]*"
)
_NO_FOE = re.compile(r"(?i)\b(?:if|never|no\w*|we|i|you|they|s?he|who|maybe|note|rem\w+|wish)\b")
_WAYS = re.compile(r"(?i) (\w+) ways\b")
_SEARCHED = re.compile(
    r"(?i)(?:the |his |her |their )?(?:\w+ )?(?:bod(?:y|ies)|corpses?|room|lair)|them|everything"
)
_EACH = re.compile(r" (?:each|apiece)$", re.IGNORECASE)


def _is_an_item(name: str) -> bool:
    plain = fold(re.sub(r"^\+[123] ", "", name))
    return plain in WEAPON_KINDS or any(plain == fold(each) for each in item_names())


def _is_a_prize(got: re.Match[str], context: Context) -> bool:
    """A potion that someone gets may be poured down their throat, and a dagger may be a wound."""
    with suppress(Refused):
        coins, items = read_goods(got["what"], context.table.loot, True)
        if items.keys() <= context.table.loot.keys():
            return not coins and not re.search("(?i)potion", got["what"])
        sure = got["what"].count("+") or not got["verb"].lower().startswith(("ta", "gr"))
        doubtful = re.search("(?i)potion|^shield$", got["what"])
        return bool(sure and not coins and not doubtful) and all(map(_is_an_item, items))
    return False


def _reworded(text: str, context: Context) -> str:
    """What a hero takes from the hoard is given, and what a foe had is found."""
    if taken := _TAKEN.fullmatch(text):
        who, left = _names(taken["who"], context)
        return f"we give {taken['what']} to {taken['who']}" if who and not left else text
    if (got := _GOT.fullmatch(text)) and _is_a_prize(got, context):
        who, left = _names(got["who"], context)
        return f"we give {got['what']} to {got['who']}" if len(who) == 1 and not left else text
    had = _HAD.fullmatch(text)
    if had and not (_NO_FOE.search(had["who"]) or _names(had["who"], context)[0]):
        return f"we find {had['what']}"
    ways = _WAYS.search(text)
    count = ways and (NUMBERS.get(ways[1].lower()) or ways[1])
    return _WAYS.sub("", text) if str(count) == str(len(context.table.heroes)) else text


def _parts(text: str, context: Context) -> tuple[re.Match[str], str]:
    text = _reworded(text, context)
    if (finder := _FINDER.fullmatch(text)) and (
        _MONEY.search(finder["what"]) or _is_a_find(finder)
    ):
        who, left = _names(finder["who"], context)
        verb = finder["verb"] if re.match("(?i)pa|sp|b|se|so", finder["verb"]) else "find"
        text = f"we {verb} {finder['what']}" if who and not left else text  # There is one purse.
    found = _LINE.fullmatch(" ".join(text.split()))
    assert found
    return found, next((verb for verb in _VERBS if found[verb]), "")


def _is_a_find(said: re.Match[str]) -> bool:
    """A hero may also find a trap, or pick up a friend."""
    with suppress(Refused):
        if re.match("(?i)f|lo|pi|po|st", said["verb"]):
            items = read_goods(_WHERE_FOUND.split(said["what"].rstrip(".!"))[0], ()).items
            return all(map(_is_an_item, items))
    return False


def about_treasure(text: str, context: Context) -> bool:
    """A verb that has other uses needs coins after it, or something that the party has."""
    found, verb = _parts(text, context)
    rest, word = found["rest"], found[verb].lower() if verb else ""
    if not verb:
        return (
            bool(_ONLY_MONEY.fullmatch(rest) or _MONEY_AND_MORE.match(rest))
            and not re.search("(?i)silver", rest)
            and not found["party"]
        )
    if not found["party"] and any(
        c.name.lower().startswith(word) and c.name[len(word) : len(word) + 1] in ("", " ")
        for c in context.table.creatures.values()
    ):
        return bool(_MONEY.search(rest))  # Someone is called that.
    if word.startswith("pick") and not found["party"]:
        return bool(_MONEY.search(rest))
    if verb == "find":  # Find Familiar is a spell.
        return bool(found["party"] or word != "find" or _MONEY.search(rest))
    if verb in ("buy", "sell", "split"):
        return not re.search(r"(?i)\b(?:xp|exp|experience|note)\b", rest)
    if word == "add":  # There are gold dragons.
        return bool(_PURSE.search(rest) or re.match(rf"(?i){COINS}(?<=p)(?:$|,| )", rest))
    if _MONEY.search(rest) or (verb == "give" and _reworded(text, context) != text):
        return True
    with suppress(Refused):
        if context.table.loot and (verb == "give" or (verb == "spend" and found["party"])):
            listed = _taker(rest, context)[1] if verb == "give" else rest
            return (
                read_goods(listed, context.table.loot, True).items.keys()
                <= context.table.loot.keys()
            )
    return False


def treasure(clause: Clause) -> Intent | None:
    if not about_treasure(clause.text, clause.context):
        if not _MONEY.search(clause.text):
            return None
        clause.allow("who", "amount", "spend", "gains", "loses", "gives")
        message = "The purse is the party’s. Begin a line with loot, spend or give."
        raise Unreadable(message, clause.start, clause.end)
    clause.verb("loot")
    clause.take("text")
    found, verb = _parts(clause.text, clause.context)
    rest = found["rest"] if verb == "split" else _PURSE.sub("", found["rest"])
    if not verb and rest[0] not in "+-":
        raise Either("Found, or spent?", 0, len(clause.text), [f"loot {rest}", f"spend {rest}"])
    if verb == "find" and (_is_searched(rest, clause.context) or not (rest or found["party"])):
        return Intent(Open("loot"), gist="Opens the purse and the loot")
    if not rest and verb != "split":
        clause.lacks("coins or items, such as 120 gp and a rope")
    try:
        command = (
            _share(clause, verb, rest) if verb in ("give", "split") else _change(clause, verb, rest)
        )
    except Refused as refusal:
        raise Unreadable(str(refusal), clause.end, clause.end, unfinished=True) from None
    if isinstance(command, ShareLoot) and _GOT.fullmatch(clause.text):
        new = {name: n for name, n in command.items.items() if name not in clause.table.loot}
        if new and not _TAKEN.fullmatch(clause.text):
            return Intent(Batch("Loot", (ChangeLoot(items=new), command)))
    finder = _FINDER.fullmatch(clause.text)
    if (
        finder
        and verb != "give"
        and re.match("(?i)ge|ga|re|ta", finder["verb"])
        and not _PARTY.fullmatch(finder["who"])
    ):
        clause.doubt = "Is it new to the party’s purse? To hand it out, type give."
    return Intent(command, secret=bool(found["secret"] or found["hushed"]))


def _is_searched(text: str, context: Context) -> bool:
    """In `loot the ogre`, nothing has been found yet."""
    tokens = [token for token in tokenize(text) if token.text not in ("the", "all", "dead")]
    named = context.roster.find(text, tokens, 0, lambda _: False) if tokens else []
    whole = any(term.after == len(tokens) and not term.slack for term in named)
    return whole or bool(_SEARCHED.fullmatch(text))


def _change(clause: Clause, verb: str, text: str) -> ChangeLoot:
    held = clause.table.loot
    if _EACH.search(text):
        raise Refused("Give the total, without “each”.")
    if verb in ("buy", "sell"):
        sides = re.split(r"(?i) for (?!.* for )", text)
        if len(sides) < 2:
            raise Refused("Now the price, as in “for 50 gp”.")
        had, given = sides if verb == "buy" else sides[::-1]
        return ChangeLoot(*_plain(had, clause, False).plus(_plain(given, clause, True).times(-1)))
    if verb == "spend":
        spent, *reason = re.split(r"(?i) (?=(?:for|on|to) )", text, maxsplit=1)
        with suppress(Refused):
            bought = read_goods(re.sub("(?i)^(?:for|on) ", "", "".join(reason)), held)
            if bought.items and all(map(_is_an_item, bought.items)):
                return ChangeLoot(*bought.plus(_plain(spent, clause, True).times(-1)))
        return ChangeLoot(*_plain(spent, clause, True).times(-1), "".join(reason))
    found, *where = _WHERE_FOUND.split(text, maxsplit=1)
    return ChangeLoot(*read_goods(found, held), "".join(where))


def _plain(text: str, clause: Clause, taking: bool) -> Goods:
    goods = read_goods(text, clause.table.loot, taking)
    if min((*goods.coins.values(), *goods.items.values())) < 0:
        raise Refused("Leave the minus out: the verb says which way it goes.")
    return goods


def _share(clause: Clause, verb: str, text: str) -> ShareLoot:
    each = bool(_EACH.search(text))
    takers, listed = _taker(_EVENLY.sub("", _EACH.sub("", text)).strip(), clause.context)
    if not takers and verb == "give":
        raise Refused("Now who gets it, as in “to Aria”. To pay someone else, type spend.")
    takers = takers or tuple(hero.id for hero in clause.table.heroes)
    if not takers:
        raise Refused("There is no hero to give it to.")
    if not listed and verb == "split":
        return ShareLoot(takers)
    return ShareLoot(takers, *_plain(listed, clause, True).times(len(takers) if each else 1))


def _taker(text: str, context: Context) -> tuple[Targets, str]:
    """Those named first, or after "to", and the rest of the text."""
    for joint in list(re.finditer(r"(?i)(?:^| )(?:to|between|among|with) ", text))[-1:]:
        who, left = _names(text[joint.end() :], context)
        if who and not left:
            return who, text[: joint.start()]
    return _names(text, context)


def _names(text: str, context: Context) -> tuple[Targets, str]:
    tokens, who, at = tokenize(text), list[str](), 0
    while at < len(tokens):
        start = at + (tokens[at].text in ("the", "and", ",") and at + 1 < len(tokens))
        terms = context.roster.find(text, tokens, start, lambda n: tokens[n].text in ("a", "an"))
        named = (t for t in terms if all(context.table.creatures[w].in_party for w in t.who))
        # After the first, a name that is cut short could be the start of an item.
        fitting = [term for term in named if not (who and term.slack)]
        sure = [term for term in fitting if not term.slack] or fitting
        if len({term.who for term in sure}) != 1:
            break
        heroes = {hero.id for hero in context.table.heroes}
        who += [each for each in sure[0].who if each in heroes or not sure[0].group]
        at = sure[0].after
    return tuple(dict.fromkeys(who)), text[tokens[at].start :] if at < len(tokens) else ""
