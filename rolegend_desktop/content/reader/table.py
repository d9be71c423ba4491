"""Tells words that are the table's to mind from words that change a number."""

import re

from rolegend_desktop.content.reader.words import CONDITION, SIZE, Cursor

# No phrase with one of these is passed over, unless a rule of the grammar has taken it.
MECHANICAL = (
    rf"{CONDITION}|\d*d\d\S*|[+-]\d+|damaged?|hp|dc|ac|saves?|checks?|(?:dis)?advantage|rolls?"
    r"|(?<!opportunity )attacks?|attacking|hits|miss(?:es)?|bonus(?! action)|penalty|reactions?"
    r"|casts?|spells?|dies?|kills?|killed|slain|dead(?! for)|immun\w+|resist\w+|vulnerab\w+"
    r"|curse[ds]?|diseased?|exhaust\w+|concentrat\w+|grappl\w+|swallow\w*|engulf\w*|scores?"
    r"|regains?|heal(?:s|ed|ing)?|fails?|failed|failure|succe\w+|initiative|statistics|stat"
    r"|asleep|slowed|confused|bloodied|recharges?|doubled?|twice|critical|%|percent|levels?"
)
MOVES = (
    r"(?:moves?|fly|flies|swims?|burrows?|climbs?|jumps?|leaps?|teleports?|pulls?|push(?:es)?"
    r"|drags?|shifts?|spends? \d+ feet|detach(?:es)? itself)"
)
_MECHANICAL = re.compile(rf"(?<!\S)(?:{MECHANICAL}) ")
# Mechanical words that, so used, only say who or what is meant.
_HARMLESS = re.compile(
    rf"(?:the|a|an|any|all) (?:{CONDITION}|cursed|swallowed|engulfed) (?:target|creature)s? "
    r"|^while (?:charmed|invisible|frightened) |is invisible with its? $|(?:can|to) grapple "
    r"|(?:game )?statistics (?:other than [a-z ]{1,30}? )?(?:are|remain) (?:otherwise )?"
    r"(?:the same|unchanged) |(?:wears|wearing) or \w+ |if (?:it|SELF) dies (?=it reverts|$)"
    r"|^if this (?:damage|attack) kills the target |or until SELF dies $"
    r"|of \d \w\w level or lower the spell |by a (?:\d \w\w level )?spell "
    rf"|(?<=creature ){CONDITION} in this way |(?<=target ){CONDITION} in this way "
    r"|rolls (?:from|over|out|forward|through|across|itself|around|into) "
)
_SCENERY = re.compile(
    rf"(?<!\S)(?:{MOVES}|movement|speed|obscured|light|darkness|darkvision|terrain|corners"
    r"|equipment|carrying|wearing|flames|carries|objects?|plane|true form|each form|its form"
    r"|disperse[sd]?|fog"
    r"|telepathic\w*|communicate|thoughts|emotion\w+|alignment|memories|audible|heard|illusion"
    r"|returns to|lasts|at a point|pass through|wall|believes|weightless|appear|inspection"
    r"|tracked|barriers"
    r"|cosmetic|visible|surface|reload|regards|obeys|control|ally|unchanged|grapple|disappears"
    r"|severs|knows|regrows|can stop \w+ing at any time|aloft|portal|ignores (?:half "
    r"|three quarters )?cover"
    r"|this action only (?:if|while|when|in|at|during)|(?:remains|persists|lingers) (?:\w+ )?for) "
)
# More creatures in the fight, or more for one to do, is never scenery.
_NOT_SCENERY = re.compile(
    r"(?<!\S)(?:summons?|calls?|called|conjures?|animates?|splits?|duplicates?|rises|possess\w*"
    r"|must|gains?|loses|suffers?|takes(?! (?:an|a bonus|its) action| SELFS requests)"
    r"|extra(?! movement)"
    r"|unaffected|in size|actions|ends all|polymorphs|transformed into|repeats?"
    r"|uses(?! this action again)|start burning|catch fire|reduction"
    r"|(?:effects?|condition|poison|charm|fear|paralysis|blindness|target|creature) "
    r"(?:lasts?|remains|persists) .*(?:turn|round|minute|hour|rest)s?) "
)
_BECOMES = re.compile(
    r"(?:target|creature) (?:is|becomes) (?!under|pushed|pulled|thrown|moved|unaware|more than"
    r"|still"
    r"|an? |within|in )| trait (?!$)"
)
_NOT_A_GLOSS = re.compile(
    r"^(?:it )?(?:is|be|becomes?) (?!a willing)|^until .*(?:turn|round|minute|hour)"
    r"|(?<!\S)(?:gains?|loses?|suffers?"
    r"|summons?|repeats?|extra|(?:un)?affected|treated|instead|cant \w+ (?:\w+ ){0,3}actions|size"
    r"|transform\w*|polymorph\w*|rises|counts as|uses?) "
)
_KINDS = re.compile(
    # What becomes of the dead, in time.
    r"(?:(?:the body of )?an?|if an?|if the) [a-z ]{0,30}(?:slain|killed|dies|reduced to 0 hp) "
    r"(?:by|in|from) "
    r"(?![a-z ]*(?:SELF (?:re)?gains|dies ))[^0-9]{0,90}"
    r"(?:rises [a-z0-9 ]{0,30}(?:later|following|next)|absorbed|crumbles|eats"
    r"|turns to (?:ash|dust))[^0-9]*$"
    r"|(?:if )?(?:an?|the) [a-z ]{0,30}(?:slain|killed|dies) (?:by|in|from|while) "
    r"(?!.*(?:damage .* damage|hp|save|initiative|turn|rounds?|must|SELF (?:re)?gains) )"
    r"(?=.*(?:rises|corpse|body|returns) ).* (?:hours?|days?|weeks?|moon|night|midnight|dusk) "
    # A thing with hit points of its own.
    r"|(?:alternatively )?(?:the|each|SELFS) (?:(?!target|creature|SELF)\w+ ){1,3}"
    r"(?:has (?:an )?ac|is an object|can be (?:attacked|damaged))(?!.* (?:save|takes) )"
    r"|this attack deals double damage (?:to|against) objects(?: (?:and )?structures| vehicles)* $"
    r"|the net has no effect on creatures that are formless "
    r"|(?:alternatively )?dealing \d+ \w+ damage to the \w+ ac \d+ (?:frees|destroys|severs) "
    rf"|SELF can \w+ (?:only |up to )?\w+ {SIZE} (?:\w+ ){{1,14}}at (?:a time|one time|once) $"
    r"|(?:unattended|nonmagical|flammable) objects (?!and creatures|or creatures)(?!.* creature)"
    r"|damaging the \w+ deals no damage |the spell damages objects "
    r"|if the target is (?:an? )?(?:unattended )?flammable object (?!or )"
    r"|the \w+ returns to SELFS hand |while in \w+ form SELF cant speak $"
    r"|SELF can (?:smother|hold|carry) only one creature at a time $"
    r"|SELF can (?:\w+ up to|move at full speed) [a-z ]{0,70}$|SELFS movement doesnt provoke "
    r"|an? creature [a-z0-9 ]{0,40} makes this save only once $|SELF gains the targets memories "
    r"|each \d+ feet section has ac |if (?:the|any of the) darkness overlaps "
    r"|being underwater doesnt grant resistance "
    r"|SELF can have no more than \w+ \w+ under its control "
    r"|to do so SELF must (?:see|have|be) (?!.* (?:save|damage|hp) )"
    r"|SELF cant cast this spell and a 1 st level or higher spell on the same turn $"
    r"|if this attack deals damage SELFS movement doesnt provoke "
    r"|(?:the|an?) (?:target|creature) (?:slain [a-zA-Z ]+ and )?can be restored to life only "
    r"|an? creature can benefit from only one [a-z ]+ at a time (?:and SELF cant target itself )?$"
    r"|before the target first rises |its corpse rises [a-z0-9 ]{0,30}later [^0-9]*$"
    r"|if SELF sees its reflection in the \w+ SELF must make this save $"
    r"|while the target has any exhaustion levels it appears "
)
_CONDUCT = re.compile(
    r" (?:does nothing|takes no action|attacks? (?:the nearest|an object)"
    r"|attack against (?:a randomly|a random|the nearest)"
    r"|must (?:spend its turns?|use its movement|take the dash action|move|flee)"
    r"|only the dash action|cant willingly move) "
)
_STOPS = r"and|or|but|until|if|unless|while|when|whenever|for|at which|at the (?:start|end)|instead"


