from tests.store.kills import endure


def test_nothing_shown_is_lost_to_a_kill(tmp_path):
    assert endure(tmp_path, 20)["survived"] == 20
