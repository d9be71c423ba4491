"""Damage that no ability deals."""

from msgspec.structs import replace

from rolegend_desktop.commandbar.clause import Clause, Parties
from rolegend_desktop.commandbar.deeds import aid, blows, called, causes, conditions, saving, upkeep
from rolegend_desktop.commandbar.intent import Answer, Click, Context, Detail, Intent
from rolegend_desktop.commandbar.terms import Term
from rolegend_desktop.keystone import defences
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part, Save
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.vocabulary import TAGS

_VERBS = ("takes", "loses", "deals", "damage", "hits", "apply", "gives")
_RAGE_RESISTS = (None, "bludgeoning", "piercing", "slashing")
_MATERIALS = (*TAGS, "nonmagical")


def damage(clause: Clause) -> Intent | None:
    if not _is_damage(clause) or _save_follows(clause):
        return None
    aid.doubt_newcomers(clause)
    attackers, targets = _parties(clause)
    lessened = _lessened(clause, targets)
    raging = not lessened and _raging(clause)
    cause = causes.take(clause, *["with"] * (bool(attackers) and not clause.has("hits")))
    dc = clause.figure("dc", "the DC")
    if dc is None and (score := clause.first("score")):
        dc = _unlabelled_dc(clause, score, targets)
    score_said = saving.score_of(clause)
    found = saving.results(clause, targets)
    on_success = clause.one_of("half", "none")
    clause.allow(*["takes"] * bool(found.saved))
    or_else = clause.take("or") if dc is not None else None
    on_failure = conditions.on_failure(clause) if dc is not None else None
    amounts = blows.typed_amounts(clause)
    if not amounts:
        clause.lacks("the amount")
    first, kind = amounts[0]
    if first.sign == "+" or (clause.follows(first, "condition", "thing", "text") and not kind):
        return None
    hurts = clause.has("damage", "takes", "loses", "half", "none", "or", "deals", "hp")
    if dc is not None and first.number is not None and not (kind or hurts or found.totals):
        score = next((term for term in clause.terms if term.sense == "score"), first)
        if first.start > score.start or clause.has("roll", "rolled", "gets"):
            return None  # It is the total of the save.
        if len(targets) == 1:
            clause.allow("save", "against")
            wordings = f"{first.full} damage", f"rolled {first.full}"
            clause.either("Damage, or the save’s total?", first, *wordings)
    if cause.type and "+" in first.value and "d" not in first.value and not kind:
        amounts[:1] = called.split(first, cause.type)  # 7 + 4 from a spell.
        first, cause = amounts[0][0], causes.Cause()
    if _are_several_hits(clause, amounts) and not (dc or on_success or found.saved):
        clause.allow("damage", "points")
        by = clause.one(attackers, "that deals it").id if attackers else None
        hits = (clause.parts_of(term, amounts[-1][1] or cause.type) for term, _ in amounts)
        each = tuple(c.Damage(targets, hit, attacker=by, name=cause.name) for hit in hits)
        return Intent(c.Batch(f"{len(each)} hits", each))
    amounts[0] = first, kind or cause.type
    tags = blows.materials(clause)
    parts = blows.tagged(blows.blow(clause, amounts), *tags)
    parts = blows.tagged(parts, "magical") if cause.magical else parts
    if clause.has("double", "vulnerable"):
        clause.allow("double", "vulnerable", *["for", "it", "they"] * clause.has("vulnerable"))
        parts = (
            parts if _known(clause, targets, parts, "vulnerabilities") else blows.scaled(parts, "*")
        )
    lessened |= raging and all(part.type in _RAGE_RESISTS for part in parts)
    if lessened and not _known(clause, targets, parts, "resistances"):
        parts = blows.scaled(parts, "/")
    reach, knock_out = clause.one_of("melee", "ranged", "other"), bool(clause.take("ko"))
    command = c.Damage(
        targets,
        parts,
        bool(clause.take("critical")),
        "ranged" if reach == "ranged" else "melee" if reach == "melee" or knock_out else None,
        blows.distance(clause),
        knock_out,
        attacker=clause.one(attackers, "that deals it").id if attackers else None,
        name=cause.name,
        on_failure=on_failure,
    )
    if on_success or score_said or dc is not None or found.saved or found.totals:
        # "A save or 10 fire" leaves nothing for those who make it.
        avoids = on_success == "none" or bool(or_else and or_else.start < amounts[0][0].start)
        save = Save(score_said, dc, "none" if avoids and on_success != "half" else "half")
        clause.allow("save", "saves", "on_save", "makes", "roll", "for", "with", "against")
        command = _with_save(clause, replace(command, save=save), found, bool(on_success))
    if len(targets) > 1 and dc is None:
        clause.click = _saved_click(clause, command, found)
    if not targets:
        clause.finish()
        clause.click = None
    _doubt_everyone(clause, targets)
    times = 2 if clause.take("twice") else 3 if clause.take("thrice") else 1
    if times > 1:
        return Intent(c.Batch(f"{times} hits", (command,) * times))
    return Intent(command, details=_details(clause, command), click=clause.click)


