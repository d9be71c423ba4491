"""The headings of a stat block's lists of spells: "At Will:", "1st level (4 slots):"."""

import re

HEADING = re.compile(
    r"\b(?:at[- ]will|constant|cantrips?(?: \(at[- ]will\))?"
    r"|(?P<daily>\d{1,2}) ?/ ?(?:day|long rest)(?: each)?"
    r"|(?:\d\w\w[-–])?(?:level (?=\d \())?(?P<level>[1-9])(?:\w\w(?:[- ]level)?)?"
    r" \((?P<slots>\d{1,2}) [^()]*\)) ?: ?",
    re.IGNORECASE,
)


def on_their_own_lines(text: str) -> str:
    """Start a line at each heading that runs on from the text before it."""
    return re.sub(rf" (?={HEADING.pattern})", "\n", text, flags=re.IGNORECASE)
