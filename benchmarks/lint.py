"""Whole-process times of `icm`, beside the peers that are on PATH, as Markdown tables.

    python benchmarks/lint.py [--synthetic] [--commands] [REPOSITORY…]

Each repository is cloned first. The cases take turns, so a busy moment costs all of them alike.
"""

import argparse
import os
import random
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from synthetic import commit, git, write_synthetic

PEERS = {
    "agnix": "agnix --format json .",
    "skillsaw": "skillsaw lint --format json --no-custom-rules .",
}
LINT = "icm lint --format json"
HOOK = "icm lint --staged --hide-hints"
COMMITS = 30
WORDS = """backfill checksum cursor deadline fixture handshake ledger migration payload quota
    replica rollout sandbox shard snapshot tenant throttle webhook""".split()


@dataclass
class Case:
    """A command, what happens to the repository before each run of it, and what it should take."""

    label: str
    command: str
    steps: Sequence[Callable[[], object]] = ()
    peer: str = ""
    stdin: str = ""


class Work:
    """A developer's changes to one repository. No two are the same."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.chance = random.Random(0)
        layers = self.files("*AGENTS.md", "*CLAUDE.md")
        self.layer = sorted(layers, key=lambda path: (root / path).stat().st_size)[len(layers) // 2]
        pages = (root / path for path in (*layers, *self.files(".*.md", ".*.mdc", "*SKILL.md")))
        context = "".join(page.read_text("utf-8", "replace") for page in pages)
        sources = self.files("*.py", "*.ts", "*.rs", "*.rb", "*.go")
        self.sources = self.chance.sample(sources, min(len(sources), 400))
        self.sources = [path for path in self.sources if Path(path).stem not in context]

    def files(self, *patterns: str) -> list[str]:
        listed = git(self.root, "ls-files", "-z", *patterns).split("\0")[:-1]
        return [path for path in listed if not (self.root / path).is_symlink()]

    def edit_source(self) -> None:
        self._append(self.chance.choice(self.sources), f"\n{self._phrase()}\n")

    def edit_context(self) -> None:
        self._append(self.layer, f"- Never skip the {self._phrase()}. (incident: #1)\n")

    def delete_and_rename(self) -> None:
        git(self.root, "rm", "-qf", self.sources.pop())
        moved = Path(self.sources.pop())
        git(self.root, "mv", str(moved), str(moved.with_stem(f"{moved.stem}_moved")))

    def stage(self) -> None:
        git(self.root, "add", "-u")

    def commit(self) -> None:
        commit(self.root)

    def _phrase(self) -> str:
        return f"{' '.join(self.chance.sample(WORDS, 3))} {self.chance.randrange(1000)}"

    def _append(self, path: str, text: str) -> None:
        with open(self.root / path, "a", encoding="utf-8") as file:
            file.write(text)


def lint_cases(work: Work) -> list[Case]:
    """In the order of a day's work. Each case starts from the state that the one before leaves."""

    def settle() -> None:
        for command in (LINT, HOOK):
            measure(Case("", command), work.root)

    source, context = [work.edit_source, work.stage], [work.edit_context, work.stage]
    return [
        Case("the commit hook, source staged", HOOK, [*source, settle, *source], "agnix"),
        Case("`icm lint`, source edited", LINT, [work.edit_source], "agnix"),
        Case("`icm lint`, a file deleted and one renamed", LINT, [work.delete_and_rename], "agnix"),
        Case("`icm lint`, a context file edited", LINT, [work.edit_context], "agnix"),
        Case("the commit hook, a context file staged", HOOK, context, "agnix"),
        Case("`icm lint --no-cache`", f"{LINT} --no-cache", [work.commit], "skillsaw"),
    ]


def command_cases(work: Work) -> list[Case]:
    source = shlex.quote(work.sources[0])
    issue = f"# A retry drops the payload\n\nAfter a timeout, {work.sources[0]} sends it twice.\n"
    commands = [
        "icm --help",
        "icm lint --base HEAD~1",
        f"icm bundle --path {source}",
        "icm map",
        "icm map --format html",
        "icm rule list",
        "icm rule audit",
        "icm suggest",
    ]
    bundle, uncached = "icm bundle --issue-file -", f"env ICM_CACHE_DIR={os.devnull}"
    return [
        Case("`icm bundle` for an issue", bundle, stdin=issue),
        Case("`icm bundle` for an issue, no cache", f"{uncached} {bundle}", stdin=issue),
        *(Case(f"`{command.replace(source, 'FILE')}`", command) for command in commands),
        Case("`icm suggest`, no cache", f"{uncached} icm suggest"),
    ]


def measure(case: Case, root: Path) -> tuple[float, float]:
    """Milliseconds, and the megabytes of the largest process."""
    with tempfile.TemporaryFile() as given:
        given.write(case.stdin.encode())
        given.seek(0)
        streams = {"stdin": given, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        start = time.perf_counter()
        process = subprocess.Popen(shlex.split(case.command), cwd=root, **streams)
        _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"`{case.command}` failed in {root}")
    return elapsed * 1000, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def clone(repository: Path, root: Path, commit: str = "HEAD") -> Path:
    """A new checkout, whose index is as new as its files, as after `git clone`."""
    git(repository, "clone", "--quiet", "--shared", "--no-checkout", ".", str(root))
    git(root, "update-ref", "HEAD", git(repository, "rev-parse", commit))
    check_out(root, "HEAD")
    return root


