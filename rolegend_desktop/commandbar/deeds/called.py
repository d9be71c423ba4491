"""A player's own dice: what hit, and for how much."""

from itertools import pairwise, takewhile
from math import inf

from msgspec.structs import replace

from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.deeds import blows
from rolegend_desktop.commandbar.terms import Term, Unreadable
from rolegend_desktop.keystone import armour_class
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import UseAbility

LOWEST_TO_HIT = 10  # Nobody calls damage after a lower total.
_USUAL_BONUS = 2  # A larger one may be meant as the whole bonus.
_LINKS = ("for", "deals", "damage", "from", "of", "colon", "type")


def is_a_pair(clause: Clause) -> bool:
    """On a hero's turn, two numbers and no more are to hit and damage."""
    acting, terms = clause.table.acting, clause.terms
    numbers = len(terms) == 2 and all(t.number is not None and not t.sign for t in terms)
    return numbers and bool(acting and acting.in_party) and not any(clause.before)


def rolls_first(clause: Clause) -> bool:
    """As in will got a 24, does 10 to the troll."""
    amounts = [term for term in clause.terms if term.sense == "amount"]
    if len(amounts) != 2 or clause.has("score", "skill", "save", "saves", "dc", "heal", "takes"):
        return False
    rolled = clause.follows(amounts[0], "gets", "roll", "rolled") and amounts[0].number is not None
    return rolled and not _is_damage(clause, amounts[0]) and _is_damage(clause, amounts[1])


def _is_damage(clause: Clause, term: Term) -> bool:
    place = clause.terms.index(term)
    after = clause.terms[place + 1].sense if place + 1 < len(clause.terms) else ""
    if after in ("type", "points") or clause.follows(term, "for", "deals", "takes", "damage"):
        return True
    labels_the_next = place + 2 < len(clause.terms) and clause.terms[place + 2].sense == "amount"
    return after == "damage" and not labels_the_next


def one_off_bonus(clause: Clause) -> Term | None:
    """As in +2 to hit, or with +1d4. With damage dice after it, it is an attack's whole bonus."""
    amounts = clause.every("amount")
    if not (amounts and amounts[0].sign) or any(term.number is None for term in amounts[1:]):
        return None
    near = {t.sense for step in (-1, 1) if (t := clause.beside(amounts[0], step))}
    labelled = not near.isdisjoint(("tohit", "bonus"))
    unlabelled = amounts[0].sign == "+" or clause.follows(amounts[0], "with", "at")
    harms = not near.isdisjoint(("damage", "type", "hp")) or clause.has("hits", "critical")
    return amounts[0] if not amounts[1:] and (labelled or unlabelled) and not harms else None


def _with_bonus(clause: Clause, use: UseAbility, bonus: Term) -> UseAbility:
    clause.use(bonus)
    clause.allow("tohit", "bonus", "at", "to")
    lines = clause.table.creatures[use.actors[0]].attacks
    own = {line.bonus for line in lines if use.ability in (line.name, "Multiattack")}
    if bonus.signed in own and not clause.has("bonus"):
        return use  # It is the one on the sheet.
    large = (bonus.signed or 0) > _USUAL_BONUS and not clause.has("bonus")
    if large or not clause.has("tohit", "bonus", "with", "at"):
        clause.doubt = f"Is {bonus.full} added to its own bonus to hit?"
    return replace(use, attack_bonus="-" * (bonus.sign == "-") + bonus.value)


