"""The title of an agent's commit, in the style of the repository's own recent commits."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import PurePosixPath

from icm.repository.git import Git

_RECENT = 50
_TYPES = "feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert"
_TITLE = re.compile(
    rf"""(?: (?P<type>{_TYPES})(?:\((?P<scope>[\w./-]+)\))?!?:\s
           | (?P<area>[a-z_./-]+:|\[[a-z_./-]+\])\s )?
         \W*(?P<subject>.*)""",
    re.VERBOSE | re.IGNORECASE,
)


def styled_title(
    git: Git, base: str, paths: Collection[str], subject: str, *, is_feature: bool
) -> str:
    """`subject` with the prefix and the case that most of the titles before `base` have."""
    recent, nearby = _titles(git, base, ()), _titles(git, base, sorted(paths)[:_RECENT])

    def is_usual(flags: Iterable[object]) -> bool:
        return 2 * sum(map(bool, flags)) > len(recent)

    if is_usual(title["subject"][:1].islower() for title in recent):
        if subject.partition(" ")[0].istitle():
            subject = subject[0].lower() + subject[1:]
    folder = PurePosixPath(min(paths, default="")).parent.name
    if is_usual(title["type"] for title in recent):
        scope = ""
        if is_usual(title["scope"] for title in recent):
            scope = _commonest(title["scope"] for title in nearby)
        return f"{'feat' if is_feature else 'fix'}{f'({scope})' if scope else ''}: {subject}"
    if is_usual(title["area"] for title in recent):
        area = _commonest(title["area"] for title in nearby)
        if not area and re.fullmatch(r"[\w.-]+", folder):
            is_bracketed = _commonest(title["area"] for title in recent).startswith("[")
            area = f"[{folder}]" if is_bracketed else f"{folder}:"
        return f"{area} {subject}".strip()
    return subject


def _titles(git: Git, base: str, paths: Iterable[str]) -> list[re.Match[str]]:
    log = git.ask("log", "--no-merges", f"-{_RECENT}", "--format=%s", base, "--", *paths)
    return list(filter(None, map(_TITLE.match, (log or "").splitlines())))


def _commonest(values: Iterable[str | None]) -> str:
    counts = Counter(filter(None, values))
    return max(counts, key=counts.__getitem__, default="")
