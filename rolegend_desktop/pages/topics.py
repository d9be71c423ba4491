"""Typesets what Look up has found."""

from rolegend_desktop.campaign.lookup import Topic
from rolegend_desktop.content.spells import Spell
from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.pages.markup import escaped
from rolegend_desktop.pages.spells import spell_html, text_html


def source_html(topic: Topic, edition: Edition) -> str:
    year = f" ({topic.edition})" * bool(topic.edition)
    aside = " · <span class=warn>the other edition</span>" * (topic.edition not in (None, edition))
    return f"<p class=small>{topic.source}{year}{aside}</p>"


def topic_html(topic: Topic, entry: str | Spell) -> str:
    if isinstance(entry, Spell):
        return spell_html(entry)
    kind = " · ".join(filter(None, (topic.kind * (topic.kind != "Magic item"), topic.about)))
    head = f"<p class=name>{escaped(topic.name)}</p><p class=kind>{escaped(kind)}</p>"
    return head + text_html(entry)
