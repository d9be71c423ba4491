"""A turn that a player shapes on their phone, against the table as they know it."""

from rolegend_desktop.campaign.held import HeldDice
from rolegend_desktop.campaign.turn.cards import STAND_UP, Card, Hand
from rolegend_desktop.campaign.turn.draft import Call, Draft, Needed
from rolegend_desktop.campaign.turn.results import Row, called_rows, number_row
from rolegend_desktop.campaign.turn.switches import Switch, switches
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.errors import Refused, UserError
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.players import messages as m
from rolegend_desktop.players.known import known_table
from rolegend_desktop.players.sight import Sight
from rolegend_desktop.wording.gists import dotted
from rolegend_desktop.wording.icons import glyph
from rolegend_desktop.wording.phrases import listed
from rolegend_desktop.wording.spans import plain

_THE_DMS = ("cover", "band")
_MOST_IN_AN_AREA = 64


class Shaping:
    """Raises `UserError`, in words for the player, if the plan names what isn't there."""

    def __init__(self, sight: Sight, who: CreatureId, plan: m.Plan) -> None:
        self._sight, self._plan, self._who = sight, plan, who
        self._table = known_table(sight)
        self._hand = hand = Hand(self._table, who)
        self._why_not = ""
        card = hand.find(plan.card, plan.again) if plan.card else hand.usual
        if plan.card and not card:
            raise UserError("You don’t have that any more. Choose again.")
        self.draft = card and Draft(card, (who,), HeldDice(RandomDice(0)), by_totals=True)
        self._switches: list[Switch] = []
        self._rows: list[Row] = []
        if self.draft:
            self._shape(self.draft)

    def _shape(self, draft: Draft) -> None:
        real = {public: who for who, public in self._sight.ids.items()}
        aims = self._aims(draft.card)
        targets = tuple(real.get(public, "") for public in self._plan.targets)
        if not set(targets) <= set(aims):
            self._why_not = "A target is no longer there."
        draft.aim_at(tuple(who for who in targets if who in aims))
        if (number := self._plan.totals.get(_key(Call("number")))) is not None:
            draft.call(Call("number"), number)
        picks = dict(self._plan.picks)
        needs = self._try(draft)
        for _ in range(2 * len(picks)):
            if not (switch := next((s for s in self._switches if s.name in picks), None)):
                break
            _press(switch, picks)
            needs = self._try(draft)
        self._rows = [*[number_row()] * draft.card.takes_number, *called_rows(draft, needs, None)]
        for row in self._rows:
            if row.box:
                draft.call(row.box, self._plan.totals.get(_key(row.box)))

    def _try(self, draft: Draft) -> list[Needed]:
        needs: list[Needed] = []
        outcomes: list[Outcome] = []
        counted = Call("number") in draft.calls or not draft.card.takes_number
        if counted and (draft.targets or draft.card.works_alone):
            try:
                needs, outcome = draft.needs(self._table)
                outcomes.append(outcome)
            except Refused:
                pass  # The stand-in may be to blame. The DM's card will say, if it is not.
        found = switches(self._hand, draft, outcomes, may_roll=True)
        self._switches = [switch for switch in found if switch.name not in _THE_DMS]
        return needs

    def _aims(self, card: Card) -> list[CreatureId]:
        if card.aim == "self":
            return []
        everyone = list(self._table.creatures.values())
        foes = [c.id for c in everyone if not c.in_party and c.hp]
        party = [c for c in everyone if c.in_party]
        if card.aim != "foes":
            return [*(c.id for c in party), *foes]
        spared = None if card.area and card.is_spell else self._who
        return [*foes, *(c.id for c in party if not c.dead and c.id != spared)]

    def _catches(self, card: Card) -> bool:
        """Hold Person and Bless take several targets too, but they are picked."""
        return card.area and card.aim == "foes" and "aimed" not in self._hand.spell_tags(card)

    def _is_needed(self, box: Call) -> bool:
        unrollable = self.draft is not None and not self.draft.card.has_figures
        return box.what == "number" or (unrollable and box.what == "to_hit")

    @property
    def lacks(self) -> str:
        draft = self.draft
        if draft is None:
            return "Choose what to do."
        if self._why_not:
            return self._why_not
        if not (draft.targets or (draft.card.works_alone and draft.card.aim != "allies")):
            return "Choose who is in it." if self._catches(draft.card) else "Choose a target."
        if any(total < 0 for box, total in draft.calls.items() if box.what in ("amount", "number")):
            return "An amount can’t be less than 0."
        boxes = (row for row in self._rows if row.box and row.box not in draft.calls)
        blank = (plain(row.title) for row in boxes if row.box and self._is_needed(row.box))
        return next((f"Fill in “{title}”." for title in blank), "")

    @property
    def unplaced(self) -> bool:
        """Whether a total was sent that has no box."""
        return bool(self._plan.totals.keys() - {_key(row.box) for row in self._rows if row.box})

    @property
    def title(self) -> str:
        assert self.draft
        names = [self._table.creatures[who].name for who in dict.fromkeys(self.draft.targets)]
        return self.draft.card.name + (f" on {listed(names, 3)}" if names else "")

    @property
    def called(self) -> str:
        """As in "To hit 21 · Damage 11 · Divine Smite"."""
        assert self.draft
        calls = self.draft.calls
        totals = {_title(row): calls[row.box] for row in self._rows if row.box in calls}
        pieces = (piece for s in self._switches if s.on for piece in s.label.split(" · "))
        chosen = (piece for piece in pieces if piece not in totals)
        return dotted((*(f"{title} {total}" for title, total in totals.items()), *chosen))

    def form(self) -> m.Form:
        hand, draft = self._hand, self.draft
        card = draft.card if draft else None
        cards = [*filter(None, [hand.find(STAND_UP)] * hand.can_stand_up), *hand.cards]
        aims, creatures = self._aims(card) if card else [], self._table.creatures
        likely = sum(creatures[who].in_party == creatures[aims[0]].in_party for who in aims)
        return m.Form(
            tuple(map(_card, cards)),
            tuple(hand.spells()) if hand.casts else (),
            tuple(hand.others),
            card and _card(card),
            tuple(self._sight.ids[who] for who in aims),
            None if not likely or (card and (card.area or card.aim == "anyone")) else likely,
            _MOST_IN_AN_AREA if card and card.area else card.strikes if card else 0,
            bool(card and card.strikes > 1 and not card.area),
            tuple(
                m.Switch(s.name, s.label, s.on, tuple((o.label, o.on) for o in s.options))
                for s in self._switches
            ),
            tuple(
                m.Box(_key(row.box), _title(row), _hint(row), self._is_needed(row.box))
                for row in self._rows
                if row.box
            ),
            self.lacks,
            hand.own_spells,
            bool(card and self._catches(card)),
        )


def _press(switch: Switch, picks: dict[str, str]) -> None:
    """One that is off may have to be turned on before it has options, as a smite's slot does."""
    wanted = picks.pop(switch.name)
    if switch.flip and not switch.on:
        switch.flip()
        picks.update({switch.name: wanted} if wanted else {})
    for option in switch.options:
        if option.label == wanted:
            option.choose()


def _card(card: Card) -> m.Card:
    caption = card.why_not or card.caption
    return m.Card(card.name, glyph(card.icon), caption, card.again, bool(card.why_not))


def _key(box: Call) -> str:
    """A check's box is named by a real id, which stays behind."""
    return f"{box.what} {box.roll} {box.of * (box.what == 'amount')}".strip()


def _title(row: Row) -> str:
    title = plain(row.title)
    return f"And {plain(row.detail)}" if title == "and" else title


def _hint(row: Row) -> str:
    """The detail of a roll to hit is the stand-in's AC, which means nothing."""
    if row.box is not None and row.box.what == "amount":
        return f"{row.hint} {plain(row.detail)}".strip()
    return row.to_roll or row.hint
