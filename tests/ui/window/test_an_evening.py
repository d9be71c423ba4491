"""Facts of play that span several parts of the window."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from rolegend_desktop.model.commands import SetOptions, StartCombat
from rolegend_desktop.ui.features.bar.display import row_width
from rolegend_desktop.ui.session.draft import Draft
from rolegend_desktop.wording import working
from tests.ui.driving import box, button, click, creature, dialog, enter, focused, press, write


def effects(window, name):
    return [effect.name for effect in creature(window, name).effects]


def last_told(window):
    campaign = window.desk.campaign
    [action] = campaign.actions(campaign.position, campaign.position)
    return "\n".join(line.text for line in working.lines(action.events, action.cast))


def start(window, *names):
    totals = {creature(window, name).id: 30 - place for place, name in enumerate(names)}
    window.desk.perform(StartCombat(dict.fromkeys(window.desk.table.creatures, 1) | totals))


@pytest.mark.parametrize(
    ("edition", "name", "minutes"),
    [("2024", "Rage", 10), ("2014", "Rage", 1), ("2024", "Haste", 1), ("2024", "Bane", 1),
     ("2014", "Shield of Faith", 10)],
)  # fmt: skip
@pytest.mark.parametrize("typed", [True, False])
def test_a_known_effect_lasts_as_long_as_its_rule_allows(window, edition, name, minutes, typed):
    options = replace(window.desk.table.options, edition=edition, critical="double_dice")
    if options != window.desk.table.options:
        window.desk.perform(SetOptions(options))
    window.desk.select([creature(window, "Borin").id])
    if not typed:
        press("Ctrl+F")
    enter(name)
    if minutes > 1:
        enter(f"wait {minutes - 1}m")
    assert effects(window, "Borin") == [name]
    enter("wait 1m")
    assert effects(window, "Borin") == []


def test_a_length_that_the_dm_gives_stands(window):
    enter("borin rage 1h")
    window.desk.select([creature(window, "Aria").id])
    press("Ctrl+F")
    box(window).ends.length.value = 600  # Hours.
    enter("Haste")
    enter("wait 59m")
    assert (effects(window, "Borin"), effects(window, "Aria")) == (["Rage"], ["Haste"])


def test_shield_ends_as_its_casters_turn_starts(window):
    start(window, "Aria", "Borin", "Dara")
    enter("dara shield")
    enter("next")
    assert effects(window, "Dara") == ["Shield"]
    enter("next")
    assert effects(window, "Dara") == []


def test_typing_goes_on_in_the_search_after_a_click_on_party(window):
    enter("add ogre")
    window.desk.open("damage", Draft(notation="8 fire", targets=()))
    focused()
    click(button(dialog(), "Party"))
    enter("ogre")
    assert len(dialog().picker.chosen) == 5


def test_the_working_says_when_the_sheet_lacks_a_bonus(window):
    enter("add Pell 20")
    enter("pell dex dc 10")
    assert "no bonus on its sheet" in last_told(window)
    enter("aria dex dc 10")
    assert "no bonus" not in last_told(window)


def test_the_hint_names_whoever_a_typed_save_is_for(window):
    enter("cael conc bless")
    start(window, "Aria")
    enter("aria 15")
    enter("cael 3")
    assert window.bar.display.hint.startswith("Cael:")
    write("s13")
    assert window.bar.display.text.startswith("Cael Concentration save")


def test_fire_on_a_troll_says_that_it_wont_regenerate(window):
    enter("add troll")
    enter("troll 10 slashing 5 fire")
    troll = creature(window, "Troll")
    assert troll.hp == troll.max_hp - 15
    assert "Regeneration stopped" in last_told(window)


def test_a_spell_on_its_own_caster_ends_once_in_the_log(window):
    enter("cael bless by cael")
    enter("cael conc off")
    assert last_told(window) == "Cael Bless ends"


def test_long_working_is_broken_between_clauses_and_shown_whole(window):
    enter("add ghoul")
    start(window, "Ghoul")
    enter("borin paralyzed")
    enter("borin prone")
    enter("ghoul attacks borin bite nat 18")
    rows = window.bar.display.working
    assert "necrotic" in " ".join(row.text for row in rows)
    assert all(row_width(row) <= window.bar.strip.room for row in rows)
    assert "Shield" not in window.bar.display.keys


def test_a_line_that_begins_with_a_hebrew_name_still_reads_from_the_left(window):
    enter("add שלום 20")
    enter("שלום 7 fire")
    for _, row, _ in window.side.feed.view.visible():
        assert row.layout.textOption().textDirection() == Qt.LayoutDirection.LeftToRight
    line = [row for _, row, _ in window.side.feed.view.visible() if row.kind == "headline"][
        -1
    ].layout.lineAt(0)
    assert line.cursorToX(2)[0] < line.cursorToX(len("שלום takes"))[0]


def test_the_counters_page_shows_the_hit_dice_of_a_new_level(window):
    window.desk.select([creature(window, "Borin").id])
    press("Ctrl+E")
    pages = dialog().pages
    dialog().calling.level.setValue(9)
    while "Counters" not in pages.made:
        pages.turn(1)
    assert [r.maximum.value for r in pages.made["Counters"].rows if r.counter().hit_die] == [9]


def test_bless_cast_again_later_lasts_its_whole_minute(window):
    start(window, "Aria")
    enter("borin bless by cael")
    enter("dara bless by cael")  # In the same round, it is the same casting.
    assert effects(window, "Borin") == ["Bless"]
    for _ in range(4 * 8):
        window.advance()
    enter("aria bless by cael")
    assert effects(window, "Borin") == []
    for _ in range(4 * 9):
        window.advance()
    assert effects(window, "Aria") == ["Bless"]
    for _ in range(4 * 2):
        window.advance()
    assert effects(window, "Aria") == []


@pytest.mark.parametrize(
    ("effect", "ability", "told"),
    [("haste", "dex", "Advantage (Haste)"), ("rage", "str", "Advantage (Rage)"),
     ("slow", "dex", "− 2 Slow")],
)  # fmt: skip
def test_known_effects_count_on_their_own_saves_alone(window, effect, ability, told):
    enter(f"borin {effect}")
    enter(f"borin {ability} dc 15")
    assert told in last_told(window)
    enter("borin wis dc 15")
    assert told not in last_told(window)


def test_a_typed_condition_can_last_to_each_targets_own_turn(window):
    start(window, "Aria", "Borin", "Dara")
    enter("borin dara blinded until its end")
    enter("next")
    enter("next")
    assert (effects(window, "Borin"), effects(window, "Dara")) == ([], ["blinded"])


def test_saves_left_waiting_dont_have_the_log_read_again_at_each_action(window, monkeypatch):
    for line in ("cael conc web", "dara conc web", "cael 1 other", "dara 1 other"):
        enter(line)
    reads, campaign = [], window.desk.campaign
    actions = campaign.actions
    monkeypatch.setattr(campaign, "actions", lambda *span: reads.append(span) or actions(*span))
    enter("borin temp 3")
    assert reads == []
    assert window.bar.display.hint.startswith("Cael:")
