"""A rule of the coverage page, with its worked example."""

from collections import Counter

from rolegend_desktop.campaign.coverage import DIFFERENCES, MEANINGS, Entry, registry
from rolegend_desktop.model.options import PRESET_NAMES, PRESETS, Options
from rolegend_desktop.pages.markup import escaped, line, section
from rolegend_desktop.scenario.examples import example
from rolegend_desktop.wording.spans import to_html


def overview_html(options: Options) -> str:
    pieces = ["<p class=name>Where the Rolegend rules differ</p>"]
    for entry in (registry()[rule] for rule in DIFFERENCES):
        pieces.append(f'<p style="margin-top:14px"><a href="{entry.id}">{entry.title}</a></p>')
        for preset in ("rolegend", "srd-5.2.1"):
            says = entry.under(PRESETS[preset])
            ours = " <i>This campaign does so.</i>" * (says == entry.under(options))
            pieces.append(f"<p><b>{PRESET_NAMES[preset]}:</b> {escaped(says)}{ours}</p>")
    counts = Counter(entry.status for entry in registry().values())
    pieces.append(section("Everything else"))
    pieces += [line(f"{counts[status]} {status}.", meaning) for status, meaning in MEANINGS.items()]
    return "".join(pieces)


def entry_html(entry: Entry, options: Options) -> str:
    tone = "good" if entry.status == "enforced" else "warn"
    preset = f"In this campaign ({PRESET_NAMES[options.preset]})"
    pieces = [
        f"<p class=name>{escaped(entry.title)}</p><p>{escaped(entry.summary)}</p>",
        f"<p><b class={tone}>{entry.status.capitalize()}.</b> {MEANINGS[entry.status]}</p>",
    ]
    for caption, text in (
        (preset, entry.under(options) or "The same as under every preset."),
        ("Our ruling", entry.ruling),
        ("Source", f"{entry.source} · {entry.id}"),
    ):
        pieces += [section(caption), f"<p>{escaped(text)}</p>"] * bool(text)
    if worked := example(entry.id):
        steps = ("<br>".join(to_html(spans, {}) for spans in step) for step in worked.steps)
        pieces += [
            section("Worked example"),
            f"<p><i>{escaped(worked.name)}.</i> {escaped(worked.setting)}</p>",
            "<ol>" + "".join(f'<li style="margin-top:5px">{s}</li>' for s in steps) + "</ol>",
        ]
    return "".join(pieces)
