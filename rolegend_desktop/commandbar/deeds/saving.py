"""The words of a saving throw: who made it, who failed, and the totals that players call."""

from dataclasses import dataclass, field

from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.intent import Answer, Context, Detail
from rolegend_desktop.commandbar.terms import Term
from rolegend_desktop.model.abilities import LEGENDARY_RESISTANCE
from rolegend_desktop.model.commands import AnyCommand, Damage, SavingThrow, Targets
from rolegend_desktop.model.creature import split_number
from rolegend_desktop.model.vocabulary import ABILITIES, Ability, CreatureId

_SAVED = ("passes", "saves", "save", "half", "none")


@dataclass
class Results:
    totals: dict[CreatureId, int] = field(default_factory=dict)
    saved: dict[CreatureId, bool] = field(default_factory=dict)
    listed: list[Term] = field(default_factory=list)  # The names after "half". The rest failed.


def score_of(clause: Clause) -> Ability | None:
    term = clause.take("score")
    return next((score for score in ABILITIES if term and score == term.value), None)


def all_judged(clause: Clause) -> Targets:
    """In `aria saves, borin fails` the verdicts are all that names the targets."""
    names = clause.names("")
    words = (clause.beside(name, 1, ("makes", "own", "each")) for name in names)
    judged = all(word and _judges(clause, word) for word in words)
    return tuple(w for name in names for w in name.who) if judged and len(names) > 1 else ()


def _judges(clause: Clause, word: Term) -> bool:
    rolled = word.sense in ("rolled", "roll") or word.full.lower() == "got"
    rolled &= not clause.names("to")
    total = clause.beside_number(word, 1) if rolled and clause.has("thing", "dc") else None
    return word.sense in ("passes", "saves", "save", "fails") or bool(total)


def results(clause: Clause, targets: Targets) -> Results:
    """From each further name that has a total or a verdict beside it."""
    found = Results()
    for name in clause.names("", "to"):
        word = clause.beside(name, 1, ("has", "gets", "takes", "makes", "own", "each"))
        called = word
        if word and word.sense in ("roll", "rolled", "save", "saves"):
            called = clause.beside(word, 1, ("with",))
        before = clause.beside(name, -1, ("for",))
        if called and called.number is not None and not _is_damage(clause, called):
            who = _among(clause, name, targets)
            found.totals[clause.one(who, "for each total").id] = called.signed or 0
            clause.use(word, called)
        elif before and before.sense in ("half", "none", "passes"):
            found.saved |= dict.fromkeys(_among(clause, name, targets), True)
            found.listed.append(name)
            clause.allow("for", "passes")
        elif word and word.sense in (*_SAVED, "fails"):
            found.saved |= dict.fromkeys(_among(clause, name, targets), word.sense != "fails")
            clause.use(None if word.sense in ("half", "none") else word)
            clause.allow("makes", *["takes"] * clause.follows(word, "takes"))
    _by_their_numbers(clause, targets, found)
    if (rest := clause.first("others")) and (found.saved or found.totals):
        word = clause.beside(rest, 1, ("each", "takes", "makes"))
        if word and word.sense in (*_SAVED, "fails", "full", "not", "never"):
            said = found.saved.keys() | found.totals.keys()
            made = word.sense in _SAVED
            found.saved |= {who: made for who in targets if who not in said}
            clause.use(rest, None if word.sense in ("half", "none") else word)
    if len(targets) == 1 and not (found.totals or found.saved):
        if clause.has("rolled"):
            found.totals[targets[0]] = clause.figure("rolled", "the total of the save", 1) or 0
        elif verdict := clause.one_of("passes", "fails"):
            found.saved[targets[0]] = verdict == "passes"
            clause.allow("it", "they")
    word = None if found.saved else clause.first("passes", "fails", "save", "saves")
    if word and clause.follows(word, "each", "they", "it"):
        found.saved = dict.fromkeys(targets, word.sense != "fails")
        clause.use(word, clause.first("they", "it"))
    return found


def _by_their_numbers(clause: Clause, targets: Targets, found: Results) -> None:
    """As in goblins 31 fire, 2 and 4 saved. A lone number could be how many."""
    word = clause.first("passes", "fails", "save", "saves")
    creatures = [clause.table.creatures[who] for who in targets] if word else []
    if not word or len({each.group for each in creatures}) != 1:
        return
    numbered = {split_number(each.name)[1]: each.id for each in creatures}
    listed = [word]
    while (near := clause.beside(listed[-1], -1, (",", "and"))) and (near.number or 0) in numbered:
        listed.append(near)
    if len(listed) > 2 and clause.follows(listed[1], "and"):
        found.saved |= {numbered[term.number]: word.sense != "fails" for term in listed[1:]}
        clause.use(*listed)


def _is_damage(clause: Clause, amount: Term) -> bool:
    after = clause.beside(amount, 1)
    return clause.follows(amount, "takes") or bool(after and after.sense in ("type", "damage"))


def _among(clause: Clause, name: Term, targets: Targets) -> Targets:
    named = set(name.who)
    who = tuple(each for each in targets if each in named)
    if not who or (len(who) < len(named) and not name.value):
        clause.fail("That is not one of the targets.", name)
    clause.use(name)
    return who


def against_whom(clause: Clause) -> None:
    """Whose doing it is changes nothing of a save."""
    if clause.opposed():
        clause.named("to", role="detail")


def legendary(clause: Clause, targets: Targets) -> Targets:
    if not clause.take("legendary"):
        return ()
    clause.allow("resists")
    creatures = clause.table.creatures
    able = tuple(who for who in targets if creatures[who].counter(LEGENDARY_RESISTANCE))
    return able or targets  # With nobody able, Keystone says so.


def magic_detail(
    context: Context, command: Damage | SavingThrow, magical: AnyCommand
) -> list[Detail]:
    """Magic Resistance changes the odds of a rolled save, which no preview of extremes shows."""
    rolling = (who for who in command.targets if who not in command.totals)
    creatures = (context.table.creatures[who] for who in rolling)
    if not any("magic_resistance" in c.features and not c.dead for c in creatures):
        return []
    answers = [
        Answer("magical", "A spell or magic", magical),
        Answer("nonmagical", "Not magic", command),
    ]
    return [Detail("Magic Resistance: is this magical?", answers, insist=True)]
