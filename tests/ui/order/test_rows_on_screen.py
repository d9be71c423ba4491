from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.commands import AddCreatures, DeathSave, GiveTempHp, SetCondition
from rolegend_desktop.model.vocabulary import CONDITIONS
from rolegend_desktop.ui.features.order.model import Column
from rolegend_desktop.ui.features.order.rows import fitted
from rolegend_desktop.ui.features.order.spots import spots
from rolegend_desktop.ui.kit.theme import DARK
from rolegend_desktop.ui.session.desk import Proposal
from rolegend_desktop.wording.row_text import row_text
from rolegend_desktop.wording.rows import rows_of
from tests.keystone.playing import foe, hero, hit, seated
from tests.ui.driving import (
    LEFT,
    PLAIN,
    cell,
    click,
    click_cell,
    click_row,
    creature,
    double_click_cell,
    enter,
    focused,
    press,
    write,
)

KOBOLDS = [f"Kobold Warrior {n}" for n in (1, 2, 3)]


def column(window, which):
    model = window.party.order
    return [model.index(row, which).data() for row in range(model.rowCount())]


def selected(window):
    return [c.name for c in window.desk.selected]


def names(window):
    return [window.desk.table.creatures[who].name for who in window.desk.table.order]


def look(window, name):
    view = window.party
    row = view.order.rows[column(window, Column.NAME).index(name)]
    return view.canvas.look(row, 372, set(window.desk.selection), DARK)


def drag(window, name, target):
    viewport = window.party.viewport()
    QTest.mousePress(viewport, LEFT, PLAIN, cell(window, name))
    QTest.mouseMove(viewport, target)
    QTest.mouseRelease(viewport, LEFT, PLAIN, target)


def test_the_model_keeps_qts_contract_through_changes(fight, qtmodeltester):
    model = fight.party.order
    qtmodeltester.check(model)
    fight.desk.perform(hit(KOBOLDS[1], 7))
    click_cell(fight, "1 dead", "fold")
    assert column(fight, Column.NAME)[3:8] == [
        "Kobold Warriors", KOBOLDS[0], KOBOLDS[2], "1 dead", KOBOLDS[1],
    ]  # fmt: skip
    qtmodeltester.check(model)
    press("Ctrl+Z")
    click_cell(fight, "Kobold Warriors", "fold")
    qtmodeltester.check(model)
    assert column(fight, Column.NAME)[3:5] == ["Kobold Warriors", "Cael"]
    assert column(fight, Column.HP)[3] == "21 / 21"
    assert [fight.party.rowHeight(n) for n in (3, 4, 5)] == [54, 58, 58]
    click_cell(fight, "Kobold Warriors", "fold")
    assert [fight.party.rowHeight(n) for n in range(3, 8)] == [54, 36, 36, 36, 58]


def test_a_row_says_everything_in_words(window):
    window.desk.perform(GiveTempHp((creature(window, "Borin").id,), 5))
    window.desk.perform(hit(creature(window, "Aria").id, 15))
    window.desk.perform(DeathSave(creature(window, "Aria").id, natural=12))
    window.desk.perform(hit(creature(window, "Cael").id, 11))
    window.desk.perform(hit(creature(window, "Dara").id, 36))
    assert column(window, Column.HP)[:2] == ["0 / 15", "31 / 31 +5"]
    assert column(window, Column.STATE) == [
        "Dying, 1 success, 0 failures", "Up", "Bloodied", "Dead, massive damage",
    ]  # fmt: skip
    assert column(window, Column.CONDITIONS)[0] == "Unconscious"
    assert column(window, Column.DEFENCES)[1] == "Resists poison"
    assert (look(window, "Aria").text.marks, look(window, "Dara").text.marks) == ((1, 0), None)


def test_selecting_many_by_mouse_and_by_keys(window):
    click_row(window, "Aria")
    click_row(window, "Cael", Qt.KeyboardModifier.ShiftModifier)
    click_row(window, "Borin", Qt.KeyboardModifier.ControlModifier)
    assert selected(window) == ["Aria", "Cael"]
    press("Esc", "Down", "Down", "Shift+Down")
    assert selected(window) == ["Borin", "Cael"]
    press("F6", "Down")
    assert selected(window) == ["Dara"]


def test_a_group_or_a_side_is_one_click_and_leaves_out_the_dead(fight):
    fight.desk.perform(hit(KOBOLDS[1], 7))
    click_row(fight, "Kobold Warriors")
    assert selected(fight) == KOBOLDS[::2]
    click(fight.order.sides[True])
    assert selected(fight) == ["Aria", "Borin", "Cael", "Dara"]
    click(fight.order.sides[True])
    click(fight.order.sides[False])
    assert selected(fight) == ["Ogre", *KOBOLDS[::2]]
    click_row(fight, "Ogre")
    assert selected(fight) == ["Ogre"] and not fight.order.sides[False].isChecked()


def test_a_chord_or_the_arrows_pick_a_creature_or_a_group(fight):
    reached = []
    for chord in ("Ctrl+2", "Down", "Down", "Up", "Up", "Ctrl+5", "Ctrl+6"):
        press(chord)
        reached.append(selected(fight))
    assert reached == [["Borin"], KOBOLDS, KOBOLDS[:1], KOBOLDS, ["Borin"], ["Ogre"], KOBOLDS]