def attack_rolls(clause: Clause, use: UseAbility, bare_is_to_hit: bool = False) -> UseAbility:
    """Fills in `to_hit`, `naturals` and `amounts`, one entry for each attack."""
    if bonus := one_off_bonus(clause):
        use = _with_bonus(clause, use, bonus)
    _add_up_the_roll(clause)
    die = next((term for term in clause.every("amount") if term.value.lower() == "d20"), None)
    face = clause.beside_number(die, 1) if die else None
    clause.use(die if face else None, face)
    natural = face.number if face else clause.figure("natural", "the face of the d20", 1, -1)
    totals = []
    while word := clause.first("tohit"):
        term = clause.beside_number(word, -1, 1) or clause.lacks("the total to hit")
        term = clause.beside_number(word, 1) or term if _is_damage(clause, term) else term
        if term.sign == "+":
            clause.fail("Type the total to hit, or a bonus and dice, as in +4 1d6+2.", term)
        clause.use(word, term)
        totals += [each.signed or 0 for each in _listed_with(clause, term)]
    totals = totals or _each_for_its_damage(clause) or _before_their_damage(clause)
    # As in `hit 19 dmg 11` and `19 hit 11 dmg`.
    word, damage = clause.first("hits"), clause.first("damage")
    labels = word and word.full.lower() == "hit"
    rolled_to_hit = clause.beside_number(word, -1, 1) if word and labels else None
    if rolled_to_hit and damage and len(clause.every("amount")) == 2 and not totals:
        totals.append(rolled_to_hit.number or 0)
        clause.use(word, rolled_to_hit)
    verdict = clause.one_of("hits", "misses")
    critical = bool(clause.take("critical"))
    bare = [t for t in clause.every("amount") if t.number is not None and not _is_damage(clause, t)]
    first = clause.first("amount")
    if (
        first
        and clause.follows(first, "deals", "for")
        and all(clause.follows(t, ",", "and") for t in bare)
    ):
        bare = []  # They do 7, 5 and 9.
    if not (totals or verdict or critical) and _each_after_its_target(clause, bare):
        if max(term.number or 0 for term in bare) >= LOWEST_TO_HIT:
            clause.doubt = "Are those the damage?"
        bare = []
    if not (totals or verdict or critical) and _is_a_list(clause, bare):
        totals = _as_totals(clause, bare)
    if bare and not totals and natural is None and not bare[0].sign:
        rolled = clause.follows(bare[0], "roll", "rolled", "with", "gets", "attacks")
        others = [term for term in clause.every("amount") if term is not bare[0]]
        pair = bool(others) and others[0].start > bare[0].start
        said = next((t for t in clause.terms if t.sense in ("hits", "misses", "critical")), None)
        settled = said and said.start < bare[0].start and said.sense != "misses"
        settled = settled and not (
            pair
            and clause.follows(others[0], "for")
            and len(others) == 1
            and not clause.has("thing", "critical")
        )
        if (
            bare_is_to_hit
            or (rolled and not clause.follows(bare[0], "attacks"))
            or ((pair or verdict == "misses") and not settled)
        ):
            clause.use(bare[0])
            totals += [each.signed or 0 for each in _listed_with(clause, bare[0])]
            if len(bare) > 1 and bare[1] in clause.free and clause.follows(bare[1], "and"):
                clause.allow("amount")
                _ask_about_two(clause, *bare[:2])
            if len(bare) > 1 and totals[0] < LOWEST_TO_HIT and not (rolled or verdict):
                clause.doubt = f"Is {bare[0].full} the roll to hit?"
                if clause.terms[-2:] == bare or clause.terms[-3::2] == bare:
                    clause.allow("amount")
                    _ask_about_two(clause, *bare[:2])
        elif not (verdict or critical):
            clause.allow("with", "on")
            clause.either("What is that number?", bare[0], *_meanings(bare[0].full))
    clause.allow("roll", "rolled", "with", *["on"] * bool(totals or natural))
    amounts = hits_of(clause)
    if verdict == "misses" and amounts:
        raise Unreadable("A miss deals no damage. Type that apart.", clause.start, clause.end)
    if natural is not None and natural == 20:
        totals, critical = [], False
    elif critical:
        totals, natural = [], None
    count = max(len(amounts), len(totals), 1)
    to_hit: tuple[int | str | None, ...] = tuple(totals)
    if not totals and natural is None and (verdict or critical or amounts):
        # Nobody rolls damage for a miss.
        to_hit = ("miss" if verdict == "misses" else "critical" if critical else "hit",) * count
    elif len(totals) == 1 and verdict:
        to_hit = ("miss" if verdict == "misses" else totals[0],)
    dealt: list[tuple[Part, ...] | None] = [*amounts]
    if 0 < len(amounts) < len(totals) and len(set(use.targets)) == 1:
        # Damage is called only for those that hit.
        ac = armour_class(clause.table.creatures[use.targets[0]]) + use.ac_bonus
        if sum(total >= ac for total in totals) != len(amounts):
            clause.lacks(f"the damage of each total that hits AC {ac}")
        dealt = [amounts.pop(0) if total >= ac else None for total in totals]
    elif len(amounts) > 1 and len(to_hit) != len(amounts):
        clause.lacks("a total to hit for each")
    naturals = () if natural is None or totals else (natural,)
    return replace(use, to_hit=to_hit, naturals=naturals, amounts=tuple(dealt))


