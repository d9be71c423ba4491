"""The real window, with phones that are only sockets."""

import socket
from contextlib import ExitStack, closing

import pytest
from PySide6.QtWidgets import QApplication

from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.ui.features.order.boxes.box import Box
from rolegend_desktop.ui.features.phones import networks
from rolegend_desktop.ui.features.phones.link import Link
from tests.campaign.turns import hero
from tests.phones.wires import Wire, fetch
from tests.ui.driving import click, creature, focused, press, write
from tests.ui.stage.fights import DRAGON, aim, card, fight, hp, turn


@pytest.fixture
def seat():
    with ExitStack() as stack:

        def join(window, name):
            link = Link.of(window.desk)
            url = (link.server or link.turn_on("127.0.0.1", 0)).url
            phone = Wire(url, meanwhile=QApplication.processEvents)
            stack.enter_context(closing(phone)).until(lambda: phone.board)
            return phone.sit(name)

        yield join


def hurt(window, name, amount):
    window.desk.perform(c.Damage((creature(window, name).id,), (Part(amount),)))


def owes_concentration(window, *names):
    for name in names:
        who = creature(window, name).id
        window.desk.perform(c.SetCondition((who,), f"Ward of {name}", caster=who))
        hurt(window, name, 1)


def swing(phone, ticket="a", **more):
    totals = {"to_hit 0": 21, "amount 0 slashing": 11}
    plan = {"card": "Longsword", "targets": [phone.id_of(DRAGON)], "totals": totals}
    assert phone.ask("propose", ticket=ticket, plan=plan | more) == {"type": "reply"}
    QApplication.processEvents()


def test_a_turn_from_a_phone_is_one_key_and_can_be_undone(open_window, seat):
    window = fight(open_window, "Dara")
    phone = seat(window, "Dara")
    totals = {"to_hit 0": 21, "amount 0 slashing": 11, "amount 0 radiant": 9}
    swing(phone, totals=totals, picks={"extra Divine Smite": "Level 2"})
    swing(phone, "b")
    assert hp(window, DRAGON) == 136 and [i.what for i in window.stage.strip.items] == [
        f"Longsword on {DRAGON}"
    ]
    press("Return")
    assert hp(window, DRAGON) == 116
    assert creature(window, "Dara").counter("Level 2 slots").left == 1
    click(turn(window).result.cancel)
    phone.until(lambda: [each["state"] for each in phone.seat["sent"]] == ["applied", "declined"])
    window.desk.undo()
    assert hp(window, DRAGON) == 136


def test_a_proposal_waits_behind_what_the_dm_has_typed_and_can_be_taken_back(open_window, seat):
    window = fight(open_window, "Dara")
    phone = seat(window, "Dara")
    aim(window, "Kobold Warrior 1")
    write("17 4")
    swing(phone)
    assert window.bar.field.text() == "17 4" and len(window.stage.strip.items) == 1
    press("Return")
    assert hp(window, "Kobold Warrior 1", DRAGON) == [3, 136]
    QApplication.processEvents()
    assert turn(window).result.cancel.text() == "Decline"
    phone.ask("withdraw", ticket="a")
    QApplication.processEvents()
    assert window.desk.proposal is None and not window.desk.phones.proposals


def test_a_phones_save_leaves_the_dms_roll_line_and_box_alone(open_window, seat):
    window = fight(open_window, DRAGON, 15, 15, 15)
    owes_concentration(window, "Cael", "Cael", "Cael")
    phone = seat(window, "Cael")
    aim(window, "Borin")
    rolled = window.desk.proposal
    phone.answer("Constitution save", called=20)
    assert window.desk.proposal[::2] == rolled[::2] and len(creature(window, "Cael").due) == 2
    write("dara 5 fi")
    phone.answer("Constitution save", called=20)
    assert window.bar.field.text() == "dara 5 fi"
    window.bar.field.clear()
    window.menus.actions["effects"].trigger()
    write("Hexed")
    phone.answer("Constitution save", called=20)
    assert window.findChild(Box).isVisible() and focused().text() == "Hexed"


def test_a_number_typed_for_a_roll_never_falls_on_the_next(open_window, seat):
    window = fight(open_window, DRAGON)
    owes_concentration(window, "Cael", "Aria", "Dara")
    cael, aria = seat(window, "Cael"), seat(window, "Aria")
    write("2")
    cael.answer("Constitution save", called=20)
    assert window.bar.field.text() == ""
    window.stage.strip.lines[1].called.setFocus()
    write("1")
    aria.answer("Constitution save", called=20)
    write("4")
    press("Return")
    assert not creature(window, "Dara").due and creature(window, "Dara").concentrating


