"""The save that ends an effect, told a moment before it would fall due."""

from rolegend_desktop.campaign.dues import owes
from rolegend_desktop.commandbar import things
from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.intent import Answer, Detail, Intent, Select
from rolegend_desktop.commandbar.terms import Term
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Effect, is_save

_OWN_WORDS = ("save", "saves", "against", "roll", "rolled", "makes", "on", "for", "with", "to")


def is_named(term: Term, *names: str) -> bool:
    return bool(things.best(term.words or (term.value,), filter(None, names))[1])


def early_save(clause: Clause) -> Intent | None:
    name = next(iter(clause.names("")), None)
    if name is None or name.who[1:] or clause.has("dc", "damage", "other"):
        return None
    creature, score = clause.table.creatures[name.who[0]], clause.first("score")
    against = clause.first("condition", "thing", "type")
    if against and against.sense == "type" and not clause.follows(against, "against"):
        return None  # It is damage.
    found = [
        effect
        for effect in creature.effects
        if effect.save_ends and (not score or score.value == effect.save_ends.ability)
        if not against or is_named(against, effect.name, effect.origin, *effect.conditions)
    ]
    vague = len(clause.terms) == 2 and clause.terms[1].full.lower() == "passes"
    if len(found) != 1 or vague or owes(creature, is_save):
        return None
    said = bool(score or against) or clause.has("save", "saves")
    verdict, total = clause.one_of("passes", "fails"), clause.number()
    if bool(verdict) == bool(total) or (total and (total.sign or not said)):
        return None
    clause.use(score, against, role="deed")
    clause.allow(*_OWN_WORDS, "it", *["end"] * bool(against))
    targets, effect = clause.whom(), found[0]
    if total:
        sure = bool(against) or clause.table.acting == creature or not score
        return _with_its_total(creature, effect, total.number or 0, sure)
    if verdict == "fails":
        return Intent(Select(targets), gist=f"{effect.title} goes on")
    return Intent(c.SetCondition(targets, remove=effect.name))


def _with_its_total(creature: Creature, effect: Effect, total: int, sure: bool) -> Intent:
    assert effect.save_ends
    who, score, dc = (creature.id,), effect.save_ends.ability, effect.save_ends.dc
    totals = {creature.id: total}
    save = c.SavingThrow(who, score, dc, totals, name=effect.title)
    ends = [c.SetCondition(who, remove=effect.name)] * (total >= dc)
    command = c.as_one([save, *ends], f"{creature.name}’s save against {effect.title}")
    if sure or not ends:
        return Intent(command if sure else c.SavingThrow(who, score, totals=totals))
    answers = [
        Answer(f"vs {effect.name}", f"Against {effect.title}", command),
        Answer("other", "Against something else", c.SavingThrow(who, score, totals=totals)),
    ]
    return Intent(command, details=[Detail("Which save is it?", answers, insist=True)])
