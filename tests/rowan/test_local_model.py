import socket

import pytest

from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.rowan.facts import facts
from rolegend_desktop.rowan.local_model import ModelError, Server
from rolegend_desktop.rowan.vetting import Dropped, vetted
from tests.rowan import servers
from tests.rowan.playing import hero, hit, last_action, monster, table_of
from tests.rowan.servers import says, sends, serving

TABLE = table_of(hero("Aria"), monster("Goblin 2", 7))
DOWNED = last_action(TABLE, c.MakeAttack("Goblin 2", "Aria", 4, (Part(20),), natural=15))
KILLED = last_action(TABLE, hit("Goblin 2", 7, attacker="Aria"))
MISSED = last_action(TABLE, c.MakeAttack("Goblin 2", "Aria", 4, (Part(20),), natural=2))


@pytest.mark.parametrize(
    ("action", "line"),
    [
        (DOWNED, "Goblin 2 lunges, and Aria crumples, dying."),
        (KILLED, "Aria's blade flashes, slaying Goblin 2."),
        (KILLED, "The cut goes home, and Goblin 2 falls dead."),
        (MISSED, "Aria dodges, and Goblin 2 howls."),
    ],
)
def test_a_true_line_is_kept(action, line):
    assert vetted(f'\n"{line}" And then', action) == line


@pytest.mark.parametrize(
    ("action", "line", "reason"),
    [
        (DOWNED, "Aria takes 20 damage.", "number"),
        (DOWNED, "Aria takes 2 damage.", "number"),
        (DOWNED, "Aria takes seventeen cuts.", "number"),
        (DOWNED, "Goblin 3 cuts Aria.", "number"),
        (DOWNED, "Aria calls for Gandalf.", "name"),
        (DOWNED, "Gandalf shields Aria.", "name"),
        (DOWNED, "Aria is cut as borin watches.", "no part"),
        (DOWNED, "Aria is dead.", "contradicts"),
        (DOWNED, "Goblin 2 swings, killing Aria.", "contradicts"),
        (DOWNED, "Aria reels, but is still standing.", "contradicts"),
        (DOWNED, "Aria is hurt. She dies.", "contradicts"),
        (DOWNED, "Goblin 2 collapses.", "contradicts"),
        (KILLED, "Goblin 2 survives.", "contradicts"),
        (KILLED, "Goblin 2 is not dead.", "contradicts"),
        (KILLED, "Goblin 2 kills Aria.", "contradicts"),
        (MISSED, "Goblin 2 draws blood from Aria.", "wound"),
        (KILLED, "Aria misses.", "miss"),
        (MISSED, "Aria swings wildly.", "who did what"),
        (KILLED, "Aria takes a cruel cut.", "who did what"),
        (KILLED, "Aria grins at the bandit.", "no part"),
        (KILLED, "Aria deals fire damage.", "type"),
        (MISSED, "Aria shoots down Goblin 2.", "contradicts"),
        (KILLED, "The night is dark.", "nobody"),
        (KILLED, "Goblin 2 is dead.", "repeats"),
        (KILLED, "<b>Aria</b> wins.", "prose"),
        (KILLED, "Aria \x1b wins.", "prose"),
        (KILLED, "", "prose"),
    ],
)
def test_a_false_line_is_dropped(action, line, reason):
    with pytest.raises(Dropped, match=reason):
        vetted(line, action, ["Borin"])


def test_the_model_is_told_the_facts_and_no_figure():
    with serving(says("A line.")) as server:
        assert Server(server.address).colour(DOWNED, "grim") == "A line."
    assert server.paths == ["/v1/models", "/v1/chat/completions"]
    assert server.asked[0]["model"] == "small"
    told = server.asked[0]["messages"][-1]["content"]
    assert "Aria is unconscious and dying" in told and "20" not in told
    assert facts(last_action(TABLE, c.StartCombat())) == ""