# "as its limbs freeze", to the end of the sentence.
_HOW_IT_LOOKS = re.compile(
    r"as (?!an? (?:bonus |free )?action|if|though|long|soon|far|normal|usual|part|well|per|much"
    r"|many|described|detailed|above|below|with|for|by|in|its? (?:next )?(?:action|turn))"
    rf"(?!.* (?:{MOVES}|pushed|pulled|thrown|speed|until|unless|if|must|cant|trait|\d+"
    r"|turns?|rounds?|minutes?|hours?) )"
)
_CALLS_UP_WEATHER = re.compile(
    r" summons (?:forth )?(?:an? )?(?:\w+ ){0,2}(?:vine|root|wave|gust|blast|cloud|storm|burst"
    r"|bolt|column|wind"
    r"|pillar|ball|beam|rain|flame)s? "
)


def is_mechanical(words: str) -> bool:
    return bool(_MECHANICAL.search(_HARMLESS.sub("", words)))


def is_scenery(words: str) -> bool:
    """Whether a whole sentence is about the map, the senses, objects or another day."""
    if _KINDS.match(words):
        return True
    if is_mechanical(words) or _NOT_SCENERY.search(words) or _BECOMES.search(words):
        return False
    return bool(_SCENERY.search(words))


def is_gloss(words: str) -> bool:
    """Whether words about a creature under some effect leave every number as it is."""
    return not (is_mechanical(words) or _NOT_A_GLOSS.search(words) or _BECOMES.search(words))