def _add_up_the_roll(clause: Clause) -> None:
    """A roll to hit may be called with its parts: 13+3 to hit."""
    first, *later = clause.every("amount") or (None,)
    if first is None or first.number is not None or first.sign or _is_damage(clause, first):
        return
    after = clause.beside(first, 1)
    told = (after and after.sense == "tohit") or (later and _is_damage(clause, later[-1]))
    if told and (total := clause.part(first).amount) is not None:
        clause.swap(first, first._replace(number=total))


def _ask_about_two(clause: Clause, first: Term, second: Term) -> None:
    both = first._replace(end=second.end)
    wordings = (
        *_meanings(clause.text[both.start : both.end]),
        f"{first.full} to hit for {second.full}",
    )
    clause.either("What are those numbers?", both, *wordings)


def _each_after_its_target(clause: Clause, bare: list[Term]) -> bool:
    names = sum(role == "target" for role in clause.roles.values())
    after = all(clause.follows(term, "who") and not term.sign for term in bare)
    return after and 1 < names == len(bare) == len(clause.every("amount")) and not clause.opposed()


def _is_a_list(clause: Clause, bare: list[Term]) -> bool:
    """Two numbers may be a total and its damage, but three in a row are all of one kind."""
    joined = all(clause.follows(term, ",", "and") and not term.sign for term in bare[1:])
    return len(bare) > 2 and joined and bare == clause.every("amount")


def _as_totals(clause: Clause, listed: list[Term]) -> list[int]:
    clause.use(*listed)
    if not (clause.opposed() or clause.follows(listed[0], "roll", "rolled")):
        whole = listed[0]._replace(end=listed[-1].end)
        typed = clause.text[whole.start : whole.end]
        clause.either("What are those numbers?", whole, *_meanings(typed))
    return [term.number or 0 for term in listed]


def _each_for_its_damage(clause: Clause) -> list[int]:
    """The totals to hit of `19 for 11 and 14 for 9`."""
    amounts = clause.every("amount")
    totals, damage = amounts[::2], amounts[1::2]
    paired = 1 < len(totals) == len(damage) and all(clause.follows(t, "for") for t in damage)
    if not paired or any(t.number is None or clause.follows(t, "for") for t in totals):
        return []
    clause.use(*totals)
    return [term.number or 0 for term in totals]


def _before_their_damage(clause: Clause) -> list[int]:
    """The totals to hit of `21 and 16, for 7 and 11`."""
    amounts = clause.every("amount")
    totals = list(takewhile(lambda term: not _is_damage(clause, term), amounts))
    if clause.has("hits", "critical") or not 1 < len(totals) < len(amounts):
        return []
    listed = all(clause.follows(term, "and") for term in totals[1:])
    bare = all(term.number and not term.sign for term in totals)
    if not (listed and bare) or clause.follows(amounts[len(totals)], "and"):
        return []
    clause.use(*totals)
    return [term.number or 0 for term in totals]