def test_no_phone_is_sent_a_death_save_until_it_lands(open_window, seat):
    window = fight(open_window, "Borin", 17)
    hurt(window, "Dara", 44)
    window.advance()
    dara, borin = seat(window, "Dara"), seat(window, "Borin")
    window.desk.remember("animate", True)
    window.desk.suspense._timer.setInterval(60_000)
    window.stage.page.saves.revealed.disconnect()
    dara.answer("Death save")
    for phone in (dara, borin):
        phone.ask("ping")
        assert phone.board["vigil"] == {"name": "Dara", "marks": [0, 0], "rolling": True}
        assert not any("success" in each or '"marks":[1' in each for each in phone.heard)
    window.desk.suspense.end()
    borin.until(lambda: borin.board["vigil"].get("face") == 17)
    assert borin.board["vigil"]["marks"] == [1, 0]


def test_initiative_is_asked_of_phones_and_applies_at_once(open_window, seat):
    window = fight(open_window, "Borin", 13)
    window.desk.perform(c.EndCombat())
    aria, cael = seat(window, "Aria"), seat(window, "Cael")
    window.desk.open("start_fight")
    write("8")
    assert aria.answer("Initiative")["d20"] == 13
    cael.answer("Initiative", called=27)
    assert [creature(window, name).initiative for name in ("Aria", "Cael")] == [13, 27]
    window.stage.form.go()
    assert window.desk.table.acting.name == "Cael" and creature(window, "Borin").initiative == 8


def test_a_check_goes_to_phones_only_when_asked_and_the_last_answer_rolls_it(open_window, seat):
    window = fight(open_window, "Borin", 6)
    aria, cael = seat(window, "Aria"), seat(window, "Cael")
    aim(window, "Aria", "Cael")
    window.desk.open("check")
    write("ste15")
    aria.ask("shape", plan={})
    assert not aria.asks
    press("Ctrl+Shift+C")
    assert aria.answer("Stealth check")["d20"] == 6
    before = window.desk.campaign.position
    cael.answer("Stealth check", called=18)
    (action,) = window.desk.campaign.actions(before + 1, before + 1)
    assert [(e.test.total, e.success) for e in action.events[:2]] == [(6, False), (18, True)]


def test_a_breath_takes_the_saves_that_phones_give(open_window, seat):
    window = fight(open_window, DRAGON, 2, 2)
    dara, borin = seat(window, "Dara"), seat(window, "Borin")
    click(card(window, "Poison Breath"))
    aim(window, "Dara", "Borin")
    click(turn(window).ask_phones)
    dara.answer("Constitution save", called=14)
    assert borin.answer("Constitution save")["d20"] == 2
    assert turn(window).ask_phones.isHidden()
    press("Return")
    assert hp(window, "Dara", "Borin") == [44 - 18, 49 - 36]  # Twelve dice that show 3.


def test_the_dialog_turns_them_on_frees_a_seat_renews_and_turns_them_off(
    open_window, seat, monkeypatch
):
    monkeypatch.setattr(networks, "networks", lambda: [networks.Network("127.0.0.1")])
    window = fight(open_window, "Borin")
    dialog, link = window.desk.open("phones"), Link.of(window.desk)
    assert link.server is None and window.desk.invitation is None
    click(dialog.apply_button)
    phone, old, code = seat(window, "Borin"), link.server.url, window.desk.invitation
    assert window.header.buttons["phones"].text() == "1 phone"
    click(dialog.seats[0].free)
    phone.until(lambda: phone.seat is None)
    click(dialog.renew)
    assert (fetch(old)[0], fetch(link.server.url)[0]) == (404, 200)
    assert window.desk.invitation != code
    place = link.server.address, link.server.port
    click(dialog.off)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(place)
    assert window.desk.invitation is None


def test_a_reaction_that_takes_totals_comes_as_a_card(open_window, seat):
    window = fight(open_window, DRAGON, 2, 2)
    window.desk.perform(c.AddCreatures((hero("Wren", "warlock", 60, 10, "Hellish Rebuke"),)))
    phone = seat(window, "Wren")
    dragon, wren = (creature(window, name).id for name in (DRAGON, "Wren"))
    window.desk.perform(c.UseAbility((dragon,), "Rend", (wren,), to_hit=(20,)))
    phone.until(lambda: phone.asks)
    (ask,) = phone.asks
    plan = {"card": ask["card"], "targets": [ask["target"]], "ask": ask["id"]}
    swing(phone, **plan, totals={"amount 0 fire": 23})
    assert not phone.asks and len(window.stage.strip.items) == 1
    press("Return", "Return")
    assert hp(window, DRAGON) == 136 - 23
    assert creature(window, "Wren").counter("Reaction").left == 0
    phone.until(lambda: phone.seat["sent"][0]["state"] == "applied")
