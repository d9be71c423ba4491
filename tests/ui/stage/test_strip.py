from msgspec.structs import replace

from rolegend_desktop.campaign.waiting import Answer, Item, Rank, waiting
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.options import Options
from rolegend_desktop.wording.briefs import brief
from rolegend_desktop.wording.headlines import headline
from rolegend_desktop.wording.spans import plain
from tests.campaign.turns import hero, monster
from tests.ui.driving import click, click_row, creature, enter, press, write
from tests.ui.stage.fights import aim, fight, turn


def shake(window, *names):
    """Each of them owes a Concentration save, DC 10."""
    for name in names:
        who = creature(window, name).id
        window.desk.perform(c.Concentrate(who, "Bless"))
        window.desk.perform(c.Damage((who,), (Part(2),)))


def join(window, name):
    window.desk.perform(c.AddCreatures((monster(name),)))
    return creature(window, name).id


def shown(window):
    return [line.about for line in window.stage.strip.lines]


def test_a_bare_number_answers_the_oldest_roll(window):
    shake(window, "Cael", "Aria")
    assert shown(window) == ["Cael: Concentration save, DC 10", "Aria: Concentration save, DC 10"]
    enter("9")
    assert creature(window, "Cael").concentrating is None
    enter("10")
    assert creature(window, "Aria").concentrating == "Bless"
    assert not window.stage.strip.isVisible()


def test_a_typed_total_is_used_by_the_button(window):
    shake(window, "Cael")
    write("99")
    click(window.stage.strip.lines[0].take)
    [action] = window.desk.campaign.actions(*[window.desk.campaign.position] * 2)
    assert (action.command.called, action.faces, window.bar.field.text()) == (99, (), "")


def test_a_player_who_rolls_is_never_rolled_for_by_enter_or_roll_all(window):
    window.desk.perform(c.EditCreature(replace(creature(window, "Cael"), rolls_own=True)))
    shake(window, "Cael", "Aria", "Borin")
    press("Return")
    assert window.stage.strip.lines[0].called.hasFocus() and len(shown(window)) == 3
    assert window.stage.strip.all.text() == "Roll the other 2"
    press("Ctrl+Shift+R")
    assert shown(window) == ["Cael: Concentration save, DC 10"]
    press("Ctrl+R")
    assert not shown(window)


def test_roll_all_uses_what_was_typed(window):
    shake(window, "Cael", "Aria", "Borin", "Dara")
    strip = window.stage.strip
    assert strip.more.text() == "1 more waiting"
    strip.lines[1].called.value = -30
    click(strip.all)
    assert creature(window, "Aria").concentrating is None and not shown(window)


def test_legendary_resistance_comes_first_and_takes_one_input(window):
    dragon = join(window, "Adult Green Dragon")
    shake(window, "Cael")
    hold = c.SetCondition(add="paralyzed")
    window.desk.perform(c.SavingThrow((dragon,), "wis", 15, {dragon: 3}, on_failure=hold))
    assert shown(window)[0] == "Adult Green Dragon: Legendary Resistance?"
    press("Return")
    after = window.desk.table.creatures[dragon]
    assert not after.effects and after.counter("Legendary Resistance").left == 2


def test_a_legendary_action_goes_to_the_cards(window):
    dragon = join(window, "Adult Green Dragon")
    window.desk.perform(c.StartCombat({dragon: -20}))
    window.desk.perform(c.NextTurn())
    [line] = window.stage.strip.lines
    click(line.take)
    assert (window.desk.on_stage.id, window.desk.offer.kind) == (dragon, "legendary")


def test_another_kind_takes_its_place_in_the_order(window):
    shake(window, "Cael")
    aria = creature(window, "Aria").id
    asks = Item("phone", Rank.PROPOSAL, aria, "Dodge", "", (Answer("Allow", c.NextTurn()),))
    assert [item.what for item in waiting(window.desk.table, more=[asks])][1:] == ["Dodge"]


def test_shield_is_offered_with_its_cause_and_turns_the_hit(window):
    mage, ogre = join(window, "Mage"), join(window, "Ogre")
    before = window.desk.table.creatures[mage]
    window.desk.perform(c.UseAbility((ogre,), "Greatclub", (mage,), to_hit=(before.ac,)))
    [line] = window.stage.strip.lines
    assert line.about == "Mage: Shield?" and line.item.detail.startswith("Hit by Ogre")
    click(line.take)
    assert window.desk.table.creatures[mage].hp == before.hp


