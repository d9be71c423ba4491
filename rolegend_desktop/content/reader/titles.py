"""An entry's name, and the limits in the brackets after it."""

import re
from typing import Literal, NamedTuple

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import (
    LEGENDARY_ACTIONS,
    Counter,
    Refill,
    spell_slots_name,
)
from rolegend_desktop.model.statblock import Entry

_BRACKETS = re.compile(r"\(([^()]*)(?:\)|$)")
_LIMIT = re.compile(
    r"recharges?(?: on)?(?: an?)? (?P<recharge>[1-6])(?: ?(?:[-–—]|to|or) ?6)?"
    r"|recharges? (?:after|on|with|following) an? (?P<rest>short|long)(?: or (?:a )?long)? rest"
    r"|(?:or )?(?P<lair>\d{1,3}) ?/ ?day in (?:its )?lair"
    r"|(?P<uses>[1-9]\d{0,2}) ?(?:/|per) ?(?P<per>day|long rest|short(?: or long)? rest|rest|week)"
    r"(?: each)?"
    r"|(?:1 ?/ ?|once per )(?P<once>turn|round)"
    r"|(?:costs )?(?P<cost>[1-9]) (?:legendary )?actions?"
    r"|(?P<slot>[1-9])\w\w[- ]level"
    r"|(?P<bloodied>(?:only )?while bloodied|bloodied only)"
    r"|(?P<weak>\d{1,3}) (?:hp|hit points) or (?:fewer|less)"
    r"|(?P<concentration>concentration)|(?P<uses_up>[1-3])"
    r"|(?P<bonus>bonus action)",
    re.IGNORECASE,
)
_LEGENDARY_USES = re.compile(
    r"action uses: (\d{1,2})(?: \((\d{1,2}) in lair\))?|(\d{1,2}) legendary actions?", re.IGNORECASE
)
_USUAL_LEGENDARY_USES = 3


class Title(NamedTuple):
    name: str
    counter: Counter | None = None
    costs: tuple[d.Cost, ...] = ()
    once: Literal["turn", "round"] | None = None
    requires: p.When = ()
    remark: str = ""  # Whatever else the brackets say.
    is_spell: bool = False
    is_bonus_action: bool = False
    concentrates: bool = False


def name_of(entry: Entry) -> str:
    """Without its brackets."""
    return " ".join(_BRACKETS.sub("", entry.name).split()).strip(" .")


def read_title(entry: Entry) -> Title:
    name = name_of(entry)
    said: dict[str, str] = {}
    remarks = []
    for brackets in _BRACKETS.findall(entry.name):
        for piece in map(str.strip, re.split("[,;]", brackets)):
            if limit := _LIMIT.fullmatch(piece):
                said |= {key: value.lower() for key, value in limit.groupdict().items() if value}
            elif piece:
                remarks.append(piece)
    counter = _counter(name, said)
    costs = [d.Cost(name)] if counter else []
    if entry.section == "legendary":
        costs.append(d.Cost(LEGENDARY_ACTIONS, int(said.get("cost") or said.get("uses_up", "1"))))
    if "slot" in said:
        costs.append(d.Cost(spell_slots_name(int(said["slot"]))))
    if "uses_up" in said and entry.section != "legendary":
        remarks.append(said["uses_up"])
    requires: p.When = (p.Is("bloodied", "self"),) if "bloodied" in said else ()
    if "weak" in said:
        requires += (p.HitPoints(int(said["weak"]), "self"),)
    if said.get("per") == "week":
        remarks.append(f"{said['uses']}/Week")
    return Title(
        name,
        counter,
        tuple(costs),
        once=None if "once" not in said else "turn" if said["once"] == "turn" else "round",
        requires=requires,
        remark=", ".join(remarks),
        is_spell="slot" in said,
        is_bonus_action="bonus" in said,
        concentrates="concentration" in said,
    )


def _counter(name: str, said: dict[str, str]) -> Counter | None:
    if "recharge" in said:
        return Counter(name, refill="recharge", recharge_on=int(said["recharge"]))
    per = said.get("rest") or said.get("per")
    if not per:
        return None
    refill: Refill = "short_rest" if per.startswith(("short", "rest")) else "long_rest"
    uses = int(said.get("uses", 1))
    in_lair = max(int(said.get("lair", 0)) - uses, 0)
    return Counter(name, uses, "never" if per == "week" else refill, in_lair=in_lair)


def legendary_counter(entries: tuple[Entry, ...]) -> Counter | None:
    legendary = [entry for entry in entries if entry.section == "legendary"]
    if not legendary:
        return None
    said = _LEGENDARY_USES.search(f"{legendary[0].name} {legendary[0].text[:1000]}")
    uses = (said and int(said[1] or said[3])) or _USUAL_LEGENDARY_USES
    in_lair = int(said[2]) - uses if said and said[2] else 0
    return Counter(LEGENDARY_ACTIONS, uses, "turn", in_lair=max(in_lair, 0))