def _doubt_everyone(clause: Clause, targets: c.Targets) -> None:
    """Said aloud, "everyone takes 5" is as often meant for the players alone."""
    for name in clause.terms if clause.has("takes") else ():
        typed = clause.text[name.start : name.end].lower()
        if typed in ("everyone", "everybody") and clause.as_said_to_players(name).who != targets:
            clause.either("The party, or the foes as well?", name, "party", "all")


def _are_several_hits(clause: Clause, amounts: list[tuple[Term, str]]) -> bool:
    """As in does 8 and 11 to the ogre."""
    aimed = clause.parties.actors and any(term.marker == "to" for term in clause.terms)
    if any(kind for _, kind in amounts) or not (clause.has("deals") or aimed):
        return False
    listed = all(clause.follows(t, "and", ",") and not t.sign for t, _ in amounts[1:])
    return bool(amounts[1:]) and listed


def _lessened(clause: Clause, targets: c.Targets) -> bool:
    """As in "resisted", or "halved by rage". Takes the words that say so."""
    effects = [e.name for who in targets[:1] for e in clause.table.creatures[who].effects]
    resisted = clause.has("resists") and not clause.has("legendary", "ongoing", "effect")
    by_rage = clause.has("half", "resists") and bool(clause.thing([*effects, "Rage"]))
    if resisted or by_rage:
        words = [term for term in clause.terms if term.sense in ("resists", "takes")]
        if [word.sense for word in words] == ["resists", "takes"]:
            clause.doubt = "Is that the damage before it is halved?"
        clause.allow("resists", "half", "by", "from", "for", "with", "it", "they")
    return resisted or by_rage


def _raging(clause: Clause) -> bool:
    """In "takes 14, but he is raging" the rage came first, whether or not it was typed."""
    word = next((t for t in clause.every("thing") if t.words in (("raging",), ("rage",))), None)
    if word is None or clause.follows(word, "amount"):
        return False
    clause.use(word)
    clause.allow("they", "it", "inside")
    return True


def _known(clause: Clause, targets: c.Targets, parts: tuple[Part, ...], defence: str) -> bool:
    """Whether Keystone will halve or double it anyway, so that that isn't done twice."""
    kinds, table = {"all", *(part.type for part in parts)}, clause.table
    lists = (getattr(defences(table.creatures[who], table.options), defence) for who in targets)
    known = {any(entry.type in kinds for entry in entries) for entries in lists}
    if len(known) > 1:
        raise Refused("That holds for only some of them. Type the plain damage.")
    return True in known


def _save_follows(clause: Clause) -> bool:
    """In "takes 9 and makes a Con save", the save has no say in the damage."""
    senses = [term.sense for term in clause.terms]
    first = senses.index("amount")
    last = senses.index("score") if "score" in senses else 0
    parted = not {"and", "makes", "roll"}.isdisjoint(senses[first:last])
    return parted and clause.has("takes") and not clause.has("half", "none", "on_save")


def _is_damage(clause: Clause) -> bool:
    """As against a figure that someone has, an attack, or a roll for its own sake."""
    plain = not clause.has("type", "damage", "takes", "loses", "deals", "hits", "critical")
    if not clause.has("takes", "loses", "deals") and _is_an_attack(clause):
        return False
    if called.rolls_first(clause):
        return False
    plain &= not _is_struck(clause)
    if plain and upkeep.out_of(clause.every("amount")[0]):
        return False
    if plain and clause.senses <= {"who", "amount", "fails", "passes"} and clause.has("fails"):
        return False  # It counts death saves.
    negative = clause.every("amount")[0].sign == "-"
    if plain and (clause.has("gives", "apply") or (clause.has("is", "has", "gets", "hp"))):
        return negative and not clause.has("is", "has")
    if plain and clause.has("score", "save", "saves"):
        return sum(not clause.follows(t, "dc") for t in clause.every("amount")) > (
            not clause.has("dc", "half", "none")
        )
    if not clause.has("who", "it", "they") and not any(clause.before):
        amounts = clause.every("amount")
        return bool(clause.context.selection) or any(t.number is not None for t in amounts)
    return True