def is_conduct(words: str) -> bool:
    """Whether they only say what a creature does with its turn, which its player then does."""
    rest = re.sub(r"(?<!\S)attacks? ", "", words)
    return bool(_CONDUCT.search(words)) and not is_mechanical(rest)


def is_opening(words: str) -> bool:
    """Whether a sentence may be mere colour, given that the roll comes after it."""
    if re.search(r"(?:^| if |^if )(?:the|each|an?|any|one) (?:target|creature)| cant ", words):
        return False
    words = _CALLS_UP_WEATHER.sub(" ", words)
    return not is_mechanical(words) and not re.search(r" (?:gains?|summons?|must|loses) ", words)


def pass_over(cursor: Cursor, stops: str = _STOPS) -> bool:
    """Passes plain words, up to the next pause or joint. False if there are none."""
    start = cursor.at
    while not (cursor.done or cursor.sees(stops) or cursor.sees(MECHANICAL)):
        cursor.skip()
        if cursor.at_pause:
            break
    return cursor.at > start


def closing_colour(cursor: Cursor) -> bool:
    """Passes the rest of the sentence, if it only says how the thing looks."""
    if not (_HOW_IT_LOOKS.match(cursor.text, cursor.at) and is_gloss(cursor.rest)):
        return False
    cursor.at = len(cursor.text)
    return True


def colour(cursor: Cursor) -> None:
    """Passes "by sticky webbing" or "as it doubles over"."""
    if not closing_colour(cursor) and cursor.sees(
        r"(?:by|from|of|due to|as (?:it|the|its|SELF)|in(?! addition| melee| this way))"
    ):
        pass_over(cursor, f"{_STOPS}|escape|plus|takes?|must|has|cant?|each|every|per|is")
