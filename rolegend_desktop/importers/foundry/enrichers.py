"""An item's description as plain text, with its [[commands]] and @links worked out."""

import re

from rolegend_desktop.importers.foundry import formulas
from rolegend_desktop.importers.foundry.actor import SKILL_KEYS
from rolegend_desktop.importers.foundry.features import Feature
from rolegend_desktop.importers.values import listed, paragraphs, quoted, without_html
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, DAMAGE_TYPES

_LABEL = r"(?:\{([^{}]{0,200})\})?"
_COMMAND = re.compile(r"\[\[(/?[a-z]+\b)? ?((?:[^\[\]]|\[[^\[\]]{0,40}\]){0,300})\]\]" + _LABEL)
_LINK = re.compile(r"([@&]\w+)\[([^\[\]]{0,300})\]" + _LABEL)
_OPTION = re.compile(r"(\w+)=(\"[^\"]*\"|\S*)")
_SECRET = re.compile(r"<section[^<>]{0,200}secret[^<>]{0,200}>(.*?)</section>", re.DOTALL)
_SWITCHES = {"average", "extended", "long", "short", "lowercase", "uppercase", "capitalize", "temp"}
_NAMES = {**{str(short): name for short, name in ABILITY_NAMES.items()}, **SKILL_KEYS}


def description(feature: Feature, modern: bool) -> str:
    html = feature.system["description.value"].text
    # Older monsters keep their rules in a secret section, beside a line for the players.
    if not modern and (secrets := _SECRET.findall(html)):
        html = "\n".join(secrets)
    text = _LINK.sub(_link, without_html(html))
    text = _COMMAND.sub(lambda command: _command(feature, modern, command), text)
    return paragraphs(text).replace("ft..", "ft.")


def _link(link: re.Match[str]) -> str:
    target = _OPTION.sub(lambda option: "" if option[1] == "apply" else option[2], link[2]).strip()
    return link[3] or (target if link[1].startswith("&") else target.rpartition(".")[2])


def _command(feature: Feature, modern: bool, command: re.Match[str]) -> str:
    verb, label = command[1] or "", command[3] or ""
    options = {key: value.strip('"') for key, value in _OPTION.findall(command[2])}
    given = _OPTION.sub("", command[2]).partition("#")[0].split()
    words = [word for word in given if word not in _SWITCHES]
    identity = options.get("activity", "")
    extended = "extended" in (*given, options.get("format"))
    text = ""
    match verb:
        case "lookup":
            text = _looked_up(feature, listed(words, " ").lstrip("@"), identity, label)
            return text.lower() if "lowercase" in given else text
        case "/attack":
            activity = feature.activity("attack", identity=identity)
            if extended and activity:
                text = feature.attack_text(activity, modern)
            else:
                text = listed(words, " ") or f"{feature.to_hit(activity):+}"
        case "/damage" | "/heal" | "/healing":
            text = _damage(feature, words, options, healing=verb != "/damage")
            text = f"Hit: {text} damage" if extended and text else text
        case "/save" | "/check" | "/skill" | "/concentration":
            text = _test(feature, verb, words, options)
        case "/item":
            wanted = listed(words, " ")
            items = (i for i in feature.actor.items if i["_id"].text == wanted.rpartition(".")[2])
            text = next((item["name"].text for item in items), wanted)
        case "/r" | "/roll" | "/gmr" | "/br" | "":
            text = formulas.dice(listed(words, " "), feature.actor.lookup) or listed(words, " ")
    if not (label or text):
        feature.actor.flags.append(f"{feature.name}: {quoted(command[0])} could not be worked out.")
    return label or text


def _looked_up(feature: Feature, path: str, identity: str, fallback: str) -> str:
    activity = feature.activity(identity=identity) if identity else None
    if path == "name":
        return feature.actor.name
    if activity is None:
        value = feature.actor.lookup(path) or feature.system[path.removeprefix("item.")].text
    elif path.endswith("dc.value"):
        value = str(feature.dc(activity) or "")
    else:
        value = activity[path].text or feature.system[path].text
    if not (value or fallback):
        feature.actor.flags.append(f"{feature.name}: the file has no value for {quoted(path)}.")
    return value or fallback


def _damage(feature: Feature, words: list[str], options: dict[str, str], healing: bool) -> str:
    """Without the last word, "damage", which the description supplies."""
    kinds = ("heal",) if healing else ("attack", "damage", "save")
    dealing = (each for each in feature.activities if each["type"].text in kinds)
    activity = feature.activity(identity=options["activity"]) if options.get("activity") else None
    activity = activity or next(filter(feature.damage_text, dealing), feature.activity(*kinds))
    types = [word for word in (*words, options.get("type", "")) if word.lower() in DAMAGE_TYPES]
    formula = options.get("formula") or listed((w for w in words if not w.isalpha()), " ")
    if formula:
        return feature.amount_text(formula, types, activity)
    text = feature.damage_text(activity).removesuffix(" damage")
    return re.sub(r" (?:healing|temphp)$", "", text)


def _test(feature: Feature, verb: str, words: list[str], options: dict[str, str]) -> str:
    named = [*words, options.get("ability", ""), options.get("skill", "")]
    names = listed((_NAMES.get(word, word.title()) for word in named if word.isalpha()), " ")
    formula = options.get("dc") or next((word for word in words if not word.isalpha()), "")
    dc = formulas.number(formula, feature.actor.lookup)
    text = f"DC {dc} {names}" if dc else names
    if not text:
        kind = "save" if verb == "/save" else "check"
        text = feature.save_text(feature.activity(kind, identity=options.get("activity", "")))
    long = options.get("format") == "long"
    return f"{text} {'saving throw' if verb == '/save' else 'check'}" if long and text else text
