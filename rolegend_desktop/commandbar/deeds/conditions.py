"""Beginning conditions and other effects."""

import re

from msgspec.structs import replace

from rolegend_desktop.campaign.dues import owes
from rolegend_desktop.commandbar import things
from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.deeds import causes, ending, lasting
from rolegend_desktop.commandbar.intent import Intent, Select
from rolegend_desktop.commandbar.terms import Term
from rolegend_desktop.commandbar.vocabulary import KINDS
from rolegend_desktop.content import spellbook
from rolegend_desktop.content.casting import concentration_on, starts_anew
from rolegend_desktop.content.named_effects import KNOWN_EFFECTS
from rolegend_desktop.keystone.effects import with_usual_length
from rolegend_desktop.keystone.repertoire import named
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import is_save
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CONDITIONS, COVER_EFFECTS

_SMALL_WORDS = ("a", "and", "from", "of", "the", "to", "with")
_CAUSING = ("knocks", "makes", "gives", "apply", "add", "gains", "falls", "drops", "set")


def titled(text: Term) -> str:
    """What is typed all in lower case, and not in quotes, gets the capitals of a spell's name."""
    if text.owns or not text.value.islower():
        return text.value

    def capital(word: re.Match[str]) -> str:
        return word[0] if word.start() and word[0] in _SMALL_WORDS else word[0].capitalize()

    return re.sub(r"\S+", capital, text.value)


def _name(clause: Clause) -> tuple[Term, str] | None:
    if term := clause.verb("condition", "label"):
        return term, term.value
    if clause.take("effect"):
        text = clause.verb("text") or clause.lacks("the effect’s name")
        return text, titled(text)
    term = clause.first("thing")
    if (
        term is None
        or things.best(term.words, things.EFFECTS)[0]
        > things.best(
            term.words, (*clause.context.things.names, *things.spells().find(term.words)[1])
        )[0]
    ):
        return None
    name = clause.which(term, things.EFFECTS)
    clause.use(term if name else None, role="deed")
    return (term, name) if name else None


def begin(clause: Clause) -> Intent | None:
    found = _name(clause)
    if found is None or ending.minus(clause, found[0]) or clause.follows(found[0], "or"):
        return None
    term, name = found
    if clause.follows(term, "end", "remove", "clear"):
        return None
    if term.sense == "thing" and clause.has("drops", "falls") and not clause.names("to"):
        return None  # An effect that drops has ended.
    _after_a_failed_save(clause)
    if name == "Slowed" and (feet := clause.figure("feet", "how much", -1)):
        clause.allow("by")
        name = f"Slowed by {feet} ft"
    command, until = lasting.effect(clause, name)
    verb = clause.first(*_CAUSING, *["has"] * (len(clause.every("who")) > 1))
    active = bool(re.search(r"(?i)(?<!ou)s\b|ed$| of$", term.full))
    if term.sense == "thing" and _is_used(clause, term, name):
        return None
    if verb or active or term.sense == "thing" or clause.names("by", "from"):
        causers, targets = clause.doer_and_done_to(verb or term)
    else:
        causers, targets = (), clause.whom()
    if verb and verb.sense == "knocks" and not causers:
        causers = clause.before.actors
    does = term.sense == "condition" and re.search("(?<![ui])s$", term.full.lower())
    if does and not causers and clause.terms[0].sense == "who":
        clause.lacks_a_name()
    clause.allow(*["ko"] * (name == "unconscious"))
    clause.allow("condition_word", "casts", *(_CAUSING if verb else ()))
    if term.sense == "condition" and (cause := causes.take(clause, "inside", "with").name):
        casters = (each for each in clause.table.creatures.values() if each.concentrating == cause)
        causers = causers or tuple(each.id for each in casters)
    if term.sense == "thing":  # A boon for everyone is for the party.
        everyone = (name for name in clause.terms if name.who == targets)
        targets = next((clause.as_said_to_players(name).who for name in everyone), targets)
    still = re.search(r"(?i)\bstill\b", clause.text)
    if still and all(name in clause.table.creatures[who].conditions for who in targets):
        return Intent(Select(targets), gist=f"Still {name.capitalize()}, so nothing changes")
    command = replace(command, targets=targets)
    clause.click = lasting.until_click(clause, command.until, until)
    if not causers:
        return Intent(with_usual_length(command, clause.table), click=clause.click)
    return Intent(
        _caused(clause, command, clause.one(causers, "who causes it")), click=clause.click
    )


def _after_a_failed_save(clause: Clause) -> None:
    """In "fails its save and is stunned", the save was rolled at the table, unless one is due."""
    named = (clause.table.creatures[who] for name in clause.names("") for who in name.who)
    if clause.has("fails") and not clause.has("dc") and not any(owes(c, is_save) for c in named):
        clause.allow("fails", "save", "saves", "score", "against")