def check_out(root: Path, commit: str) -> None:
    """Write and stage a commit's files, and leave HEAD. A clone may lack its largest blobs."""
    deleted = git(
        root, "diff", "--name-only", "--no-renames", "--diff-filter=D", "-z", "HEAD", commit
    )
    for path in deleted.split("\0")[:-1]:
        (root / path).unlink(missing_ok=True)
    git(root, "read-tree", "--reset", "-i", commit)
    subprocess.run(["git", "checkout-index", "-afu"], cwd=root, stderr=subprocess.DEVNULL)
    for path in git(root, "ls-files", "-z", "--deleted").split("\0")[:-1]:
        git(root, "update-index", "--skip-worktree", "--", path)


def beside_agnix(times: list[float], agnix: list[float]) -> str:
    median = statistics.median(times)
    return f"{median:,.0f}" + (f" ({median / statistics.median(agnix):.2f}x)" if agnix else "")


def time_agnix(root: Path) -> list[float]:
    """Its second run: straight after other work, agnix can take half as long again."""
    runs = [measure(Case("", PEERS["agnix"]), root) for _ in range(2) if shutil.which("agnix")]
    return [milliseconds for milliseconds, _ in runs[1:]]


def real_commits(repository: Path, root: Path) -> dict[str, str]:
    """The hook on each of the latest commits in turn, as its author would have met it."""
    latest = git(repository, "rev-list", "--first-parent", "--reverse", f"-{COMMITS + 1}", "HEAD")
    start, *commits = latest.split()
    measure(Case("", HOOK), clone(repository, root, start))
    times, agnix = [], []
    for each in commits:
        time.sleep(1)  # nobody commits twice in a second, and git treats such files specially
        check_out(root, each)
        times.append(measure(Case("", HOOK), root)[0])
        agnix += time_agnix(root)
        git(root, "update-ref", "HEAD", each)
    return {
        f"the commit hook, median of the last {COMMITS} real commits": beside_agnix(times, agnix),
        "the slowest of those": f"{max(times):,.0f}",
    }


def fresh_clones(repository: Path, folder: Path) -> dict[str, str]:
    times, agnix = [], []
    for number in range(3):
        root = clone(repository, folder / str(number))
        made = time.monotonic()
        measure(Case("", LINT), root)
        time.sleep(max(made + 2 - time.monotonic(), 0))
        times.append(measure(Case("", LINT), root)[0])
        agnix += time_agnix(root)
    return {"`icm lint` again, in a clone made two seconds ago": beside_agnix(times, agnix)}


def column(root: Path, runs: int, *, peers: bool, commands: bool) -> dict[str, str]:
    """One repository's cells, by the label of their row."""
    work = Work(root)
    first, first_memory = measure(Case("", LINT), root)
    cases = [Case(name, run) for name, run in PEERS.items() if peers and shutil.which(name)]
    for peer in cases:  # straight after other work, agnix can take half as long again
        peer.steps = [partial(measure, Case("", peer.command), root)] * 2
    cases += lint_cases(work)
    if commands:
        cases += command_cases(work)
    samples: dict[str, list[tuple[float, float]]] = {case.label: [] for case in cases}
    for _ in range(runs + 1):
        for case in cases:
            for step in case.steps:
                step()
            samples[case.label].append(measure(case, root))
    medians = {label: statistics.median(t for t, _ in got[1:]) for label, got in samples.items()}
    cells = {}
    for case in cases:
        cells[case.label] = f"{medians[case.label]:,.0f}"
        if case.peer in medians:
            cells[case.label] += f" ({medians[case.label] / medians[case.peer]:.2f}x)"
    linting = [case for case in cases if case.command.startswith((LINT, HOOK))]
    memory = max(first_memory, *(size for case in linting for _, size in samples[case.label]))
    cells["`icm lint`, first run"] = f"{first:,.0f}"
    cells["peak memory of a lint, MB"] = f"{memory:.0f}"
    return cells


def print_table(columns: dict[str, dict[str, str]]) -> None:
    rows = [["Milliseconds", *columns], ["---"] * (len(columns) + 1)]
    for label in next(iter(columns.values())):
        rows.append([label, *(cells[label] for cells in columns.values())])
    print(*(f"| {' | '.join(row)} |" for row in rows), sep="\n", end="\n\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="*", type=Path)
    parser.add_argument("--synthetic", action="store_true", help="add one of 100,000 files")
    parser.add_argument("--commands", action="store_true", help="time the other commands too")
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ICM_CACHE_DIR"] = f"{scratch}/cache"
        columns = {}
        for number, repository in enumerate(options.repositories):
            folder = Path(scratch, str(number))
            cells = real_commits(repository, folder / "replayed") | fresh_clones(repository, folder)
            copy = clone(repository, folder / "worked")
            cells |= column(copy, options.runs, peers=True, commands=options.commands)
            columns[os.path.basename(os.path.abspath(repository))] = cells
        if columns:
            print_table(columns)
        if options.synthetic:
            write_synthetic(root := Path(scratch, "synthetic"), 100_000)
            print_table({"100,000 files": column(root, 3, peers=False, commands=options.commands)})


if __name__ == "__main__":
    main()
