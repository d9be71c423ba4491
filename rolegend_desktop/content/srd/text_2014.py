"""Plain text from the SRD 5.1 package, which has Markdown and a scanner's slips in it."""

import re

from rolegend_desktop.content.srd.corrections import MISPRINTS_2014

_TIDYING = (
    (r"(?m)^\|[-| ]+\|$|^#+ ", ""),
    (r"(?m)^\| *| *\|$", ""),
    (r" *\| *", "\t"),
    (r"(?<=\t)--", "—"),
    (r"\*+(\w[^*\n]*)\*+", r"\1"),
    (r"\*", "†"),  # What is left marks a footnote.
    (r"(?m)^- (?=[^:\n]*\) ?:)", ""),
    (r"(?m)^- ", "• "),
    (r"\n+", "\n"),
    (r"  +", " "),
    (r"(?<=\d) (?=d\d|-foot)", ""),
    (r"(?<=\d)ft\.", " ft."),
    (r"ft\. ,", "ft.,"),
    (r"Attack:\+ ", "Attack: +"),
    (r"(?<=\w)'", "’"),
)


def tidied(owner: str, text: str) -> str:
    misprint = MISPRINTS_2014.get(owner)
    for pattern, right in (misprint, *_TIDYING) if misprint else _TIDYING:
        text = re.sub(pattern, right, text)
    return text.strip()
