"""The grammar of actions, on sentences of our own."""

import random
import re

import msgspec
import pytest

from rolegend_desktop.content.catalogue import listings
from rolegend_desktop.content.reader.actions import MAX_TEXT, read_action, read_lasting, read_when
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.dice import parse
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Part

SNARK = Context("Bog Snark", "Ooze", ("Ooze", "Beak", "Claws", "Beak Attack"))
HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 1 cold damage. "
COLD = d.Damage((Part(1, type="cold"),))
FIRE = d.Damage((Part(roll="2d6", type="fire"),))
PRONE = d.Apply("prone")
AGAIN = d.Trigger("turn_ends", (d.Save(("con",), 13, success=(d.End(),)),))


def read(text, context=SNARK):
    return read_action(text, context)


def verdicts(text):
    return [sentence.verdict for sentence in read(text).sentences]


def con(*fail, **keys):
    return d.Save(("con",), 13, fail, **keys)


def lasting(name, rounds=None, until=None, **rules):
    return d.Apply(name, d.EffectRules(**rules) if rules else None, rounds, until)


@pytest.mark.parametrize(
    "text",
    [
        "Melee Attack Roll: +5, reach 5 ft. Hit: 7 (2d6) Fire damage.",
        "**_Melee Weapon Attack:_** +5 to hit, reach 5ft., one target. *Hit:* 7 (2d6) fire damage.",
        "MELEE WEAPON ATTACK +5 TO HIT, REACH 5 FT., ONE TARGET. HIT 7 (2D6) FIRE DAMAGE",
        "Melee Weapon Attack: + 5 to hit, reach 5 ft., one target. 7 (2d6) fire damage.",
        "<i>Melee Attack:</i>\xa0+5 to hit,\none creature.Hit: 2d6 fire.",
    ],
)
def test_an_attack_reads_however_it_was_pasted(text):
    assert read(text).steps == (d.Attack(5, (FIRE,)),)
    assert set(verdicts(text)) == {"played"}


@pytest.mark.parametrize(
    "text",
    [
        "Constitution Saving Throw: DC 13, each creature in a 15-foot Cone. Failure: 7 (2d6) Fire "
        "damage. Success: Half damage.",
        "The snark belches. Each creature within 10 feet of it must make a DC 13 Constitution "
        "saving "
        "throw, taking 7 (2d6) fire damage on a failed save, or half as much on a successful one.",
        "Creatures in the area make a DC 13 CON save  taking 2d6 fire damage on a failure or half "
        "damage on a success.",
        "Each creature nearby makes a DC 13 Constitution saving throw. Those that fail take 7 "
        "(2d6) "
        "fire damage; those that succeed take half the damage.",
        "Each creature in a 10-foot cube takes 7 (2d6) fire damage (DC 13 Con save for half).",
    ],
)
def test_a_save_for_half_reads_in_any_authors_words(text):
    reading = read(text)
    assert (reading.steps, reading.area) == ((con(FIRE, half=True),), True)
    assert "reminder" not in verdicts(text)