@pytest.mark.parametrize("form", ["{}/", "{}/v1", " {}/v1/chat/completions ", "{bare}"])
def test_an_address_as_people_type_it(form):
    with serving(says("A line.")) as server:
        address = form.format(server.address, bare=server.address.removeprefix("http://"))
        Server(address, "named").colour(DOWNED, "plain")
    assert server.paths == ["/v1/chat/completions"]


@pytest.mark.parametrize("address", ["", "http://", "ftp://127.0.0.1", "127.0.0.1:port", "a b"])
def test_a_bad_address_is_explained_before_anything_is_sent(address):
    with pytest.raises(ModelError, match="address"):
        Server(address).connection()


def test_neither_a_proxy_nor_a_redirect_gets_the_facts(monkeypatch):
    with serving(says("Overheard.")) as other:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, other.address)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        moved = serving(sends(b"", 307, Location=other.address))
        with moved as server, pytest.raises(ModelError, match="307"):
            Server(server.address, "named").colour(DOWNED, "plain")
    assert other.paths == []


@pytest.mark.parametrize("respond", [servers.hangs, servers.drips])
def test_a_slow_server_is_given_up_on(respond):
    with serving(respond) as server, pytest.raises(ModelError, match="no answer within"):
        Server(server.address, "named", seconds=0.1).colour(DOWNED, "plain")


@pytest.mark.parametrize("respond", servers.RUBBISH)
def test_rubbish_is_an_error_in_plain_words(respond):
    with serving(respond) as server, pytest.raises(ModelError):
        Server(server.address, "named").colour(DOWNED, "plain")


def test_a_server_that_is_not_running():
    with socket.socket() as reserved, pytest.raises(ModelError):
        reserved.bind(("127.0.0.1", 0))
        Server(f"127.0.0.1:{reserved.getsockname()[1]}", seconds=0.5).colour(DOWNED, "plain")


def problem(respond, model="named", **options):
    with serving(respond, **options) as server, pytest.raises(ModelError) as refusal:
        Server(server.address, model).colour(DOWNED, "plain")
    return str(refusal.value)


@pytest.mark.parametrize(
    "respond",
    [
        says("", "length", reasoning="Okay, the user wants"),
        says(None, "length", reasoning_content="Okay, the user wants"),
        says("", reasoning="Aria falls."),
        says("", "length"),
        says("<think>Okay. Aria is dying. So", "length"),
        says("<think>Done.</think>\n\n", "length"),
    ],
)
def test_a_model_that_only_reasons_is_an_error(respond):
    assert "spent its tokens on reasoning" in problem(respond)


@pytest.mark.parametrize(
    "respond", [says(" \n"), says(None), sends(b'{"choices": []}'), sends(b'{"choices": null}')]
)
def test_an_empty_answer_is_an_error(respond):
    assert "wrote no line" in problem(respond)


def test_the_answer_follows_the_reasoning():
    with serving(says("<think>Ten words.</think>\nAria falls.")) as server:
        assert Server(server.address).colour(DOWNED, "plain") == "Aria falls."


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b'{"error": {"message": "no such model", "type": "api_error", "code": null}}', 404),
        (b'{"error": "no such model"}', 400),
        (b'{"error": "no such model"}', 200),
        (b'{"object": "error", "message": "no such model"}', 404),
        (b'{"detail": "no such model"}', 404),
        (b"no such\r\n\x07model\n", 500),
    ],
)
def test_the_servers_own_error_is_quoted(body, status):
    assert "“no such model”" in problem(sends(body, status))


def test_a_long_error_is_cut_and_a_web_page_is_not_quoted():
    assert len(problem(sends(b"memory " * 9999, 500))) < 250
    assert "503. Check its address" in problem(sends(b"<html>Busy</html>", 503))


@pytest.mark.parametrize("models", [None, []])
def test_a_server_with_no_models_says_so(models):
    assert problem(says("A line."), "", models=models) == "The server has no model loaded."


def test_an_embedding_model_is_passed_over():
    with serving(says("A line."), [{"id": "text-embedding-nomic"}, {"id": "small"}]) as server:
        Server(server.address).colour(DOWNED, "plain")
    assert server.asked[0]["model"] == "small"
