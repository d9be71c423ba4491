from rolegend_desktop.wording.aftermath import title
from rolegend_desktop.wording.icons import creature_icon
from rolegend_desktop.wording.summaries import Fight, Tally


def fought(**kinds):
    names = [(f"{kind} {n + 1}", hp) for kind, (count, hp) in kinds.items() for n in range(count)]
    return Fight({name: Tally(name, "Dead", common=True, max_hp=hp) for name, hp in names})


def test_a_fight_is_not_named_after_the_few_of_its_foes():
    assert title(fought(Goblin=(4, 10), Wolf=(2, 11))) == "Every foe is dead"
    assert title(fought(Goblin=(1, 10), Wolf=(2, 11))) == "The wolves are dead"


def test_a_goblin_has_the_same_face_in_both_editions():
    assert creature_icon("Fey (Goblinoid)") == creature_icon("humanoid (goblinoid)")
