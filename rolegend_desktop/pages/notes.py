"""Typesets a note. Its links name a deed, and its place in the list."""

from rolegend_desktop.campaign.notes import Listed
from rolegend_desktop.pages.markup import escaped
from rolegend_desktop.wording.phrases import clock_text

_LONGEST_OF_A_SHEET = 240


def note_html(place: int, listed: Listed) -> str:
    note, kept = listed.note, listed.number is not None
    about = escaped((note.about or "Campaign").upper())
    when = f" · {clock_text(note.clock)}" * kept
    known = "" if note.secret else " · <span class=good>Players know</span>"
    deeds = {"edit": "Edit"}
    if kept:
        deeds |= {"tell": "Make public" if note.secret else "Make secret", "delete": "Delete"}
    links = "&nbsp;&nbsp; ".join(
        f"<a class=quiet href='{deed}:{place}'>{words}</a>" for deed, words in deeds.items()
    )
    text = escaped(note.text[: None if kept else _LONGEST_OF_A_SHEET])
    text += "…" * (not kept and len(note.text) > _LONGEST_OF_A_SHEET)
    return (
        f"<p class=small style='margin-top: {12 * bool(place)}px'>{about}{when}{known}</p>"
        f"<p class=line style='white-space: pre-wrap'>{text}</p><p class=line>{links}</p>"
    )
