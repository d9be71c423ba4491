"""One creature's time on the Stage: which card is chosen, and all that was rolled or called."""

from rolegend_desktop.campaign.held import HeldDice
from rolegend_desktop.campaign.turn.cards import Card, Hand
from rolegend_desktop.campaign.turn.draft import Draft
from rolegend_desktop.campaign.turn.proposed import Proposed
from rolegend_desktop.campaign.turn.switches import switches
from rolegend_desktop.campaign.turn.trial import Trial, try_out
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.keystone import can_act
from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId


class Sitting:
    """`facts` is shared with the creature's side, so that each keeps its last answer."""

    def __init__(
        self,
        table: Table,
        who: CreatureId,
        dice: RandomDice,
        facts: set[str],
        offer: Offer | None = None,
    ) -> None:
        self.who, self.offer, self.table = who, offer, table
        self.round = table.combat.round if table.combat else 0
        self.hand = Hand(table, who, offer)
        self._used: list[tuple[Table, Draft]] = []  # Each with the table that it was used on.
        self.chosen = False  # The DM picked the card, as against its being the usual one.
        self.alone = False  # It is to be used with no target.
        self.draft: Draft | None = None
        self._proposed: Proposed | None = None
        self._source, self._dice, self._facts = dice, HeldDice(dice), facts
        self._drafts: dict[tuple[str, bool], Draft] = {}
        self.go_back()

    @property
    def attacks_made(self) -> int:
        return sum(draft.card.is_weapon for _, draft in self._used)

    @property
    def has_acted(self) -> bool:
        """Its action is spent. Nothing holds it to that, since the DM may know better."""
        others = (draft.card for _, draft in self._used if not draft.card.is_weapon)
        swung = self.attacks_made >= self.hand.creature.attacks_per_action
        return swung or any(card.ability.timing == "action" for card in others)

    @property
    def is_over(self) -> bool:
        """It is this creature's turn, and it has acted or can't."""
        acting, begun = self.table.acting, self.aimed or self.chosen or self.offer
        if begun or not (acting and acting.id == self.who):
            return False
        return self.has_acted or not can_act(acting)

    @property
    def to_read(self) -> str:
        """The card whose text the DM will want. A stat block has all but its spells' in view."""
        card = self.draft.card if self.draft and self.chosen else None
        return card.name if card and (card.is_spell or not self.hand.creature.block) else ""

    @property
    def next_up(self) -> Creature | None:
        """After it and those who acted with it."""
        order, creatures = self.table.order, self.table.creatures
        acted = {self.who, *(who for _, draft in self._used for who in draft.actors)}
        place = order.index(self.who)
        later = (creatures[who] for who in (*order[place:], *order[:place]) if who not in acted)
        return next((each for each in later if not each.dead), None)

    def follow(self, table: Table, keep_aim: bool = False) -> None:
        """`keep_aim` is for a change that wasn't the DM's."""
        if table is self.table:
            return
        if self._used and self._used[-1][0] == table:  # It was undone.
            self._used.pop()
        self.table, self.hand = table, Hand(table, self.who, self.offer)
        card = self.draft and self.hand.find(*self.draft.card.key)
        if card and self.draft and (self.chosen or self.draft.calls or (keep_aim and self.aimed)):
            self._take(card)
            self.draft.targets = tuple(who for who in self.draft.targets if who in table.creatures)
        else:
            self.go_back()

    def go_back(self) -> None:
        """To the usual card, aimed at nobody."""
        self.chosen, self.alone, self.draft, self._proposed = False, False, None, None
        if usual := self.hand.usual:
            self._take(usual).targets = ()
            self.chosen = bool(self.offer and self.offer.ability)

    def choose(self, card: Card) -> None:
        self.chosen, self.alone = True, False
        self._take(card)

    @property
    def proposed(self) -> Proposed | None:
        """The player's proposal, if that is the draft in hand."""
        return self._proposed if self._proposed and self._proposed.draft is self.draft else None

    def drop_if_withdrawn(self) -> bool:
        if withdrawn := self.proposed is not None and self.proposed.state != "waiting":
            self.go_back()
        return withdrawn

    def take_up(self, proposed: Proposed) -> None:
        """The DM's own draft of the same card is kept beside it."""
        self._proposed, draft = proposed, proposed.draft
        draft.dice, draft.card = self._dice, self.hand.find(*draft.card.key) or draft.card
        self.draft, self.chosen, self.alone = draft, True, not draft.targets
        draft.targets = tuple(who for who in draft.targets if who in self.table.creatures)

    def _take(self, card: Card) -> Draft:
        if self.proposed and self.proposed.draft.card.key == card.key:
            self.proposed.draft.card = card
            return self.proposed.draft
        if card.key not in self._drafts:
            by_totals = self.hand.creature.rolls_own or not card.has_figures
            self._drafts[card.key] = Draft(
                card, (self.who,), self._dice, self.offer, by_totals, given=self._facts
            )
        draft = self.draft = self._drafts[card.key]
        draft.card = card
        if len(draft.actors) > 1:
            draft.actors = self.hand.band
        return draft

    def aim(self, selection: Targets) -> None:
        if self.draft:
            self.draft.aim_at(self.would_aim(selection))

    def would_aim(self, selection: Targets) -> Targets:
        draft, creatures, me = self.draft, self.table.creatures, self.hand.creature
        if draft is None:
            return ()
        card, named = draft.card, self.offer and self.offer.target
        picked = [creatures[who] for who in selection or filter(None, [named]) if who in creatures]
        if card.aim == "foes":
            spares_self = not (card.area and card.is_spell)
            picked = [
                c for c in picked if not c.dead and not (spares_self and c.id in draft.actors)
            ]
        # A click on a friend is seldom meant as an attack, unless a card was picked for it.
        if card.aim == "self" or not (
            self.chosen or any(c.in_party != me.in_party for c in picked)
        ):
            picked = []
        return tuple(each.id for each in picked)

    @property
    def aimed(self) -> bool:
        draft = self.draft
        return bool(
            draft and (draft.targets or self.alone or (self.chosen and draft.card.aim == "self"))
        )

    def trial(self) -> Trial:
        if self.draft is None:
            return Trial(())
        if not self.aimed:
            return Trial(switches(self.hand, self.draft, ()))
        return try_out(self.table, self.hand, self.draft)

    def cancel(self) -> None:
        """The dice stay as they fell."""
        if self.draft and not self.proposed:
            del self._drafts[self.draft.card.key]
        self.go_back()

    def applied(self, table: Table) -> bool:
        """Says whether the same weapon has another attack to make."""
        assert self.draft
        card, kept = self.draft.card, self.draft
        self._used.append((self.table, kept))
        self.table, self.hand = table, Hand(table, self.who, self.offer)
        self._dice, self._drafts = HeldDice(self._source), {}
        self.go_back()
        if not (card.is_weapon and self.attacks_made < self.hand.creature.attacks_per_action):
            return False
        draft = self._take(card)
        draft.damage_type, draft.within_5_ft = kept.damage_type, kept.within_5_ft
        draft.cover = kept.cover
        return True
