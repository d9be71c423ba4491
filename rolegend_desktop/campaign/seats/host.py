"""Who sits where, and the one check that turns a seat's request into its own hero's command."""

import secrets
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.campaign.calling import Calling
from rolegend_desktop.campaign.controller import Campaign, Change
from rolegend_desktop.campaign.seats.asks import Owing, owing, worded
from rolegend_desktop.campaign.seats.plans import Shaping
from rolegend_desktop.campaign.turn.proposed import Proposed
from rolegend_desktop.campaign.waiting import Answer, Item, Rank, stands
from rolegend_desktop.model.commands import AnswerOffer, AnyCommand, NextTurn, changes_nothing
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import DeathSaveDue
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.players import messages as m
from rolegend_desktop.players.board import (
    MOST_ENTRIES,
    Story,
    board,
    in_the_air,
    picture_key,
    sheet,
)
from rolegend_desktop.players.known import own_sight
from rolegend_desktop.players.sight import Sight, Turn
from rolegend_desktop.players.table import table_view

MOST_PROPOSALS = 4  # From one seat at a time.
_MOST_REMEMBERED = 8
_PAGE, _MOST_PAGES = 50, 10
GONE = "That has been answered already."

# It is given the key of the strip's line that it answers, and says whether it was allowed.
Perform = Callable[[AnyCommand, Hashable], object]


class _Open(NamedTuple):
    asked: Owing
    id: str
    answer: m.Answer | None = None  # Given, and held until it would lapse nobody's response.