def _is_struck(clause: Clause) -> bool:
    """As in "gets smacked for 17", by nobody that is named."""
    verbs = (term for term in clause.terms if term.sense in ("attacks", "shoots", "harms"))
    passive = any(clause.follows(verb, "is", "gets") for verb in verbs)
    return passive and clause.has("for") and not any(t.marker == "by" for t in clause.terms)


def _is_an_attack(clause: Clause) -> bool:
    """`borin 18 vs ogre` is a roll to hit, and `ogre is hit by borin` is his weapon's doing."""
    by = (
        clause.has("hits", "critical")
        and not clause.has("type")
        and any(not name.owns for name in clause.names("by"))
    )
    rolled = clause.opposed() and not clause.has("score", "dc")
    return (
        called.is_a_pair(clause)
        or (by and clause.has("for"))
        or (rolled and len(clause.every("amount")) > clause.has("damage", "type"))
    )


def _parties(clause: Clause) -> tuple[c.Targets, c.Targets]:
    verb = clause.first("deals", "gives", "hits", "damage", "harms")
    if graze := clause.verb("graze"):  # It is all that a miss does.
        verb = clause.verb("misses") or graze
        clause.allow("for")
    for kind in clause.every("type")[:1]:
        if clause.follows(kind, "throws", "uses") and len(clause.every("type")) > 1:
            clause.use(kind, clause.beside(kind, -1))  # Throws acid at it, 7 acid.
        elif kind.full.lower() == f"{kind.value}s" and clause.has("for"):  # Poisons her for 7.
            verb = verb or kind
            clause.allow("for")
    names = clause.names("", "to")
    lessens = clause.has("loses", "remove") and not names  # Subtract 5 from the ogre.
    attackers = () if lessens else clause.named("by", "from", role="actor")
    aimed = next((name for name in names if name.marker), None)
    subject = names[0] if names and not names[0].marker else None
    leads = bool(subject and verb and subject.start < verb.start)
    hit = bool(verb and verb.sense == "hits")
    if hit and verb:
        struck = bool(attackers) or clause.follows(verb, "is", "gets", "cause", "hazard")
        struck |= clause.has("by", "from")
        imperative = verb.full.lower() == "hit" and not leads
        if not struck and leads and _may_be_the_one_hit(clause, verb):
            clause.doubt = f"Is it {names[0].full} who is hit?"
        elif not (struck or imperative):
            clause.fail("Say who hits whom, as in borin hits ogre for 12.", verb)
    if subject and not attackers and not clause.has("takes", "loses", "half", "none"):
        object_follows = leads and len(names) > 1 and not clause.has("score", "dc")
        if aimed or object_follows or (leads and verb and verb.sense == "deals"):
            attackers = clause.named("", role="actor")
    elif subject and leads and verb and verb.sense == "deals":
        attackers = clause.named("", role="actor")
    if attackers and not clause.names("", "to") and clause.take("self"):
        clause.allow("to")
        targets = attackers
    else:
        if clause.has("it"):
            clause.allow("to")
        targets = saving.all_judged(clause) or clause.whom(*["from"] * lessens, needed=False)
        clause.allow(*["remove"] * (lessens and clause.has("hp")))
    for term in clause.every(*_VERBS, *["harms"] * clause.has("type", "for", "cause", "hazard")):
        clause.use(term, role="deed")
    clause.allow(*("attacks", "shoots", "for") * _is_struck(clause))
    lessens = any(clause.follows(term, "down") for term in clause.every("amount"))
    clause.allow(*["down"] * lessens, *["off", "knocks"] * (clause.has("off") and not leads))
    clause.allow(*["off"] * clause.has("takes", "loses"))
    clause.allow("hp", *["for"] * clause.has("hits", "damage", "critical", "harms", "hazard"))
    if clause.has("critical") and clause.has("for") and not clause.has("is", "gets", "takes"):
        clause.fail("Say who hits whom, as in borin crits ogre for 20.", clause.terms[0])
    clause.parties = Parties(attackers, targets)
    return attackers, targets


def _may_be_the_one_hit(clause: Clause, verb: Term) -> bool:
    """As in spider hit for 14, with nobody in sight for it to have hit."""
    aimed = clause.context.selection or clause.context.card or any(clause.before)
    alone = [term.sense for term in clause.terms[:4]] == ["who", "hits", "for", "amount"]
    return verb.full.lower() == "hit" and alone and len(clause.every("who")) == 1 and not aimed


