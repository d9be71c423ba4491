"""The pieces that pages are made of."""

import html

from rolegend_desktop.content.terms import RUN_IN_HEADING


def escaped(text: str) -> str:
    return html.escape(text, quote=False)


def line(name: str, value: str) -> str:
    return f"<p class=line><b>{name}</b> {escaped(value)}</p>" if value else ""


def section(title: str) -> str:
    return (
        "<table width=100% style='border-collapse: collapse; margin-top: 10px'>"
        f"<tr><td class=section>{title}</td></tr></table>"
    )


def with_run_in_heading(paragraph: str) -> str:
    """`paragraph` is already HTML."""
    heading = RUN_IN_HEADING.match(paragraph)
    return f"<b><i>{heading[0]}</i></b>{paragraph[heading.end() :]}" if heading else paragraph