@pytest.mark.parametrize(
    ("rider", "steps"),
    [
        (
            "If the target is Small or smaller, it falls prone.",
            [d.If((p.OfSize("small"),), (PRONE,))],
        ),
        (
            "If the target is a fiend or undead, it takes an extra 7 (2d6) fire damage.",
            [d.If((p.OfType(("fiend", "undead")),), (FIRE,))],
        ),
        ("The target is knocked prone unless it succeeds on a DC 13 Con save.", [con(PRONE)]),
        (
            "The target must succeed on a DC 13 Constitution saving throw or be knocked prone and "
            "blinded until the end of the snark’s next turn.",
            [con(PRONE, lasting("blinded", until="source_ends"))],
        ),
        (
            "The target makes a DC 13 Con save. On a failure it is deafened and stunned for 1 "
            "minute. "
            "It repeats the save at the end of each of its turns, ending the effect on a success.",
            [con(lasting("Ooze", 10, conditions=("deafened", "stunned"), triggers=(AGAIN,)))],
        ),
        (
            "The target is grappled (escape DC 12). Until this grapple ends, it is restrained and "
            "takes 7 (2d6) fire damage at the start of each of the snark's turns.",
            [
                lasting(
                    "grappled",
                    conditions=("restrained",),
                    triggers=(d.Trigger("source_turn_starts", (FIRE,)),),
                    way_out=d.WayOut(12),
                )
            ],
        ),
        (
            "The target must succeed on a DC 13 Con save or become waterlogged for 1 hour. While "
            "waterlogged, it has disadvantage on Dexterity checks.",
            [
                con(
                    lasting(
                        "Waterlogged",
                        600,
                        modifiers=(m.Disadvantage(("check",), when=(p.Tagged(("dex",)),)),),
                    )
                )
            ],
        ),
        (
            "The target's hit point maximum is reduced by an amount equal to the cold damage "
            "taken, "
            "and the snark regains hit points equal to that amount.",
            [d.Drain(d.Share(("cold",))), d.On("self", (d.Heal(d.Share(("cold",))),))],
        ),
        (
            "If the target has 20 hit points or fewer, it dies. Otherwise, it gains one level of "
            "exhaustion.",
            [d.If((p.HitPoints(20),), (d.Become("dead"),), (d.Exhaust(),))],
        ),
        (
            "If this damage reduces the target to 0 hit points, it is unconscious and stable.",
            [d.If((p.Dropped(),), (d.Become("stable"),))],
        ),
        (
            "The target must succeed on a DC 13 Con save or fall prone. The slime has no effect "
            "on oozes.",
            [d.If((p.Not((p.OfType(("ooze",)),)),), (con(PRONE),))],
        ),
        (
            "The target is blinded until it takes an action to wipe its eyes.",
            [lasting("blinded", way_out=d.WayOut(skills=()))],
        ),
        (
            "On a critical hit, the snark makes a beak attack.",
            [d.If((p.Tagged(("critical",)),), (d.Use("Beak"),))],
        ),
    ],
)
def test_riders(rider, steps):
    assert read(HIT + rider).steps == (d.Attack(5, (COLD, *steps)),)
    assert "reminder" not in verdicts(HIT + rider)


@pytest.mark.parametrize(
    "rider",
    [
        "The target is poisoned or blinded until the end of its next turn.",
        "The target takes 7 (2d6) fire damage for every 5 feet that it moves.",
        "The target has disadvantage on attack rolls.",
        "The target is turned into a newt and moves 5 feet.",
        "The target loses its next turn.",
        "The target is transported to a dark room for 1 minute.",
        "The snark takes 7 (2d6) fire damage and is pushed 5 feet if it stops inside a wall.",
        "The snark moves 10 feet and summons two eels.",
        "While frightened, the target's speed is 0.",
        "On a failed save, the target is stunned.",
        "The target can repeat the saving throw at the end of each of its turns.",
    ],
)
def test_what_isnt_understood_is_a_reminder_and_the_hit_still_lands(rider):
    assert read(HIT + rider).steps == (d.Attack(5, (COLD, d.Remind(rider))),)
    assert verdicts(HIT + rider)[-1] == "reminder"


def test_a_second_attack_isnt_made_on_the_creature_just_felled():
    rider = "If this damage reduces the target to 0 hit points, the snark can make a Beak attack."
    assert read(HIT + rider).steps[0].hit[1] == d.If((p.Dropped(),), (d.Suggest("Beak"),))


def test_it_isnt_guessed_at_when_it_could_be_either():
    assert (
        verdicts("The snark pulls one creature 10 feet. It takes 2d6 fire damage.")[1] == "reminder"
    )


def test_a_save_is_still_rolled_when_its_failure_isnt_understood():
    text = "The target must succeed on a DC 13 Constitution saving throw or lose its shadow."
    assert read(text).steps == (con(d.Remind(text)),)


def test_nothing_is_played_of_a_roll_that_isnt_understood():
    text = "Whoever hums makes a DC 13 Wisdom saving throw. The target takes 7 (2d6) fire damage."
    assert verdicts(text) == ["reminder", "reminder"]