def _listed_with(clause: Clause, total: Term) -> list[Term]:
    """It, and the other bare numbers in a list such as 17 and 23."""
    found = [total]
    for step, end in ((-1, 0), (1, -1)):
        while (near := clause.beside(found[end], step, ("and", ","))) and near.number is not None:
            joined = clause.follows(found[end] if step < 0 else near, "and")
            in_a_list = joined or (step < 0 and not clause.has("hits", "critical"))
            if not in_a_list or near.sign or _is_damage(clause, near):
                break
            rolled = clause.follows(total, "roll", "rolled", "tohit", "with") or clause.opposed()
            if step > 0 and not rolled:
                break
            clause.use(near)
            found.insert(len(found) * (step > 0), near)
    return found


def _meanings(number: str) -> tuple[str, ...]:
    return f"{number} to hit", f"for {number}"


def hits_of(clause: Clause, heals: bool = False) -> list[tuple[Part, ...]]:
    """`for 8 and 11` is two hits; `for 8 and 3 fire` and `for 8 + 3 fire` are one."""
    typed = [
        _with_an_extra(clause, *pair, n > 0) for n, pair in enumerate(blows.typed_amounts(clause))
    ]
    amounts = [each for pair in typed for each in split(*pair)]
    if not amounts:
        return []
    first = amounts[0][0]
    if first.sign and not (heals and first.sign == "+"):
        clause.fail("Type the total with no sign.", first)
    if "/" in first.value and not first.value.replace(" ", "").endswith("/2"):
        clause.fail("Say which is which, as in 17 to hit for 9.", first)
    clause.allow("for", "deals", "hp", "rolled")
    names = sum(role == "target" for role in clause.roles.values())
    if 1 < names == len(amounts) and all(t in clause.terms for t, _ in amounts):
        spans = [term.start for term in clause.terms if clause.roles.get(term) == "target"]
        if all(
            a < t.start < b for (t, _), (a, b) in zip(amounts, pairwise([*spans, inf]), strict=True)
        ):
            return [blows.blow(clause, [each]) for each in amounts]  # Each after its own target.
    apart = all(term in clause.terms and clause.follows(term, "for") for term, _ in amounts)
    if apart and len(amounts) > 1 and not clause.extras:
        return [blows.blow(clause, [each]) for each in amounts]
    if 1 < len(amounts) == sum(term.sense == "tohit" for term in clause.terms):
        return [blows.blow(clause, [each]) for each in amounts]
    joints = "and", ",", *["amount"] * (len(amounts) > 2)
    listed = all(clause.follows(t, *joints) for t, _ in amounts[1:] if t in clause.terms)
    if len(amounts) > 1 and listed and not any(kind or term.sign for term, kind in amounts):
        return [blows.blow(clause, [each]) for each in amounts]
    return [blows.blow(clause, amounts)]


def _with_an_extra(clause: Clause, term: Term, kind: str, later: bool) -> tuple[Term, str]:
    """In `for 9 + 14 smite` and `for 9, smite for 14`, the 14 is radiant, and of the same blow."""
    place = clause.terms.index(term)
    sides = (reversed(clause.terms[:place]) if later else (), clause.terms[place + 1 :])
    near = [next((t for t in side if t.sense not in _LINKS), None) for side in sides]
    extra = next((clause.extras[t] for t in near if t in clause.extras and t), None)
    if extra is None or not (later or "+" in term.value):
        return term, kind
    return term._replace(sign="+" * later), kind or extra


def split(term: Term, kind: str) -> list[tuple[Term, str]]:
    """In `10 + 12 radiant` the 10 is the weapon's own. In `2d6+3 fire` the 3 is no part apart."""
    first, plus, last = (text.strip() for text in term.value.rpartition("+"))
    apart = "d" in last.lower() or "d" not in first.lower()
    if not (kind and plus and apart) or "(" in term.value:
        return [(term, kind)]
    return [(term._replace(value=first), ""), (term._replace(value=last, sign=""), kind)]