def _is_used(clause: Clause, term: Term, name: str) -> bool:
    """`borin rage` and `dara bless aria` are abilities, given those. `aria bless` is an effect."""
    names, table = clause.names("", "to"), clause.table
    subject = next((each for each in names if each.start < term.start and not each.marker), None)
    if clause.names("by", "from") or clause.has("has", "gets", "rounds", "minutes", "hours"):
        return False
    casts = clause.has("casts", "uses", "self") or any(each is not subject for each in names)
    if subject:
        who = subject.who[0]
    elif len(names) == 1 and not names[0].marker and not _spell(name, table):
        who = names[0].who[0]
    elif (
        term is clause.terms[0]
        and len(owners := clause.context.owners(term.words)) == 1
        and not clause.has("until", "score")
    ):
        who = owners[0]  # Bane on the ogre is cast by the one who has it.
    elif casts and table.combat and not any(each.marker for each in names):
        who = table.combat.turn
    else:
        return clause.has("casts", "uses")
    ability = next(named(table.creatures[who], name, table.options.edition), None)
    if ability is None:
        clause.allow("uses")
        return any(offer.creature == who and offer.ability == name for offer in table.offers)
    spell = any(isinstance(step, d.Cast) for step in ability.steps)
    return casts or not spell or ability.timing == "reaction"


def _caused(clause: Clause, command: c.SetCondition, causer: Creature) -> c.AnyCommand:
    name, table = command.add or "", clause.table
    if name in CONDITIONS or name == "Burning" or name in KINDS["label"]:
        # What a save ends is a spell's, if the DM says whose.
        cast = bool(command.save_ends and not causer.concentrating and causer.kind == "character")
        held = causer.id if cast or _holds(causer, name, table) else None
        return replace(command, source=causer.id, caster=held)
    casting = concentration_on(causer.id, name, table.options.edition)
    if name in KNOWN_EFFECTS and not is_sustained(name, table):
        return with_usual_length(command, table)
    command = replace(command, caster=causer.id)
    if name in KNOWN_EFFECTS and starts_anew(casting, table):
        return c.Batch(f"{causer.name}’s {name}", (casting, command))
    return command


def _spell(name: str, table: Table) -> d.Ability | None:
    return spellbook.spell(name, table.options.edition, things.ANY_CASTER)


def is_sustained(name: str, table: Table) -> bool:
    spell = _spell(name, table)
    return bool(spell and spell.steps and isinstance(spell.steps[0], d.Concentrate))


def _holds(causer: Creature, condition: str, table: Table) -> bool:
    """Whether the spell that it concentrates on is one that could impose this."""
    if not causer.concentrating or condition in ("grappled", "prone"):
        return False
    spell = _spell(causer.concentrating, table)
    applied = (s for s in d.walk(spell.steps, True) if isinstance(s, d.Apply)) if spell else ()
    return spell is None or any(
        condition in (step.name, *(step.rules.conditions if step.rules else ())) for step in applied
    )


def on_failure(clause: Clause) -> c.SetCondition | None:
    """What a failed save brings."""
    found = _name(clause)
    if found is None:
        return None
    clause.allow("knocks", "falls", "or")
    return lasting.effect(clause, found[1], saves=False)[0]


def cover(clause: Clause) -> Intent | None:
    """It lasts until it is ended, since there is no map to tell when."""
    word = clause.verb("more_cover", "cover")
    assert word
    if clause.has("amount", "thing") or any(clause.before) or not clause.has("who"):
        return None
    ends = clause.verb("not", "off", "end", "remove", "clear", "loses", "leaves")
    clause.allow("takes", "inside", "gives", "gains", "moves", "from", "to", "hazard", "cause")
    targets, creatures = clause.whom("from"), clause.table.creatures
    had = [(w, e.name) for w in targets for e in creatures[w].effects if e.name in COVER_EFFECTS]
    commands = [c.SetCondition((who,), remove=name) for who, name in had]
    if not ends:
        half, three_quarters = COVER_EFFECTS
        commands.append(c.SetCondition(targets, half if word.sense == "cover" else three_quarters))
    if not commands:
        raise Refused("Nobody named has cover.")
    return Intent(c.as_one(commands, "Cover"))


def surprise(clause: Clause) -> Intent | None:
    verb = clause.verb("surprised")
    assert verb
    if ending.ending_word(clause, verb):
        return Intent(c.SetCondition(clause.whom("from"), remove="Surprised"))
    return Intent(c.Surprise(clause.doer_and_done_to(verb)[1]))