class Host:
    """It shows the table as of the last change that it was told of, so a die stays in the air."""

    def __init__(
        self,
        campaign: Campaign,
        seats: dict[m.Token, CreatureId],
        perform: Perform,
        run: str | None = None,
    ) -> None:
        self.seats = seats
        self.calling: Calling | None = None
        self.monster_hit_points = False
        self._campaign, self._perform = campaign, perform
        self._run = run or secrets.token_hex(4)  # An id from before a restart matches nothing.
        self._serials: dict[CreatureId, Iterator[int]] = {}
        self._open: dict[Hashable, _Open] = {}
        self._sent: dict[CreatureId, list[Proposed]] = {}
        self._thrown: m.Vigil | None = None
        self._ended: Turn | None = None  # By its player's word.
        self._story = self._read_story()
        self._look_at(campaign.table)

    # Following the campaign

    def follow(self, change: Change) -> None:
        """For every change, in order."""
        if change.kind == "amend":
            self._story.reword(change.action)
            return
        self._thrown = None
        if change.kind == "undo":
            self._story.take_back(change.action)
            if change.action.number == self._campaign.position + 1 and self._story_is_short:
                self._story = self._read_story()
        else:
            self._story.add(change.action, change.before, change.after)
        for who in list(self.seats.values()) if change.kind == "perform" else ():
            if who in change.after.creatures and who not in change.before.creatures:
                self.free(who)  # Its hero was undone, and a newcomer has been given the id.
        over = change.before.combat and not change.after.combat
        for each in self.proposals:
            offer = each.draft.offer
            lapsed = offer and offer not in change.after.offers
            if over or lapsed or each.who not in change.after.creatures:
                each.state = "declined"
        self._look_at(change.after)

    def throw(self, change: Change) -> None:
        self._thrown = in_the_air(change.action, change.before, change.after)

    def call(self, calling: Calling | None) -> None:
        self.calling = calling
        self._look_at(self._sight.table)

    @property
    def _story_is_short(self) -> bool:
        return self._story.is_cut and len(self._story) < MOST_ENTRIES

    def _read_story(self) -> Story:
        last, story = self._campaign.position, Story()
        for page in range(1, _MOST_PAGES + 1):
            first = max(1, last - page * _PAGE + 1)
            story = Story(self._campaign.actions(first, last))
            if first == 1 or len(story) > MOST_ENTRIES:
                break
        return story

    def _look_at(self, table: Table) -> None:
        self._sight = Sight(self._campaign.as_players_left_it(table))
        if self._ended != self._sight.turn:
            self._ended = None
        was, self._open = self._open, {}
        for hero in self.heroes.values():
            for asked in owing(hero, self._own(hero), self.calling):
                known = was.get(asked.key) or _Open(asked, self._new_id(hero.id))
                self._open[asked.key] = known._replace(asked=asked)

    def _new_id(self, who: CreatureId) -> str:
        return f"{self._run}-{next(self._serials.setdefault(who, count(1)))}"

    def _own(self, hero: Creature) -> Sight:
        return own_sight(self._sight, hero)

    @property
    def heroes(self) -> dict[m.Token, Creature]:
        creatures = self._sight.table.creatures
        seated = ((token, creatures.get(who)) for token, who in self.seats.items())
        return {token: hero for token, hero in seated if hero and hero.kind == "character"}

    # What phones are shown

    def views(self) -> m.Views:
        sight = self._sight
        view = table_view(sight.table, self.monster_hit_points)
        shown = board(view, self._story, sight, self.seats.values())
        pictures = [row.look.picture for row in view.rows]
        pictures += (self._own(hero).picture(hero) for hero in self.heroes.values() if hero.hidden)
        return m.Views(
            replace(shown, vigil=self._thrown) if self._thrown else shown,
            {token: self._seat(hero) for token, hero in self.heroes.items()},
            {picture_key(picture): picture for picture in pictures if picture},
        )

    def _seat(self, hero: Creature) -> m.Seat:
        sight = self._own(hero)
        hero = sight.table.creatures[hero.id]
        taken_up = [p.draft.offer for p in self.proposals if p.draft.offer]
        asks = tuple(
            replace(worded(each.asked, sight), id=each.id, sent=each.answer is not None)
            for each in self._open.values()
            if each.asked.hero.id == hero.id
            if not (each.asked.item and each.asked.item.offer in taken_up)
        )
        sent = (m.Sent(p.ticket, p.title, p.state) for p in self._sent.get(hero.id, ()))
        done = self._ended is not None and self._ended.creature == hero.id
        return replace(sheet(hero, sight), asks=asks, sent=tuple(sent), done=done)

    # What the DM is shown

    @property
    def proposals(self) -> list[Proposed]:
        return [each for own in self._sent.values() for each in own if each.state == "waiting"]

    def held(self) -> Iterator[Item]:
        """Each takes the place of its line in the strip, so that the DM doesn't roll it again."""
        for asked, _, answer in self._open.values():
            if answer and asked.item:
                label = asked.item.answers[0].label if answer.called is None else ""
                take = Answer(label or f"Use {answer.called}", asked.command(answer))
                detail = "Answered by phone. It waits for another’s response."
                yield asked.item._replace(detail=detail, answers=(take,), takes="", due=None)
        acting = self._sight.table.acting
        if (ended := self._ended) and acting and acting.id == ended.creature:
            go_on = (Answer("Next turn", NextTurn()),)
            yield Item(ended, Rank.TURN_OVER, acting.id, "That’s my turn", "Sent by phone", go_on)

    def free(self, who: CreatureId) -> None:
        for token in [token for token, hero in self.seats.items() if hero == who]:
            del self.seats[token]
        self._sent.pop(who, None)
        self._look_at(self._sight.table)

    # What phones ask for

    def take(self, token: m.Token, request: m.Request) -> m.Reply:
        """No request names who acts: that is the seat's hero. Every refusal is safe to send."""
        try:
            if isinstance(request, m.Sit):
                self._sit(token, request.hero)
            elif (hero := self.heroes.get(token)) is None:
                raise UserError("Choose your hero first.")
            else:
                return self._take(hero, request)
        except UserError as error:
            return m.Reply(str(error))
        return m.Reply()

    def _take(self, hero: Creature, request: m.Request) -> m.Reply:
        match request:
            case m.Leave():
                self.free(hero.id)
            case m.Answer():
                return m.Reply(d20=self._answer(self._find(hero, request.ask), request))
            case m.Shape():
                return m.Reply(form=Shaping(self._own(hero), hero.id, request.plan).form())
            case m.Propose():
                self._propose(hero, request)
            case m.EndTurn():
                turn = self._own(hero).turn
                if not (turn and turn.creature == hero.id):
                    raise UserError("It isn’t your turn.")
                self._ended = turn if request.done else None
            case m.Withdraw():
                own = self._sent.get(hero.id, [])
                for each in [p for p in own if (p.ticket, p.state) == (request.ticket, "waiting")]:
                    each.state = "declined"
                    own.remove(each)
        return m.Reply()

    def _sit(self, token: m.Token, public: str) -> None:
        ids = self._sight.ids
        hero = next((each for each in self._sight.creatures if ids[each.id] == public), None)
        if hero is None or hero.kind != "character":
            raise UserError("That hero isn’t at the table.")
        if self.seats.get(token) == hero.id:
            return
        if hero.id in self.seats.values():
            raise UserError("Another phone has that seat. The DM can free it.")
        if token in self.seats:
            self.free(self.seats[token])
        self.seats[token] = hero.id
        self._look_at(self._sight.table)

    def _find(self, hero: Creature, ask: str) -> _Open:
        for each in self._open.values():
            if (each.asked.hero.id, each.id, each.answer) == (hero.id, ask, None):
                return each
        raise UserError(GONE)

    def _answer(self, found: _Open, answer: m.Answer) -> int | None:
        asked, called = found.asked, answer.called
        ask = worded(asked, self._own(asked.hero))
        if answer.decline and ask.kind != "offer":
            raise UserError("Only the DM can let you off a roll.")
        if ask.kind == "offer" and (called is not None or (ask.card and not answer.decline)):
            raise UserError("That isn’t a roll.")
        if answer.slot is not None and answer.slot not in ask.slots:
            raise UserError("You have no such slot for it.")
        if ask.faces and called is not None and not 1 <= called <= len(ask.faces):
            raise UserError(f"A d20 shows 1 to 20, not {called}.")
        if asked.calling:
            asked.calling.answered.add(asked.hero.id)
            del self._open[asked.key]
            with suppress(UserError):  # It is about the DM's form, which shows it.
                return asked.calling.take(asked.hero.id, called)
            return None
        self._open[asked.key] = found._replace(answer=answer)
        if not (self._must_wait(asked, answer) or self._apply(asked, answer)):
            raise UserError("That can’t be done now. Ask the DM.")
        return None

    def _must_wait(self, asked: Owing, answer: m.Answer) -> bool:
        """Any other action would take away a Shield or a Legendary Resistance that is on offer."""
        command = asked.command(answer)
        responds = isinstance(command, AnswerOffer) and command.offer.kind == "response"
        table = self._sight.table
        offers = (offer.kind == "response" and stands(table, offer) for offer in table.offers)
        return any(offers) and not (responds or changes_nothing(command))

    def _apply(self, asked: Owing, answer: m.Answer) -> bool:
        """Its id is spent first, so that the same answer sent again finds nothing."""
        self._open[asked.key] = _Open(asked, self._new_id(asked.hero.id))
        line = asked.item.key if asked.item else (asked.hero.id, DeathSaveDue(), 0)
        return bool(self._perform(asked.command(answer), line))

    def release(self) -> bool:
        """Applies one answer that no longer has to wait, if there is one."""
        for asked, _, answer in self._open.values():
            if answer and not self._must_wait(asked, answer):
                self._apply(asked, answer)
                return True
        return False

    def _propose(self, hero: Creature, request: m.Propose) -> None:
        own, plan = self._sent.setdefault(hero.id, []), request.plan
        if any(each.ticket == request.ticket for each in own):
            return
        if sum(each.state == "waiting" for each in own) >= MOST_PROPOSALS:
            raise UserError(f"The DM has {MOST_PROPOSALS} of yours already.")
        shaping = Shaping(self._own(hero), hero.id, plan)
        if shaping.lacks or shaping.unplaced or not (draft := shaping.draft):
            raise UserError(shaping.lacks or "The rolls that it takes have changed. Look again.")
        if plan.ask:
            item = self._find(hero, plan.ask).asked.item
            if not (item and item.offer and item.offer.ability == draft.card.name):
                raise UserError(GONE)
            if any(each.draft.offer == item.offer for each in self.proposals):
                raise UserError(GONE)
            draft.offer = item.offer
        # Whatever the player left blank is the app's to roll.
        draft.by_totals, draft.rolled_for = bool(draft.calls), True
        own.append(Proposed(request.ticket, draft, shaping.title, shaping.called))
        for each in [each for each in own if each.state != "waiting"][:-_MOST_REMEMBERED]:
            own.remove(each)
