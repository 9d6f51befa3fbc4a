"""Fits the weights that rank a bundle's files and layers, and checks them on each repository.

    python benchmarks/fit_bundle.py CLONES --issues issues.jsonl --spans benchmarks/spans.json

CLONES holds a bare clone of each repository at `owner+name/repo`. A line of the issues' file has
`repo`, `title`, `body`, the `commit` before the fix, and the source `files` that the fix changed.
A span has `repo`, `base` and `head`: the message of each commit in it stands in for an issue at
`base`. Every figure printed comes from weights that were fitted without that repository.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from icm.bundle.layers import area_of
from icm.bundle.scope.areas import Area, Areas
from icm.bundle.scope.commits import PastTasks
from icm.bundle.scope.kinds import kind_of
from icm.bundle.scope.odds import area_signals
from icm.bundle.scope.places import ELSEWHERE, find_places
from icm.bundle.scope.weights import WEIGHTS, WEIGHTS_FILE
from icm.context.compile import compile_context
from icm.context.loading import usable_mounts
from icm.context.model import Context
from icm.repository.git import Git
from icm.repository.history.log import read_commits
from icm.repository.open import commit_tree
from icm.trackers.human import human_thread
from icm.trackers.thread import Thread

TASKS_PER_SPAN = 80
MOST_FILES_IN_A_TASK = 12
# A commit's message is written after the change, and is an easier question than an issue.
COMMIT_WEIGHT = 0.1
PULL_TO_ZERO = 0.5


class Task(NamedTuple):
    repo: str
    context: Context
    thread: Thread
    changed: list[str]
    is_issue: bool


class Choice(NamedTuple):
    """Some options, each with its signals, of which at least one is right."""

    repo: str
    options: list[dict[str, float]]
    right: list[bool]
    is_issue: bool = False


def clone_of(clones: Path, repo: str) -> Git:
    return Git(str(clones / repo.replace("/", "+") / "repo"))


def issue_tasks(clones: Path, issues: list[dict]) -> Iterator[Task]:
    def age(issue: dict) -> tuple[str, str | None]:
        git = clone_of(clones, issue["repo"])
        return issue["repo"], git.ask("log", "-1", "--format=%ct", issue["commit"])

    # In order of age, each issue finds most of its files already in the cache.
    for issue in sorted(issues, key=age):
        snapshot = commit_tree(clone_of(clones, issue["repo"]), issue["commit"])
        thread = human_thread(Thread(title=issue["title"], body=issue["body"]))
        yield Task(issue["repo"], compile_context(snapshot), thread, issue["files"], True)


def commit_tasks(clones: Path, spans: list[dict]) -> Iterator[Task]:
    for span in spans:
        git = clone_of(clones, span["repo"])
        context = compile_context(commit_tree(git, span["base"]))
        later = f"{span['base']}..{span['head']}"
        commits, _ = read_commits(git, "--first-parent", "--reverse", later, "--")
        small = (c for c in commits if not c.is_by_bot and c.size <= MOST_FILES_IN_A_TASK)
        # Releases and upgrades repeat one title with other numbers.
        distinct = {re.sub(r"\d", "", commit.title): commit for commit in small}
        for commit in islice(distinct.values(), TASKS_PER_SPAN):
            title, _, body = commit.message.partition("\n")
            changed = [path for path in commit.paths if path not in context.files]
            yield Task(
                span["repo"], context, human_thread(Thread(title=title, body=body)), changed, False
            )


def file_choices(task: Task) -> Iterator[Choice]:
    """Tests and documents are the answer only to a task that changes nothing else."""
    existing = [path for path in task.changed if path in task.context.snapshot.files]
    main = [path for path in existing if kind_of(path) not in ("test", "document")]
    if answers := set(main or existing):
        signals = find_places(task.context, task.thread).signals
        if answers.isdisjoint(signals):
            answers = {ELSEWHERE}
        right = [path in answers for path in signals]
        yield Choice(task.repo, list(signals.values()), right, task.is_issue)


def layer_choices(task: Task, *, with_history: bool) -> Iterator[Choice]:
    """For each folder with a layer: the task goes there, or it does not."""
    mounts = (mount for _, mount in usable_mounts(task.context, None) if mount.always)
    areas = Areas(area for area in map(area_of, mounts) if area != Area(""))
    places = find_places(task.context, task.thread)
    if not with_history:
        places.tasks = PastTasks([], places.query, task.context.snapshot.cache)
    reached = areas.holding_any(task.changed)
    for at, signals in enumerate(area_signals(places, areas)):
        yield Choice(task.repo, [signals, {}], [at in reached, at not in reached])


class Model:
    """The softmax of weighted signals; with two options, a logistic regression."""

    def __init__(self, choices: list[Choice], importance: Callable[[Choice], float]) -> None:
        self.names = sorted({name for c in choices for option in c.options for name in option})
        shape = len(choices), max(len(choice.options) for choice in choices)
        self.signals = np.zeros((*shape, len(self.names)))
        self.right, self.padding = np.zeros(shape), np.full(shape, -np.inf)
        for at, choice in enumerate(choices):
            size = len(choice.options)
            self.signals[at, :size] = [[o.get(n, 0) for n in self.names] for o in choice.options]
            self.right[at, :size], self.padding[at, :size] = choice.right, 0
        self.repos = np.array([choice.repo for choice in choices])
        # A repository counts by the root of its size, so that the largest does not decide.
        sizes = Counter(choice.repo for choice in choices)
        self.importance = np.array([importance(c) / sizes[c.repo] ** 0.5 for c in choices])
        self.importance /= self.importance.mean()

    def chances(self, weights: np.ndarray) -> np.ndarray:
        scores = self.signals @ weights + self.padding
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def fit(self, without: str = "") -> np.ndarray:
        """By Newton's method. Where several options are right, the likeliest counts for most."""
        importance = self.importance * (self.repos != without)
        weights = np.zeros(len(self.names))
        for _ in range(50):
            chances = self.chances(weights)
            target = self.right * np.sqrt(chances + 1e-12)
            target /= target.sum(axis=1, keepdims=True)
            slope = np.einsum("i,ij,ijk->k", importance, target - chances, self.signals)
            spread = self.signals - np.einsum("ij,ijk->ik", chances, self.signals)[:, None]
            spread = (spread * np.sqrt(importance[:, None] * chances)[..., None]).reshape(
                -1, len(weights)
            )
            curve = spread.T @ spread + PULL_TO_ZERO * np.eye(len(weights))
            step = np.linalg.solve(curve, slope - PULL_TO_ZERO * weights)
            weights += step / max(1, abs(step).max())
            if abs(step).max() < 0.005:
                break
        return weights

    def fitted(self) -> dict[str, float]:
        return dict(zip(self.names, self.fit().round(2).tolist(), strict=True))

    def unseen_chances(self) -> np.ndarray:
        """Each repository's, by weights fitted on the others."""
        chances = np.zeros(self.right.shape)
        for repo in set(self.repos):
            chances[self.repos == repo] = self.chances(self.fit(repo))[self.repos == repo]
        return chances