def _unlabelled_dc(clause: Clause, score: Term, targets: c.Targets) -> int | None:
    near = clause.beside(score, 1, ("save",))
    if near is None or near.number is None or len(clause.every("amount")) < 2:
        return None
    if len(targets) == 1 and not clause.has("or", "on_save"):
        clause.fail(f"If that is the DC, type dc {near.full}.", near)
    clause.use(near)
    return near.number


def _with_save(clause: Clause, command: c.Damage, found: saving.Results, halves: bool) -> c.Damage:
    save, targets = command.save, command.targets
    assert save
    saved = tuple(who for who, made_it in found.saved.items() if made_it)
    unsaid = tuple(who for who in targets if who not in found.saved and who not in found.totals)
    command = replace(command, totals=found.totals)
    if save.dc is None:
        to_come = clause.has("on_save") or (clause.has("save") and clause.has("for", "or"))
        if found.totals or not (found.saved or (halves and not to_come)):
            clause.lacks("the DC, as in dc 15, or half and who saved")
        if not found.saved and len(targets) > 1:
            clause.click = _saved_click(clause, command, found)
            clause.lacks("who saved, or all")
        if found.saved and not saved and unsaid:
            clause.lacks("who saved")
        return replace(command, saved=saved if found.saved else targets)
    rolling = () if found.listed else unsaid
    if rolling and not save.ability:
        clause.lacks("the save’s ability, such as dex")
    command = replace(command, legendary=saving.legendary(clause, targets))
    return replace(command, saved=saved, rolling=rolling) if found.saved else command


def _details(clause: Clause, command: c.Damage) -> list[Detail]:
    context: Context = clause.context
    quirks = [context.quirks[who] for who in command.targets if who in context.quirks]
    open_ended = quirks and not (clause.has("other") or command.attack)
    details = []
    if open_ended and command.save is None and len(command.targets) == 1:
        answers = [
            Answer("melee", "A melee attack", replace(command, attack="melee")),
            Answer("ranged", "A ranged attack", replace(command, attack="ranged")),
            Answer("other", "Not an attack", command),
        ]
        details.append(Detail("How did the hit arrive?", answers))
    if open_ended and (save := command.save) and save.ability is None:
        answers = [
            Answer("dex", "A Dexterity save", replace(command, save=replace(save, ability="dex"))),
            Answer("str", "A Strength save", replace(command, save=replace(save, ability="str"))),
            Answer("other", "Any other ability", command),
        ]
        details.append(Detail("Which ability was the save?", answers, telling=answers[0]))
    if command.save and command.saved is None and not clause.has("magical", "nonmagical"):
        magical = replace(command, parts=blows.tagged(command.parts, "magical"))
        details += saving.magic_detail(context, command, magical)
    if not clause.has(*_MATERIALS) and any(quirk.exceptions for quirk in quirks):
        made_of = {tag: replace(command, parts=blows.tagged(command.parts, tag)) for tag in TAGS}
        answers = [Answer(tag, tag.capitalize(), each) for tag, each in made_of.items()]
        answers.append(Answer("nonmagical", "An ordinary weapon", command))
        everything = Answer("", "", replace(command, parts=blows.tagged(command.parts, *TAGS)))
        details.append(Detail("What dealt it?", answers, telling=everything))
    return details


def _saved_click(clause: Clause, command: c.Damage, found: saving.Results) -> Click | None:
    if found.saved and not found.listed:
        return None
    creatures, spelt = clause.table.creatures, clause.context.roster.spelt
    words = [term for term in clause.terms if term.sense in ("half", "none")]

    def write(creature: Creature) -> str | None:
        if creature.id not in command.targets:
            return None
        saved = [who for who in found.saved if who != creature.id]
        saved += [] if creature.id in found.saved else [creature.id]
        names = [spelt(creatures[who].name) for who in saved]
        added = [words[0].sense if words else "half", *names] if names else []
        return clause.rewritten([*words, *found.listed], " ".join(added))

    return Click("Click those who saved", write)


def fall(clause: Clause) -> Intent | None:
    if not clause.verb("falls", "drops"):
        return None
    feet = clause.figure("feet", "how far", -1)
    clause.allow("takes", "damage", "down", "for", "from", "falls", "hazard", "to", "off")
    targets, total = clause.whom(), clause.first("amount")
    amounts = (clause.parts_of(total),) if total else ()
    clause.use(total)
    clause.use(*(t for t in clause.every("type") if t.value == "bludgeoning"))
    return Intent(c.UseAbility(targets[:1], "Fall", targets, choice=(str(feet),), amounts=amounts))
