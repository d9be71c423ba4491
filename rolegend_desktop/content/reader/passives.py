"""What holds for a trait's bearer all the time. The sentences given are `cues.marked`."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rolegend_desktop.content.features import FEATURE_RULES, regeneration_rules
from rolegend_desktop.content.reader import bodies, times
from rolegend_desktop.content.reader.actions import read_lasting, read_when
from rolegend_desktop.content.reader.bodies import Passive
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.cues import ME, MY, TYPES, unmarked, wording
from rolegend_desktop.content.reader.damage import origin_mark
from rolegend_desktop.content.reader.edges import read_edges
from rolegend_desktop.content.reader.table import is_mechanical
from rolegend_desktop.content.reader.words import spelt
from rolegend_desktop.content.terms import types_in
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Regeneration

_REGAINS = wording(
    rf"{ME} regains? (?P<amount>\d{{1,6}}) hit points? at the (?:start|beginning) of "
    rf"(?:each of )?{MY} turns?(?: (?:if|as long as|while|provided) (?P<provided>.+))?"
)
_HAS_SOME = wording(rf"{ME} (?:has|have) at least (?:1|one) hit point(?: and |$)")
_NOT_IN = wording(r"(?:it )?(?:isn't|is not) in (?P<places>sunlight(?: or running water)?)")
_UNHURT_BY = wording(rf"(?:it )?has(?:n'?t| not) taken {TYPES} damage since its last turn")
_STOPPED = wording(
    rf"if {ME} takes? (?P<types>{TYPES}) damage(?P<other> or damage from holy water)?, "
    rf"this trait (?:doesn't|does not) function (?:at the start of|on|during) {MY} next turn"
)
_DIES_ONLY = wording(
    rf"{ME} (?:dies|is destroyed) only if {ME} starts {MY} turn with 0 hit points "
    r"and (?:doesn't|does not) regenerate"
)
_FORTITUDE = wording(
    rf"if damage reduces {ME} to 0 hit points, it (?:must make|makes) a constitution saving throw "
    r"(?:with a DC of|\(DC) 5 ?(?:\+|plus) ?the damage taken\)?,? unless the damage is "
    rf"(?P<types>{TYPES})(?: damage)? or from a critical hit"
    rf"\|on a success(?:ful save)?, {ME} drops to 1 hit point instead"
)
_EVASION = wording(
    rf"(?:if|when) {ME} is subjected to an effect that allows {ME} to make a dexterity saving "
    rf"throw to take only half damage, {ME} instead takes no damage if it succeeds on the "
    r"(?:save|saving throw),? and only half damage if it fails"
)
_NOT_WHEN_DOWN = wording(r"it can't use this trait if it has the incapacitated condition")
_MAGIC_RESISTANCE = wording(
    rf"{ME} ha(?:s|ve) advantage on saving throws against "
    r"(?:all other )?spells and (?:other )?magic(?:al)? effects"
)
_INCLUDED = wording(r"\((?:already )?included (?:in|below)[^()]*\)$")
_MAGIC_WEAPONS = wording(rf"{MY} (?:weapon )?attacks (?:are|count as) magical")
_RECKLESS = wording(
    rf"at the start of {MY} turn, {ME} can (?:choose to )?(?:gain|have) (?P<gain>advantage on .+?)"
    r"(?: it makes)? during that turn, but (?P<price>.+) until the start of its next turn"
)
_MOST_TOGETHER = 6  # Sentences that one of `bodies` may take.
_BODILY = wording(r"^SELF has \w+ \w+s$|nonmagical weapon|only half the damage dealt")
_NOTICES = wording(r"\b(?:notice|discern|spot|tell|recognize|realize)s?\b")
_SEES = d.Describe("isn’t fooled")
ORIGIN = wording(rf"one of the following damage types \([GD]M.s choice\): (?P<types>{TYPES})")
_MAGICAL = (p.Tagged(("magical",)),)
_PLAIN: tuple[tuple[re.Pattern[str], d.EffectRules], ...] = (
    (
        wording(r"SELF (?:is invisible|has the invisible condition)"),
        d.EffectRules(conditions=("invisible",)),
    ),
    (
        wording(rf"{ME} can't (?:re)?gain hit points or (?:gain )?temporary hit points"),
        d.EffectRules(modifiers=(m.Grant("no_healing"), m.Grant("no_temp_hp"))),
    ),
    (
        wording(rf"{ME} can take (?:one|a) reaction on (?:every|each) turn (?:of|in|in a) combat"),
        d.EffectRules(modifiers=(m.Grant("reaction_every_turn"),)),
    ),
    (
        wording(
            rf"{ME} automatically succeeds on saving throws against spells and other magical "
            r"effects, and the attack rolls of spells automatically miss it"
        ),
        d.EffectRules(
            modifiers=(
                m.Automatic(("save",), True, when=_MAGICAL),
                m.Automatic(("attacked",), False, when=(p.Tagged(("spell",)),)),
            )
        ),
    ),
    (
        wording(
            rf"{ME} ignores difficult terrain, and magical effects can't reduce its speed or "
            r"cause it to be restrained"
        ),
        d.EffectRules(modifiers=(m.ImmuneTo(("restrained",), when=_MAGICAL),)),
    ),
)


def read(sentences: Sequence[str], context: Context) -> Passive | None:
    """From the first of these sentences on."""
    return next(filter(None, (each(sentences, context) for each in _READERS)), None)


def _regeneration(sentences: Sequence[str], context: Context) -> Passive | None:
    if not (regains := _REGAINS.fullmatch(sentences[0])):
        return None
    provided = _HAS_SOME.sub("", regains["provided"] or "")
    when: p.When | None = ()
    unhurt = _UNHURT_BY.fullmatch(provided)
    if places := _NOT_IN.fullmatch(provided):
        facts = ("sunlight", "In running water")[: 1 + ("water" in places["places"])]
        when = (p.Not(tuple(map(p.Fact, facts))),)
    elif provided and not unhurt:
        when = read_when(unmarked(re.sub("^it ", "SELF ", provided), context), context)
    rest = list(sentences[1:])
    stopped = rest and _STOPPED.fullmatch(rest[0])
    from_zero = bool(rest[bool(stopped) :] and _DIES_ONLY.fullmatch(rest[bool(stopped)]))
    if when is None:
        return None
    types = types_in(f"{stopped['types'] if stopped else ''} {unhurt[0] if unhurt else ''}")
    line = Regeneration(int(regains["amount"]), types, from_zero)
    taken = 1 + bool(stopped) + from_zero
    # Where a further sentence may stop it, the DM is asked each time.
    asks = any("this trait" in each.lower() for each in sentences[taken:])
    return Passive(regeneration_rules(line, asks, when), taken)


def _fortitude(sentences: Sequence[str], _: Context) -> Passive | None:
    if not (found := _FORTITUDE.fullmatch("|".join(sentences[:2]))):
        return None
    rules = FEATURE_RULES["undead_fortitude"]
    when = (p.Not((p.Tagged((*types_in(found["types"]), "critical")),)),)
    trigger = d.Trigger("about_to_drop", rules.triggers[0].steps, when)
    return Passive(d.EffectRules(triggers=(trigger,), rule=rules.rule), 2)


def _published(sentences: Sequence[str], _: Context) -> Passive | None:
    if _EVASION.fullmatch(sentences[0]):
        limited = len(sentences) > 1 and bool(_NOT_WHEN_DOWN.fullmatch(sentences[1]))
        return Passive(FEATURE_RULES["evasion"], 1 + limited)
    if _MAGIC_RESISTANCE.fullmatch(sentences[0]):
        return Passive(FEATURE_RULES["magic_resistance"])
    return next((Passive(rules) for words, rules in _PLAIN if words.fullmatch(sentences[0])), None)


def _weapons(sentences: Sequence[str], _: Context) -> Passive | None:
    magical = _MAGIC_WEAPONS.match(sentences[0])
    if _INCLUDED.search(sentences[0]) or (magical and magical.end() == len(sentences[0])):
        return Passive(d.EffectRules(modifiers=(m.Grant("magical_attacks"),) if magical else ()))
    return None


def _reckless(sentences: Sequence[str], context: Context) -> Passive | None:
    if not (found := _RECKLESS.fullmatch(sentences[0])):
        return None
    gain = _lasting([f"SELF has {found['gain']}"], context)
    price = _lasting([re.sub(r"\bit\b", "SELF", found["price"])], context)
    if not (gain and price):
        return None
    steps = (
        d.Apply(context.entry, gain.rules, until="this_turn_ends"),
        d.Apply(f"{context.entry}: exposed", price.rules, until="target_starts"),
    )
    ability = d.Ability(context.entry, "free", (d.On("self", steps),), on="turn_starts")
    return Passive(d.EffectRules(), abilities=(ability,))


def _lasting(sentences: Sequence[str], context: Context) -> Passive | None:
    sentence = f"{unmarked(re.sub('^It ', 'SELF ', sentences[0]), context)}."
    if rules := read_edges(sentence, context):
        return Passive(rules)
    # To `read_lasting`, "it and its allies" is only the creature itself.
    modifiers = None if "allies" in sentence else read_lasting(sentence, context)
    return Passive(d.EffectRules(modifiers=modifiers)) if modifiers else None


def _spelt(sentences: Sequence[str], context: Context) -> list[str]:
    return [spelt(unmarked(each, context), context) for each in sentences[:_MOST_TOGETHER]]


def _of_its_body(sentences: Sequence[str], context: Context) -> Passive | None:
    if not _BODILY.search(sentences[0]):
        return None
    said = _spelt(sentences, context)
    found = bodies.regrowing(said) if len(said) == len(sentences) else None
    if found and (between := sentences[1:-4]):
        # "While it has more than one head, it has Advantage on…"
        several = re.match(r"while it has more than one \w+, ", between[0], re.IGNORECASE)
        edge = several and _lasting([between[0][several.end() :]], context)
        if not edge or between[1:]:
            return None
        more = p.Left(found.counters[0].name, 2)
        modifiers = tuple(replace(one, when=(*one.when, more)) for one in edge.rules.modifiers)
        return found._replace(rules=replace(found.rules, modifiers=modifiers))
    return found or bodies.corroding(said) or bodies.sharing(said)


def _seen_through(sentences: Sequence[str], context: Context) -> Passive | None:
    """A check to notice something is rolled for whoever the DM names."""
    if "DC" not in sentences[0] or not _NOTICES.search(sentences[0]):
        return None
    words = _spelt(sentences[:1], context)[0]
    check = re.search(rf"(?:successful|succeeds? on an?) {times.CHECK} ", words)
    if not check or is_mechanical(words.replace(check[0], "")):
        return None
    step = d.Check(times.skills(check["skills"]), int(check["dc"]), success=(_SEES,))
    return Passive(
        d.EffectRules(), abilities=(d.Ability(context.entry, "trait", (step,), area=True),)
    )


def _origin(sentences: Sequence[str], context: Context) -> Passive | None:
    """The DM settles on a damage type, which other entries then deal."""
    if not context.origin or not (found := ORIGIN.search(" ".join(sentences[:2]))):
        return None
    trait, kinds = context.origin
    marks = tuple(origin_mark(trait, kind) for kind in kinds)
    options = zip(kinds, ((d.End(marks), d.Apply(mark)) for mark in marks), strict=True)
    steps = (d.On("self", (d.Choose(tuple(options), required=True),)),)
    taken = 1 + (found.end() > len(sentences[0]))
    return Passive(d.EffectRules(), taken, (d.Ability(trait, "trait", steps),))


_READERS: tuple[Callable[[Sequence[str], Context], Passive | None], ...] = (
    _regeneration,
    _fortitude,
    _published,
    _weapons,
    _reckless,
    _of_its_body,
    _seen_through,
    _origin,
    _lasting,
)
