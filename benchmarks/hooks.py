"""Whole-process times of `icm hook`, as a Markdown table.

    python benchmarks/hooks.py REPOSITORY…

Each repository is copied, and given a coupling and a forbidden text; later, sixty facts as well.
"""

import argparse
import json
import os
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from lint import Work, print_table
from synthetic import commit, git

FACTS = Path(__file__).parents[1] / "fixtures/memory/repo/memory"
FORBIDDEN = "graph.invoke("

Times = tuple[float, float]
"""Milliseconds on the clock, and of CPU with git's included."""


def call(root: Path, conversation: str, event: str, **fields: object) -> tuple[Times, bool]:
    """The times, and whether the hook spoke."""
    payload = {"hook_event_name": event, "session_id": conversation, "cwd": str(root), **fields}
    start, used = time.perf_counter(), cpu_used()
    done = subprocess.run(
        ["icm", "hook", "claude"], input=json.dumps(payload).encode(), capture_output=True
    )
    elapsed = time.perf_counter() - start
    assert not done.stderr, done.stderr
    return (elapsed * 1000, (cpu_used() - used) * 1000), bool(done.stdout)


def cpu_used() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def turn(work: Work, name: str, coupled: str) -> Iterator[tuple[str, Times, bool]]:
    """One conversation, with the label, time and outcome of each call."""
    root, plain = work.root, work.chance.choice(work.sources)
    edit = {"file_path": plain, "old_string": "", "new_string": "x = 1"}
    yield "a prompt", *call(root, name, "UserPromptSubmit", prompt="Tidy the settings page")
    yield "a stop, nothing changed", *call(root, name, "Stop")
    yield "after a read", *call(root, name, "PostToolUse", tool_input={"file_path": plain})
    shell = {"command": f"git status --short && head -5 {plain}"}
    yield "before a shell command", *call(root, name, "PreToolUse", tool_input=shell)
    yield "after a shell command", *call(root, name, "PostToolUse", tool_input=shell)
    yield "before an edit", *call(root, name, "PreToolUse", tool_input=edit)
    work.edit_source()
    yield "after an edit", *call(root, name, "PostToolUse", tool_input=edit)
    yield "a stop, source edited", *call(root, name, "Stop")
    yield "a file's partners", *call(root, name, "PostToolUse", tool_input={"file_path": coupled})
    refused = edit | {"new_string": FORBIDDEN}
    yield "a refusal", *call(root, name, "PreToolUse", tool_input=refused)
    with open(root / coupled, "a", encoding="utf-8") as file:
        file.write(f"# {name}\n")
    yield "a stop, half a coupling", *call(root, name, "Stop")
    commit(root)


def removal(root: Path, name: str, linked: str) -> Iterator[tuple[str, Times, bool]]:
    call(root, name, "UserPromptSubmit")
    (root / linked).unlink()
    yield "a stop, a broken reference", *call(root, name, "Stop")
    git(root, "checkout", "--", linked)


def prompts(root: Path, name: str) -> Iterator[tuple[str, Times, bool]]:
    for label, prompt in (
        ("a prompt, no fact fits", "Rename the helper and add a docstring"),
        ("a prompt, a fact fits", "The Stripe webhook arrives out of order"),
    ):
        yield label, *call(root, name, "UserPromptSubmit", prompt=prompt)


def columns(root: Path, runs: int) -> dict[str, dict[str, str]]:
    work = Work(root)
    coupled, partner, linked = (work.sources.pop() for _ in range(3))
    with open(root / "AGENTS.md", "a", encoding="utf-8") as file:
        file.write(
            f"\n- Change `{coupled}` with `{partner}`. (incident: #1) <!-- icm: together -->\n"
            f"- Never call the graph. (incident: #2) <!-- icm: forbid `{FORBIDDEN}` -->\n"
            f"\nThe entry point is [here]({linked}).\n"
        )
    commit(root)
    time.sleep(1)  # git reads again, on every run, each file that is as new as its index
    git(root, "update-index", "-q", "--refresh")
    first, _ = call(root, "first", "UserPromptSubmit")
    calls = [each for run in range(runs) for each in turn(work, f"turn {run}", coupled)]
    calls += [each for run in range(runs) for each in removal(root, f"removal {run}", linked)]
    shutil.copytree(FACTS, root / "memory", dirs_exist_ok=True)
    commit(root)
    calls += [each for run in range(runs) for each in prompts(root, f"prompt {run}")]
    times: dict[str, list[Times]] = {}
    for label, elapsed, spoke in calls:
        times.setdefault(f"{label} ({'speaks' if spoke else 'silent'})", []).append(elapsed)
    times["the first call, with an empty cache"] = [first]
    return {
        title: {
            label: f"{statistics.median(t[at] for t in got):,.0f}" for label, got in times.items()
        }
        for at, title in enumerate(("clock", "CPU"))
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ICM_CACHE_DIR"] = f"{scratch}/cache"
        for number, repository in enumerate(options.repositories):
            copy = Path(shutil.copytree(repository, f"{scratch}/{number}", symlinks=True))
            print(repository.resolve().name, end="\n\n")
            print_table(columns(copy, options.runs))


if __name__ == "__main__":
    main()
