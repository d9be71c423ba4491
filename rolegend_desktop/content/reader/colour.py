"""Tells a trait's sentences that change no number: breath, senses, looks, and later days."""

import re

from rolegend_desktop.content.reader import table
from rolegend_desktop.content.reader.actions import is_for_the_table
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.words import spelt

# These patterns see `words.Cursor`'s spelling.
_HARMLESS = re.compile(
    r"without (?:needing|having) to make an ability check |(?:deals )?double damage to objects "
    r"|creature it is grappling |while deafened (?=$|and unable)|(?:like|as) the [a-z ]+? spell "
    r"|isnt itself magical |takes up |cost \w+ extra \w+ |extra movement "
    r"|must be (?:submerged|large|medium|huge) |(?:if|when) (?:SELF|it|an? \w+) dies "
    r"|when it uses this trait $"
    r"|(?:can|cant) use (?:the|its) [a-z ]+? action "
    r"|(?:its )?(?:game )?statistics (?:other than [a-z ]+? )?are (?:the same|unchanged) "
)
_OF_A_FIGHT = re.compile(
    r"(?<!\S)(?:summons?|conjures?|splits?|must|gains?|loses|suffers?|takes?|extra|additional"
    r"|(?:bonus )?actions?|turns?|rounds?|affected|unaffected|ignores? (?:other|the) effects?"
    r"|target(?:s|ed)?|surprised|cover|benefits?|destroyed|trait|hit|heads?|modifier|proficiency) "
)
# It comes back to life, but not in this fight.
_ANOTHER_DAY = re.compile(
    r".*(?:new body|returns? to life|back to life|revives|reforms) "
    r".*(?:\d (?:days|hours)|somewhere)"
)
_OF_NO_FIGHT = re.compile(
    r"(?:\w+ ){0,4}nonmagical ammunition (?:\w+ ){0,12}is destroyed "
    r"|(?:in 1 minute )?SELF can eat through "
    r"|only a wish spell |a creature that hears the \w+ can tell "
    r"|(?:no magic can|without SELFS permission no spell can) observe "
    r"|(?:when|while) [a-z ]*(?:asleep|sleeps) [a-z ]* is awake $"
    r"|SELF is immune to (?:scrying and to )?any (?:spell or )?effect that would "
    r"(?:alter its form|sense its emotions)"
)


def is_colour(sentence: str, context: Context) -> bool:
    if is_for_the_table(sentence, context):
        return True
    words = spelt(sentence, context)
    if _ANOTHER_DAY.match(words) or _OF_NO_FIGHT.match(words):
        return True
    words = _HARMLESS.sub("", words).replace("this trait otherwise works ", "")
    return not (table.is_mechanical(words) or _OF_A_FIGHT.search(words))


def changes_a_number(words: str, context: Context) -> bool:
    return table.is_mechanical(spelt(words, context))


def is_for_another_day(sentence: str, context: Context) -> bool:
    return bool(_ANOTHER_DAY.match(spelt(sentence, context)))
