from rolegend_desktop.model.commands import SetCondition
from rolegend_desktop.ui.features.order.spots import spots
from rolegend_desktop.wording.row_text import row_text
from rolegend_desktop.wording.rows import Row
from tests.ui.driving import creature, focused
from tests.ui.stage.fights import DRAGON, fight


def parts(window, name):
    text = row_text(Row("creature", (creature(window, name).id,)), window.desk.table)
    return spots("creature", text, window.order.width() - 12)  # Less a scroll bar.


def full_hd(open_window):
    window = fight(open_window, "Aria")
    window.resize(1920, 1040)
    focused()
    return window


def test_a_full_hd_window_has_every_column_and_a_stage_no_narrower(open_window):
    window = full_hd(open_window)
    assert {"perception", "saves", "defences"} <= {spot.part for spot in parts(window, DRAGON)}
    assert window.stage.width() > 760


def test_figures_give_way_so_that_conditions_keep_their_words(open_window):
    window = full_hd(open_window)
    for condition in ("poisoned", "frightened", "restrained"):
        window.desk.perform(SetCondition((creature(window, DRAGON).id,), add=condition))
    words = {spot.text for spot in parts(window, DRAGON) if spot.chip}
    assert words == {"Frightened", "Restrained"}  # A green dragon can't be Poisoned.


def test_a_dragged_divider_stays_where_it_was_put(open_window):
    window = full_hd(open_window)
    window.columns.moveSplitter(400, 1)
    window.resize(1900, 1040)
    focused()
    assert 380 < window.order.width() <= 400
    window.reset_layout()
    assert window.order.width() > 600
