"""`icm-triage preview`: the verdict that the bot would reach, with nothing changed."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

if TYPE_CHECKING:
    from triage.classify import Verdict


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def command(
    issue: Annotated[
        str | None, typer.Argument(help="`42`, `owner/repo#42`, a URL or a Jira key.")
    ] = None,
    issue_file: Annotated[
        Path | None,
        typer.Option(metavar="F", help="Read the issue from a JSON or Markdown file, or `-`."),
    ] = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Use the heuristic even if a Gemini key is set.")
    ] = False,
    output: Annotated[Format, typer.Option("--format", help="How to print it.")] = Format.TEXT,
) -> int:
    """Classify an issue as the bot would, and change nothing."""
    from icm.progress import progress
    from icm.repository.open import work_tree
    from icm.settings import load_settings
    from icm.trackers.human import human_thread
    from icm.trackers.sources import load_task
    from icm.trackers.thread import Thread
    from triage.classify import classify
    from triage.classify.gemini import is_configured
    from triage.judge import judge

    with progress("Classifying"):
        snapshot = work_tree()
        settings = load_settings(snapshot.read)
        thread = load_task(issue, issue_file, snapshot, settings).thread

        def verdict_on(thread: Thread) -> "Verdict":
            bundle = ""
            if is_configured() and not offline:
                from icm.bundle.build import build_bundle
                from icm.context.compile import compile_context

                bundle = build_bundle(compile_context(snapshot), thread, step="triage").text
            return classify(human_thread(thread), bundle, settings.triage, offline=offline)

        verdict = judge(thread, settings.triage, verdict_on)
    print(_as_json(verdict) if output is Format.JSON else _as_text(verdict))
    return 0


def _as_json(verdict: "Verdict") -> str:
    return msgspec.json.format(msgspec.json.encode(verdict)).decode()


def _as_text(verdict: "Verdict") -> str:
    lines = [f"{verdict.state} ({verdict.classifier})"]
    lines += (f"  - {reason}" for reason in verdict.reasons)
    lines += (f"  ? {question}" for question in verdict.questions)
    return "\n".join([*lines, verdict.fallback]).rstrip()