def test_half_of_one_type_isnt_taken_for_half_of_all():
    text = (
        "The target makes a DC 13 Con save. On a failure, it takes 2d6 fire damage and 1 cold "
        "damage. On a success, it takes half the fire damage."
    )
    assert verdicts(text) == ["played", "played", "reminder"]


def test_a_state_that_is_never_explained_is_kept_but_isnt_called_played():
    text = "The target must succeed on a DC 13 Con save or be befuddled for 1 minute."
    assert read(text).steps == (con(lasting("Befuddled", 10), d.Remind(text)),)
    assert verdicts(text) == ["reminder"]


def test_a_reminder_comes_back_at_the_moment_that_it_names():
    later = (
        "At the start of each of its turns, a poisoned target blurts out a secret for 1d4 damage."
    )
    (attack,) = read(f"{HIT}The target is poisoned for 1 minute. {later}").steps
    assert attack.hit[1].rules.triggers == (d.Trigger("turn_starts", (d.Remind(later),)),)


def test_options_that_nobody_has_chosen_arent_played():
    text = "The snark does one of the following: It regains 5 hit points. It makes a Beak attack."
    assert set(verdicts(text)) == {"reminder"}


def test_movement_is_the_tables():
    assert verdicts("The snark swims up to half its speed, leaving a cloud of silt.") == ["table"]


def test_a_renamed_monster_is_known_by_what_its_text_calls_it():
    text = "The target is stunned until the end of the grues next turn."
    assert read(text).steps == (lasting("stunned", until="source_ends"),)


def test_a_spell_takes_its_figures_from_the_caster():
    context = Context(entry="Scald", casting=d.Casting(13, 5, 3))
    text = (
        "A creature you touch must succeed on a Constitution saving throw or take 2d6 fire damage."
    )
    assert read(text, context).steps == (con(FIRE),)


def test_questions_and_lasting_clauses_stand_alone():
    assert read_when("the target is Prone", SNARK) == (p.Has(("prone",)),)
    assert read_when("the target is in a mood", SNARK) is None
    assert read_lasting("The snark has Advantage on attack rolls while Bloodied.", SNARK) == (
        m.Advantage(("attack",), when=(p.Is("bloodied", "self"),)),
    )


def test_a_text_past_the_limit_is_one_reminder():
    text = HIT * (MAX_TEXT // len(HIT) + 1)
    assert read(text).steps == (d.Remind(text),)


def test_scrambled_texts_give_whole_definitions_and_account_for_every_word():
    rng = random.Random(14)
    blocks = [each.block for edition in ("2024", "2014") for each in listings(edition)[::4]]
    texts = [entry.text for block in blocks for entry in block.entries if "DC" in entry.text]
    sentences = [each for text in texts for each in re.split(r"(?<=\.) ", text)]
    words = [*" ".join(texts).split(), "0", "0d0", "99999999999", "−", "İ", "²", "(", "\n"]
    for _ in range(600):
        pieces = " ".join([rng.choice(texts), *rng.sample(sentences, 2)]).split()
        for _ in range(rng.randrange(4)):
            at = rng.randrange(len(pieces))
            pieces[at : at + rng.randrange(3)] = rng.sample(words, rng.randrange(1, 3))
        text = " ".join(pieces)
        reading = read(text)
        covered = "".join(text[start:end] for start, end, _ in reading.sentences)
        assert re.sub(r"[\W_]", "", covered) == re.sub(r"[\W_]", "", text)
        assert (
            msgspec.json.decode(msgspec.json.encode(reading.steps), type=d.Steps) == reading.steps
        )
        steps = list(d.walk(reading.steps, later=True))
        reminders = {step.text for step in steps if isinstance(step, d.Remind)}
        for start, end, verdict in reading.sentences:
            assert verdict != "reminder" or " ".join(text[start:end].split()) in reminders, text
        for step in steps:
            for part in step.parts if isinstance(step, d.Damage) else ():
                assert not part.roll or parse(part.roll)
