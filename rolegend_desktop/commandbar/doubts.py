"""The last look at a reading. Whichever deed made it, a guess is asked about and not applied."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rolegend_desktop.commandbar import repertoire, scenery
from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.deeds.particulars import ATTACKING
from rolegend_desktop.commandbar.intent import Intent, Select
from rolegend_desktop.commandbar.sentence import Attempt
from rolegend_desktop.commandbar.terms import UNKNOWN_VERB
from rolegend_desktop.commandbar.things import stem
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d

_HEDGE = re.compile(r"(?i)should$|\w+ we$")
_BRIEF = re.compile(r"(?i)(?:this|for the) (?:turn|round|moment|time)")
_FATAL = ("to pieces", "to death", "to bits", "in half", "in two", "into a pile of bones")
_AIMED = ("on ", "at ", "to ", "onto ", "upon ")
_SAYS_DAMAGE = ("damage", "type", "takes", "loses", "deals", "hits", "harms", "hp")


def _done(attempt: Attempt) -> Iterator[tuple[Clause, object]]:
    return ((p.clause, p.outcome.action) for p in attempt.parts if isinstance(p.outcome, Intent))


def about(attempt: Attempt) -> str:
    """The question to ask, if there is one."""
    fillers = [term.full for term in attempt.tagging if term.sense == "filler"]
    if hedge := next(filter(_HEDGE.match, fillers), ""):
        return f"You typed “{hedge}”. Do it?"
    if any(t.sense == "which" and t.full.lower().startswith("rest") for t in attempt.tagging):
        return "Is “the rest” all of them?"
    brief = next(filter(_BRIEF.fullmatch, fillers), "")
    fatal = any(words.lower() in _FATAL for words in fillers)
    for clause, action in _done(attempt):
        if doubt := clause.doubt or _guessed_verb(clause):
            return doubt
        if brief and _lasts(action):
            return f"Leave out “{brief}”? It would last until you change it."
        if not isinstance(action, c.UseAbility):
            continue
        if _hurts_itself(clause, action):
            return f"Is {clause.table.creatures[action.actors[0]].name} its user, and a target too?"
        if _aims_at_a_landmark(clause):
            return "Is each of those a target?"
        if fatal and not action.amounts and _hurts(clause, action):
            return "Roll for it? To kill outright, type kill."
    return _used_twice(attempt) or _dealt_twice(attempt) or _changes_weapon(attempt)


def _changes_weapon(attempt: Attempt) -> str:
    """After a named attack, "and a miss" is more of the same, and not the usual weapon's."""
    for (before, first), (clause, then) in pairwise(_done(attempt)):
        if isinstance(first, c.UseAbility) and isinstance(then, c.UseAbility):
            unsaid = before.has("thing") and not clause.has("thing", *ATTACKING)
            other = first.actors == then.actors and first.ability != then.ability
            called = clause.has("hits", "misses", "critical", "tohit")
            if unsaid and other and called and _hurts(before, first):
                return f"Is the second one with {then.ability}?"
    return ""


def _lasts(action: object) -> bool:
    if isinstance(action, c.SetCondition):
        return bool(action.add and action.add != "prone" and not (action.rounds or action.until))
    return isinstance(action, c.EditCreature)


def _guessed_verb(clause: Clause) -> str:
    for term in (each for each in clause.terms if each.sense == "attacks"):
        word = term.full.lower()
        guessed = term.value == UNKNOWN_VERB and stem(word) not in scenery.HURTING
        if guessed and not clause.has("damage", "type"):
            return f"Is “{term.full}” an attack?"
        if word.startswith("cleav") and any(clause.before):
            return "Is that a whole attack, and no Cleave?"
    return ""


def _aims_at_a_landmark(clause: Clause) -> bool:
    """In "runs to the wolf and shoots the ogre" the wolf is only a place."""
    targets = [term for term, role in clause.roles.items() if role == "target" and term.who]
    verbs = [term.start for term, role in clause.roles.items() if role == "deed"]
    around = bool(verbs) and len({term.start < min(verbs) for term in targets}) > 1
    return around and clause.has("moves")


def _hurts_itself(clause: Clause, use: c.UseAbility) -> bool:
    guessed = "actor" not in clause.roles.values() and not clause.has("self", "feet")
    return guessed and use.actors[0] in use.targets and _hurts(clause, use)


def _used_twice(attempt: Attempt) -> str:
    """A line that tells of one thing in two ways must not pay for it twice."""
    uses = [
        (use.actors, use.ability, use.targets)
        for _, use in _done(attempt)
        if isinstance(use, c.UseAbility) and not (use.to_hit or use.naturals or use.amounts)
    ]
    parted = any(term.sense == "then" or term.sense == "again" for term in attempt.tagging)
    twice = next((use for use in uses if uses.count(use) > 1), None)
    return f"Is {twice[1]} used twice?" if twice and not parted else ""


def _dealt_twice(attempt: Attempt) -> str:
    """Nor roll an ability's damage, and then deal what the line says that it came to."""
    whole = attempt.outcome.action if isinstance(attempt.outcome, Intent) else None
    for use, then in pairwise(whole.commands if isinstance(whole, c.Batch) else ()):
        if not (isinstance(use, c.UseAbility) and isinstance(then, c.Damage)) or use.amounts:
            continue
        own = then.attacker in (None, *use.actors) and not then.name
        if own and set(then.targets) & set(use.targets) and _hurts(attempt.parts[0].clause, use):
            return f"Is that damage as well as what {use.ability} rolls?"
    return ""


def _hurts(clause: Clause, use: c.UseAbility) -> bool:
    shape = repertoire.shape_of(clause.table, clause.table.creatures[use.actors[0]], use.ability)
    return bool(shape and any(isinstance(step, d.Attack | d.Damage) for step in shape.aimed))


def stands_alone(attempt: Attempt, left_out: Sequence[tuple[int, str]]) -> bool:
    """With words left out, nothing may rest on a default that those words could have changed."""
    opening = min((term.start for term in attempt.tagging if term.sense == "who"), default=None)
    for clause, action in _done(attempt):
        if isinstance(action, Select) or clause.senses == {"fight"}:
            return False
        if isinstance(action, c.Damage) and not clause.has(*_SAYS_DAMAGE):
            signed = any(term.sign for term in clause.terms)
            if not (signed or any(term.marker == "to" for term in clause.terms)):
                return False
        about_someone = getattr(action, "targets", None) or hasattr(action, "target")
        if about_someone and opening is None:
            return False
        if isinstance(action, c.UseAbility) and not _has_its_parties(clause, action, left_out):
            return False
    return True


def _has_its_parties(
    clause: Clause, use: c.UseAbility, left_out: Sequence[tuple[int, str]]
) -> bool:
    """What is left out may have been its user, or its target."""
    roles = set(clause.roles.values())
    if "actor" not in roles and not any(clause.before):
        return not left_out or left_out[0][0] > clause.start
    if "target" in roles:
        return True
    aimed = any(words.lower().startswith(_AIMED) for _, words in left_out)
    return not aimed and (not use.targets or use.targets != clause.context.selection)