def test_a_burst_is_aimed_on_the_stage(window):
    magmin = join(window, "Magmin")
    window.desk.perform(c.Damage((magmin,), (Part(99),)))
    press("Return")
    click_row(window, "Borin")
    press("Return")
    assert creature(window, "Borin").hp < 31 and not shown(window)


def wordy(window, *sentences, name="Gaze"):
    """Borin uses an ability that is all reminders."""
    borin, gaze = creature(window, "Borin"), d.Ability(name, steps=tuple(map(d.Remind, sentences)))
    window.desk.perform(c.EditCreature(replace(borin, abilities=(*borin.abilities, gaze))))
    return window.desk.perform(c.UseAbility((borin.id,), name))


def test_an_abilitys_reminders_are_one_line_that_scrolls_and_are_short_in_the_feed(window):
    sentences = [f"On a {n}, the target forgets something that it once knew." for n in range(12)]
    action = wordy(window, *sentences)
    (line,) = window.stage.strip.lines
    assert line.passage.isVisible() and line.passage.toPlainText() == " ".join(sentences)
    (told,) = brief(action.events, action.cast, headline(action.events, action.cast))
    assert told.count("for you to apply") == 1 and told.endswith("…") and len(told) < 170
    click(line.take)
    assert not window.desk.table.offers


def test_the_strip_gives_way_before_the_cards_overlap(open_window):
    window = fight(open_window, "Borin")
    window.resize(1280, 720)
    for n in range(4):
        wordy(window, "The target forgets something that it once knew. " * 9, name=f"Gaze {n}")
    strip, page = window.stage.strip, turn(window)
    assert strip.more.text() == f"{4 - len(strip.lines)} more waiting" and len(strip.lines) < 3
    assert page.cards.height() >= page.cards.minimumSizeHint().height()
    assert page.result.geometry().bottom() <= page.height()


def test_the_dead_are_offered_no_legendary_action(open_window):
    window = fight(open_window, "Borin", foes=("Adult Red Dragon", "Ogre"))
    window.advance()
    assert shown(window) == ["Adult Red Dragon: Legendary action"]
    window.desk.perform(c.Damage((creature(window, "Adult Red Dragon").id,), (Part(999),)))
    assert shown(window) == []


def test_a_card_says_when_a_spell_does_nothing(open_window):
    window = fight(open_window, "Aria", foes=("Zombie",))
    aria = creature(window, "Aria")
    window.desk.perform(c.SetOptions(Options(edition="2014")))
    window.desk.perform(c.EditCreature(replace(creature(window, "Aria"), classes={"wizard": 9})))
    window.desk.play(aria.id, "Hold Monster")
    aim(window, "Zombie")
    said = plain(turn(window).trial.sum.headline)
    assert said == "Hold Monster has no effect on Zombie"


def test_a_legendary_action_that_does_something_is_offered_first(window):
    move = d.Ability("Move", "legendary", (d.Describe("It moves."),))
    slam = d.Ability("Slam (legendary)", "legendary", (d.Use("Slam"),))
    who = join(window, "Zombie")
    zombie = replace(creature(window, "Zombie"), abilities=(move, slam))
    table = replace(window.desk.table, creatures={who: zombie}, offers=(Offer("legendary", who),))
    assert [answer.label for answer in waiting(table)[0].answers] == ["Slam", "Move"]


def test_enter_neither_reveals_a_lurker_nor_spends_a_slot_on_a_smite(window):
    ogre, desk = join(window, "Ogre"), window.desk
    paladin = hero("Pala", "paladin", 44, 19, "Longsword", str=18, cha=16)
    desk.perform(c.AddCreatures((paladin,)))
    who = creature(window, "Pala").id
    desk.perform(c.SetHidden((ogre,)))
    desk.perform(c.UseAbility((ogre,), "Greatclub", (who,), to_hit=(3,)))
    desk.perform(c.UseAbility((who,), "Longsword", (ogre,), to_hit=(20,)))
    assert shown(window) == ["Pala: Add to the hit?", "Ogre: Still hidden"]
    before = desk.table.creatures[who].counters
    lines = window.stage.strip.lines
    assert desk.next_step.holder not in [part for line in lines for part in (line, line.take)]
    click(lines[1].take)
    assert not desk.table.creatures[ogre].hidden and desk.table.creatures[who].counters == before
