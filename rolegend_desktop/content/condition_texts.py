"""What each condition means, to be read."""

import tomllib
from functools import cache

from rolegend_desktop.assets import resource
from rolegend_desktop.content.srd.files import records_2014
from rolegend_desktop.model.vocabulary import Edition


@cache
def condition_texts(edition: Edition) -> dict[str, list[str]]:
    """Paragraphs by lower-case name: SRD 5.1's own text, or a summary of SRD 5.2.1's."""
    if edition == "2024":
        return tomllib.loads(resource("conditions.toml").read_text(encoding="utf-8"))
    return {
        raw["index"]: [paragraph.removeprefix("- ") for paragraph in raw["desc"]]
        for raw in records_2014("Conditions")
    }
