"""Run every benchmark, or those named, each in a fresh process, and print Markdown tables."""

import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

TOPICS = sorted(
    path.stem
    for path in Path(__file__).parent.glob("*.py")
    if "\ndef run()" in path.read_text(encoding="utf-8")
)


def report(topic: str) -> None:
    print(
        f"\n### {topic.replace('_', ' ').capitalize()}\n\n| What | Figure | Target |\n|---|---|---|"
    )
    for figure in importlib.import_module(f"benchmarks.{topic}").run():
        value = f"{figure.value:.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
        verdict = " **missed**" if figure.missed else ""
        print(f"| {figure.name} | {value} {figure.unit} | {figure.target}{verdict} |", flush=True)


def main() -> None:
    topics = sys.argv[1:] or TOPICS
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each start would compile the app.
    if unknown := set(topics) - set(TOPICS):
        sys.exit(f"No benchmark named {', '.join(unknown)}. There are: {', '.join(TOPICS)}.")
    if len(topics) > 1:
        for topic in topics:
            subprocess.run([sys.executable, "-m", "benchmarks", topic], check=True)
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["ROLEGEND_HOME"] = home
        report(topics[0])


main()
