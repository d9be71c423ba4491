"""The words for a result: "Hit:", "Second Failure:", "on a successful save"."""

from rolegend_desktop.content.reader.clauses import (
    Outcome,
)
from rolegend_desktop.content.reader.words import (
    NUMBER,
    TARGET,
    TARGETS,
    Rules,
)

LABELS = Rules[Outcome]()
LABELS.means("hit or miss|failure or success|success or failure", Outcome("either", "label"))
LABELS.means("hit", Outcome("hit", "label"))
LABELS.means("miss", Outcome("miss", "label"))
LABELS.means("second failure|subsequent failures", Outcome("fail_again", "label"))
LABELS.append(
    (
        rf"failure by (?P<by>{NUMBER}) or more",
        lambda cursor, words: Outcome("fail", "label", by=int(words["by"])),
    )
)
LABELS.append(
    (
        r"on an? (?P<low>\d\d?)(?: (?:to |or |through )?(?P<high>\d\d?))?(?= (?:the|it|SELF) )"
        r"|^(?P<first>\d\d?) (?P<last>\d\d?)(?= (?:the|it) )",
        lambda cursor, words: Outcome(
            "face",
            "label",
            by=int(words["low"] or words["first"]),
            at_most=int(words["high"] or words["low"] or words["last"]),
        ),
    )
)
LABELS.means("(?:first )?failure|failed save", Outcome("fail", "label"))
LABELS.means("success|successful save", Outcome("success", "label"))

_SAVE = rf"(?:the|this|{TARGETS}) save"
_SUCCEEDS = (
    rf"(?:if|when) (?:{_SAVE} (?:is successful|succeeds)|(?:{TARGET}|a creature|a target) "
    r"(?:succeeds(?: on (?:the|this|a|its) save)?"
    r"|makes (?:its|the|a successful) save|successfully "
    r"saves(?: against (?:the effect|(?:\w+ ){0,2}\w+(?= it is)))?))"
)
PROSE = Rules[Outcome]()
PROSE.means(
    "on a successful check|if the check (?:succeeds|is successful)",
    Outcome("success", of_check=True),
)
PROSE.means("on a failed check|if the check fails", Outcome("fail", of_check=True))
PROSE.append((
    rf"(?:if (?:{_SAVE} fails|(?:{TARGET}|a creature|a target) fails(?: (?:the|this|its) save)?)"
rf"|on a (?:failure|failed save)) by (?P<by>{NUMBER}) or more",
    lambda cursor, words: Outcome("fail", by=int(words["by"])),
))  # fmt: skip
PROSE.append(
    (
        rf"if {_SAVE} (?:result|total) is (?P<most>{NUMBER}) or (?:lower|fewer)",
        lambda cursor, words: Outcome("fail", at_most=int(words["most"])),
    )
)
PROSE.means(
    r"on a (?:failure|failed (?:save|one)|fail)"
    rf"|if (?:{_SAVE} (?:fails|is failed)|(?:{TARGET}|a creature|a target) fails"
    r"(?: (?:the|this|its) save)?(?! an? ))",
    Outcome("fail"),
)
PROSE.means(
    rf"{_SUCCEEDS} or (?:if )?(?:the|this) (?:effect|condition) "
    r"(?:ends(?: (?:for|on) it)?|on it ends)",
    Outcome("freed"),
)
PROSE.means(rf"(?:on|with) a (?:success|successful (?:save|one))|{_SUCCEEDS}", Outcome("success"))
PROSE.means(r"after making a successful save(?: against it)?(?= $)", Outcome("success"))
PROSE.means(r"success(?= ends )", Outcome("success"))
PROSE.means(r"on a hit|if (?:the|this|that) attack hits", Outcome("hit"))
PROSE.means(r"on a miss|if (?:the|this|that) attack misses", Outcome("miss"))