def test_a_face_puts_its_creature_on_the_stage_and_aims_at_nobody(fight):
    click_cell(fight, "Ogre", "face")
    assert (fight.desk.on_stage.name, selected(fight)) == ("Ogre", [])
    press("Ctrl+2", "F6", "Space")
    assert fight.desk.on_stage.name == "Borin"


def test_rows_preview_a_proposal_and_a_typed_line_sets_it_aside(fight):
    blow = hit(creature(fight, "Borin").id, 20)
    fight.desk.propose(Proposal(blow, preview(fight.desk.table, blow).outcomes[0]))
    assert (look(fight, "Borin").foreseen.text, look(fight, "Ogre").foreseen) == ("11", None)
    write("ogre 2d6")
    assert (look(fight, "Borin").foreseen, look(fight, "Ogre").foreseen.text) == (None, "56–66")
    press("Esc")
    assert look(fight, "Ogre").foreseen is None


def test_a_row_waits_for_the_die_of_a_death_save(fight):
    desk, aria = fight.desk, creature(fight, "Aria").id
    desk.perform(hit(aria, 15))
    before = look(fight, "Aria")
    desk.remember("animate", True)
    desk.suspense.began.connect(lambda _: None)
    desk.perform(DeathSave(aria), faces=[20])
    assert look(fight, "Aria") == before
    desk.suspense.end()
    assert look(fight, "Aria").text.health.hp == 1


def test_typing_in_the_order_goes_to_the_bar(window):
    click_row(window, "Borin")
    press("F6")
    assert focused() is window.party
    enter("12")
    assert creature(window, "Borin").hp == 19


def test_initiative_is_typed_down_the_column_and_once_for_a_group(window):
    window.desk.perform(AddCreatures((foe("Rat 1"), foe("Rat 2"))))
    double_click_cell(window, "Aria", "initiative")
    for total in ("5", "18", "11", "20", "12"):
        enter(total)
    assert focused() is window.bar.field
    assert [c.initiative for c in window.desk.table.creatures.values()] == [5, 18, 11, 20, 12, 12]


def test_rows_move_by_dragging_and_by_keys(window):
    drag(window, "Cael", cell(window, "Aria") - QPoint(0, 8))
    assert names(window) == ["Cael", "Aria", "Borin", "Dara"]
    press("Alt+Down", "Alt+Down")
    assert names(window) == ["Aria", "Borin", "Cael", "Dara"]


def test_a_group_moves_as_one_and_is_stepped_over_as_one(fight):
    fight.desk.perform(hit(KOBOLDS[0], 7))
    drag(fight, "Kobold Warriors", cell(fight, "Ogre"))
    assert names(fight)[:6] == ["Aria", *KOBOLDS, "Ogre", "Borin"]
    press("Ctrl+Z", "Ctrl+2", "Alt+Down")
    assert names(fight)[1:6] == ["Ogre", *KOBOLDS, "Borin"]


def test_removing_asks_nothing_and_can_be_undone_after_a_restart(window, open_window):
    click_row(window, "Borin")
    press("F6", "Delete")
    path = window.desk.campaign.path
    window.close()
    reopened = open_window(Campaign.open(path))
    press("Ctrl+Z")
    assert column(reopened, Column.NAME) == ["Aria", "Borin", "Cael", "Dara"]


def test_a_chip_tells_what_it_does(fight):
    fight.desk.perform(SetCondition(("Ogre",), "poisoned", rounds=10))
    assert fight.party.tip_at(cell(fight, "Ogre", "Poisoned")) == (
        "Poisoned · 10 rounds\nDisadvantage on attacks and ability checks."
    )


def test_wider_rows_add_columns(qapp):
    table = seated(hero("Aria", resistances=(Defence("cold"),))).table
    text = row_text(rows_of(table)[0], table)
    wide = {"perception", "saves", "defences"}
    shown = [{s.part for s in spots("creature", text, width)} & wide for width in (348, 420, 700)]
    assert shown == [set(), {"perception"}, wide]


def test_no_chip_is_lost_or_overlaps_and_a_name_keeps_its_number(qapp):
    campaign = seated(foe("Kobold Warrior 1"), foe("Kobold Warrior 12"), foe("Ogre"))
    for count, name in enumerate(CONDITIONS[:9], 1):
        campaign.perform(SetCondition(("Kobold Warrior 12", "Ogre"), name))
        for row in rows_of(campaign.table)[2:]:
            placed = spots(row.kind, row_text(row, campaign.table), 330)
            more = sum(int(spot.text) for spot in placed if spot.part == "more")
            assert sum(spot.part == "chip" for spot in placed) + more == count
            assert not any(a.rect.intersects(b.rect) for a in placed for b in placed if a is not b)
    member = spots("member", row_text(rows_of(campaign.table)[2], campaign.table), 330)
    assert [spot.text for spot in member if spot.part == "name"] == ["Kobold 12"]
    assert fitted("Goblin Warrior of the Hills", 70, 16, True) == "Goblin…"