def fit_files(choices: list[Choice]) -> dict[str, float]:
    model = Model(choices, lambda choice: 1 if choice.is_issue else COMMIT_WEIGHT)
    ranks: dict[str, list[int]] = {}
    for choice, chances in zip(choices, model.unseen_chances(), strict=True):
        files = len(choice.options) - 1  # the last option is "elsewhere"
        order = [choice.right[at] for at in np.argsort(-chances[:files])]
        for group in (choice.repo, "all issues" if choice.is_issue else "all commits"):
            ranks.setdefault(group, []).append(order.index(True) if any(order) else files + 5)
    for group, found in sorted(ranks.items()):
        first, five = (np.mean(np.array(found) < k) for k in (1, 5))
        print(f"{group:32} Acc@1 {first:.3f}  Acc@5 {five:.3f}  n={len(found)}")
    return model.fitted()


def fit_layers(choices: list[Choice]) -> dict[str, float]:
    model = Model(choices, lambda _: 1)
    loss = -np.log((model.unseen_chances() * model.right).sum(axis=1))
    print(f"layers: log loss {np.average(loss, weights=model.importance):.4f}  n={len(choices)}")
    return model.fitted()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("clones", type=Path)
    parser.add_argument("--issues", type=Path, required=True)
    parser.add_argument("--spans", type=Path, default=Path(__file__).with_name("spans.json"))
    options = parser.parse_args()
    clones = options.clones.resolve()
    issues = [json.loads(line) for line in options.issues.read_text("utf-8").splitlines()]
    spans = json.loads(options.spans.read_text("utf-8"))

    sources = (issue_tasks(clones, issues), commit_tasks(clones, spans))
    WEIGHTS.files |= fit_files(
        [c for tasks in sources for task in tasks for c in file_choices(task)]
    )
    # The layers' signals rest on the files' chances, so they are measured with the new weights.
    for weights, with_history in ((WEIGHTS.layers, True), (WEIGHTS.layers_without_history, False)):
        tasks = commit_tasks(clones, spans)
        weights |= fit_layers(
            [c for t in tasks for c in layer_choices(t, with_history=with_history)]
        )
    WEIGHTS_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(WEIGHTS)) + b"\n")


if __name__ == "__main__":
    main()
