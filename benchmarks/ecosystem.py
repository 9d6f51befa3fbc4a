"""The findings that come and go between two builds of icm, on pinned public repositories.

    python benchmarks/ecosystem.py OLD_VENV NEW_VENV [--set NAME] [--changes N] [OWNER/NAME…]

Each build is a virtual environment with icm installed. With --changes, each repository's latest
commits are judged against their parents, as the CI check would judge them. Clones are kept in
$CLONES, as `owner+name/repo`. A finding that has a verdict in ecosystem/verdicts.jsonl shows it.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

DATA = Path(__file__).with_name("ecosystem")
SCRATCH = Path(tempfile.gettempdir(), "icm-ecosystem")
TRUE_BY_DEFINITION = ("over-budget", "missing-incident")
MOST_DRAWN_FROM_ONE = 5


class Found(NamedTuple):
    """One finding. `change` is the commit that brought it in, or "" in a plain lint."""

    repository: str
    change: str
    path: str
    line: int
    rule: str
    reference: str
    severity: str
    message: str
    fix: str

    @property
    def subject(self) -> tuple[str, str, str, int, str]:
        """What a verdict is about. A reference keeps its verdict under another check's name."""
        return self.repository, self.change, self.path, self.line, self.reference or self.rule

    @property
    def stops(self) -> bool:
        return self.severity != "hint"


def git(folder: Path, *arguments: str) -> str:
    return subprocess.check_output(["git", "-C", folder, *arguments], text=True)


def work_tree(repository: str, commit: str) -> Path:
    """A checkout that knows the history up to the commit, and nothing after it."""
    name, address = repository.replace("/", "+"), f"https://github.com/{repository}.git"
    clone, tree = Path(os.environ.get("CLONES", SCRATCH), name, "repo"), SCRATCH / commit
    if not clone.exists():
        subprocess.run(["git", "clone", "--quiet", "--bare", address, clone], check=True)
    if not (tree / ".git/index").exists():
        tree.mkdir(parents=True, exist_ok=True)
        git(tree, "init", "--quiet")
        (tree / ".git/objects/info/alternates").write_text(f"{clone.resolve()}/objects\n")
        git(tree, "config", "remote.origin.url", address)
        git(tree, "update-ref", "--no-deref", "HEAD", commit)
        git(tree, "read-tree", "HEAD")
        # A clone may lack its largest blobs. Marked as not checked out, those files still exist.
        subprocess.run(["git", "-C", tree, "checkout-index", "-au"], stderr=subprocess.DEVNULL)
        for path in git(tree, "ls-files", "-z", "--deleted").split("\0")[:-1]:
            git(tree, "update-index", "--skip-worktree", "--", path)
    return tree


def lint_with_this_build(repository: str, tree: Path, changes: int) -> Iterator[Found]:
    from icm.api import Workspace

    workspace = Workspace(tree)
    latest = ("rev-list", "--first-parent", "--min-parents=1", f"-{changes}", "HEAD")
    for change in git(tree, *latest).split() if changes else [""]:
        report = workspace.lint(base=f"{change}^", head=change) if change else workspace.lint()
        for each in report.findings:
            place = repository, change[:12], each.path, each.line
            said = each.rule, each.reference or "", each.severity, each.message
            yield Found(*place, *said, fix=each.help if each.fix else "")


def lint(build: Path, repository: str, tree: Path, changes: int) -> list[Found]:
    """The findings of another build, which runs this file under its own Python."""
    command = [build / "bin/python", __file__, "--child", repository, tree, str(changes)]
    return [Found(*fields) for fields in json.loads(subprocess.check_output(command))]


def read_verdicts() -> dict[tuple[object, ...], str]:
    rows = map(json.loads, (DATA / "verdicts.jsonl").read_text("utf-8").splitlines())
    keys = ("repository", "change", "path", "line", "about")
    return {tuple(row[key] for key in keys): row["verdict"] for row in rows}


def described(found: Found, verdicts: dict[tuple[object, ...], str]) -> str:
    where = "@".join(filter(None, (found.repository, found.change)))
    notes = {"fix": found.fix, "verdict": verdicts.get(found.subject)}
    tail = "".join(f" [{name}: {note}]" for name, note in notes.items() if note)
    return f"{where} {found.path}:{found.line} {found.severity}[{found.rule}] {found.message}{tail}"


def print_difference(old: list[Found], new: list[Found], *, hints: bool) -> None:
    """A finding whose level changed both goes and comes. One that is only reworded does neither."""
    verdicts = read_verdicts()
    for sign, these, others in (("-", old, new), ("+", new, old)):
        unchanged = {(found.subject, found.severity, bool(found.fix)) for found in others}
        for found in these:
            is_shown = found.stops or hints
            if is_shown and (found.subject, found.severity, bool(found.fix)) not in unchanged:
                print(sign, described(found, verdicts), flush=True)


def print_tally(name: str, findings: list[Found], *, changes: int) -> None:
    verdicts, stops = read_verdicts(), [found for found in findings if found.stops]
    print(f"\n{name}: {dict(Counter(found.rule for found in stops).most_common())}")
    if changes:
        said: dict[tuple[str, str], set[str]] = {}
        for found in stops:
            verdict = verdicts.get(found.subject, "unread")
            said.setdefault((found.repository, found.change), set()).add(verdict)
        best_first = ("real", "unread", "unsure", "false")  # one real finding deserves the failure
        tally = Counter(min(each, key=best_first.index) for each in said.values())
        print(f"  {len(said)} changes fail: {dict(tally)}")
    else:
        judged = [found for found in stops if found.rule not in TRUE_BY_DEFINITION]
        tally = Counter(verdicts.get(found.subject, "unread") for found in judged)
        print(f"  {len(judged)} errors and warnings besides budgets and citations: {dict(tally)}")


def drawn(findings: list[Found], count: int) -> list[Found]:
    """A seeded sample of errors and warnings, with only a few from any one repository."""
    stops = [found for found in findings if found.stops and found.rule not in TRUE_BY_DEFINITION]
    random.Random(0).shuffle(stops)
    taken, sample = Counter[str](), []
    for found in stops:
        taken[found.repository] += 1
        if taken[found.repository] <= MOST_DRAWN_FROM_ONE:
            sample.append(found)
    return sorted(sample[:count])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("repositories", nargs="*", help="by default, all in the list")
    parser.add_argument("--set", help="only the repositories of this set")
    parser.add_argument("--changes", type=int, default=0, metavar="N")
    parser.add_argument("--hints", action="store_true", help="show hints too")
    parser.add_argument("--draw", type=int, metavar="N", help="end with a sample to be judged")
    options = parser.parse_intermixed_args()
    old: list[Found] = []
    new: list[Found] = []
    for entry in json.loads((DATA / "repositories.json").read_text("utf-8")):
        name = entry["repository"]
        is_named = not options.repositories or name in options.repositories
        if is_named and (options.set is None or options.set in entry["sets"]):
            tree = work_tree(name, entry["commit"])
            before = lint(options.old, name, tree, options.changes)
            after = lint(options.new, name, tree, options.changes)
            print_difference(before, after, hints=options.hints)
            old += before
            new += after
    print_tally("Old", old, changes=options.changes)
    print_tally("New", new, changes=options.changes)
    for found in drawn(new, options.draw or 0):
        print("?", described(found, {}))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        _, _, named, folder, count = sys.argv
        print(json.dumps(list(lint_with_this_build(named, Path(folder), int(count)))))
    else:
        main()
