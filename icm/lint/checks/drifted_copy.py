"""Two agents' files that were the same text and have come apart."""

from collections.abc import Iterator
from itertools import combinations

from icm.cache import digest
from icm.context import names
from icm.context.copies import MOSTLY, copied_share, statements
from icm.context.model import Context, ContextFile
from icm.lint.check import check
from icm.lint.finding import Finding, Related
from icm.repository.clone import Past
from icm.repository.history.log import read_commits
from icm.repository.memo import Memo

_MOST_COMMITS = 200


@check("drifted-copy", "hint", reads_history=True, varies=True)
def drifted_copy(context: Context) -> Iterator[Finding]:
    """Two agents' layers in one folder were once the same, and a change reached only one of them.

    Each agent now follows other rules. Bring the copy up to date; better, keep one file and make
    the other import it or link to it. Titles, frontmatter and the agents' names may differ.
    """
    told: set[str] = set()
    for one, other in _counterparts(context):
        extra, lacking = _only_in(one, other), _only_in(other, one)
        if not (extra or lacking) or not _are_alike(one, other):
            continue
        if len(extra) > len(lacking):
            one, other, lacking = other, one, extra
        if one.path not in told and (commit := _last_the_same(context, one.path, other.path)):
            told.add(one.path)
            lines = "1 line" if len(lacking) == 1 else f"{len(lacking)} lines"
            yield Finding(
                path=one.path,
                message=f"this was a copy of `{other.path}` at {commit[:7]}, "
                f"and now lacks {lines} of it",
                help="bring the two together, or keep one and import it from the other",
                related=[Related(other.path, lacking[0], "the first line that it lacks")],
                identity=" ".join(sorted((one.path, other.path))),
            )


def _counterparts(context: Context) -> Iterator[tuple[ContextFile, ContextFile]]:
    """The pairs of layers that different agents open in one folder, less imports and symlinks."""
    for mounted in context.mounts_by_folder.values():
        by_family: dict[str, ContextFile] = {}
        for file, mount in mounted:
            role = names.role_of(file.path)
            is_own = role and role.kind == "layer" and mount.readers and mount.path == file.path
            if is_own and file.is_live and not (file.is_private or file.document.problem):
                by_family.setdefault(mount.family, file)
        yield from combinations(by_family.values(), 2)


def _only_in(file: ContextFile, other: ContextFile) -> list[int]:
    if file.text == other.text:
        return []
    known = statements(other.text)
    return [number for line, number in statements(file.text).items() if line not in known]


def _are_alike(one: ContextFile, other: ContextFile) -> bool:
    """Whether two files are still meant as copies: neither was rewritten or cut to a pointer."""
    shares = copied_share(one.text, other.text), copied_share(other.text, one.text)
    return max(shares) >= MOSTLY and min(shares) >= MOSTLY / 2


def _last_the_same(context: Context, *pair: str) -> str:
    snapshot = context.snapshot
    if (past := snapshot.past) is None:
        return ""
    known = Memo(snapshot.cache, "copies", str)
    key = digest(past.state, past.head, *pair)
    if (commit := known.get(key)) is None:
        commit = known.put(key, _search(past, pair))
        known.save()
    return commit


def _search(past: Past, pair: tuple[str, ...]) -> str:
    """The newest commit at which both files said the same, or ""."""
    limits = "--first-parent", f"-{_MOST_COMMITS}"
    commits, _ = read_commits(past.git, *limits, past.head, "--", *pair)
    blobs: dict[str, str] = {}
    states = []
    for commit in reversed(commits):
        for change in commit.changes:
            blobs[change.path] = change.new_blob
        if len(blobs) == len(pair) and all(blob.strip("0") for blob in blobs.values()):
            states.append((commit.id, list(blobs.values())))
    states.reverse()
    contents = past.git.blobs(blob for _, both in states for blob in both)
    for commit_id, _ in states:
        first, second = (_said(next(contents)) for _ in pair)
        if first and first == second:
            return commit_id
    return ""


def _said(content: bytes | None) -> set[str]:
    return set(statements((content or b"").decode("utf-8-sig", "replace").replace("\r\n", "\n")))
