"""`icm-triage preview`: the verdict that the bot would reach, with nothing changed."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
import typer

if TYPE_CHECKING:
    from icm.trackers.review import Assignment
    from icm.trackers.thread import Thread
    from triage.classify import Verdict


_NOTHING = "The pull request has no open feedback and no failed check."


def command(
    issue: Annotated[
        str | None,
        typer.Argument(
            help="`42`, `owner/repo#42`, a URL or a Jira key. It may be a pull request."
        ),
    ] = None,
    issue_file: Annotated[
        Path | None,
        typer.Option(metavar="F", help="Read the issue from a JSON or Markdown file, or `-`."),
    ] = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Use the heuristic even if a Gemini key is set.")
    ] = False,
    output: Annotated[
        Literal["text", "json"], typer.Option("--format", help="How to print it.")
    ] = "text",
) -> int:
    """Show the bot's verdict on an issue or a pull request."""
    from icm.progress import progress
    from icm.repository.open import work_tree
    from icm.settings import load_settings
    from icm.trackers.sources import load_task

    with progress("Classifying"):
        snapshot = work_tree()
        task = load_task(issue, issue_file, snapshot, load_settings(snapshot.read))
        verdict = _verdict(task, offline=offline)
    print(_as_json(verdict) if output == "json" else _as_text(verdict))
    return 0


def _verdict(task: "Assignment", *, offline: bool) -> "Verdict | None":
    from icm.context.compile import compile_context
    from icm.trackers.human import human_thread
    from triage.classify import classify
    from triage.classify.gemini import is_configured
    from triage.issues.judge import judge

    context = compile_context(task.snapshot)
    settings = context.settings.triage

    def bundle(thread: "Thread") -> str:
        if offline or not is_configured():
            return ""
        from icm.bundle.build import build_bundle

        return build_bundle(context, thread, step="triage", paths=thread.paths).text

    if task.review:
        from triage.protected import Protection
        from triage.pulls.judge import judge_review

        protection = Protection(settings.protected_paths, task.snapshot)
        return judge_review(task.review, settings, protection, bundle, offline=offline)

    def verdict_on(thread: "Thread") -> "Verdict":
        human = human_thread(thread)
        return classify(human, bundle(thread), settings, context=context, offline=offline)

    return judge(task.thread, settings, verdict_on)


def _as_json(verdict: "Verdict | None") -> str:
    nothing = {"state": None, "reasons": [_NOTHING], "questions": [], "classifier": "heuristic"}
    return msgspec.json.format(msgspec.json.encode(verdict or nothing)).decode()


def _as_text(verdict: "Verdict | None") -> str:
    if verdict is None:
        return f"no state\n  - {_NOTHING}"
    lines = [f"{verdict.state} ({verdict.classifier})"]
    lines += (f"  - {reason}" for reason in verdict.reasons)
    lines += (f"  ? {question}" for question in verdict.questions)
    return "\n".join([*lines, verdict.fallback]).rstrip()
