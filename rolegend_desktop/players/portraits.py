"""A creature as it seems, so that no wording can depend on what it really is."""

import re
from functools import cache

from msgspec.structs import replace

from rolegend_desktop.keystone.forms import true_form
from rolegend_desktop.model.action import Portrait
from rolegend_desktop.model.creature import Creature, split_number
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.players.sight import Sight

_FORM = re.compile(r"\s*[,(].*")  # Werewolf, Hybrid Form


@cache
def monster_types() -> dict[str, str]:
    """By name in lower case, for both SRDs."""
    from rolegend_desktop.content.catalogue import listings

    known = (*listings("2014"), *listings("2024"))
    return {
        n.casefold(): each.type for each in known for n in (each.name, _FORM.sub("", each.name))
    }


def seeming_type(name: str) -> str:
    return monster_types().get(split_number(name)[0].casefold(), "")


def as_it_seems(portrait: Portrait, name: str) -> Portrait:
    """A monster's article and body follow from `name` alone, whether it is a disguise or not."""
    if portrait.kind == "character":
        kind, species = "" if portrait.alias else portrait.type, ""
    else:
        kind = seeming_type(name)
        species = split_number(name)[0] if kind else ""
    return replace(portrait, name=name, type=kind, species=species, alias="", hidden=False)


def portrait_in_sight(creature: Creature, sight: Sight) -> Portrait:
    if creature.form and not sight.form(creature):
        creature = true_form(creature)
    portrait = as_it_seems(Portrait.of(sight.without_secrets(creature)), sight.name(creature))
    if creature.down and not sight.shows_saves(creature):
        return replace(portrait, status=Status.DYING, fate_secret=True)
    return portrait
