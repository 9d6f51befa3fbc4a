"""Citing, on old rules, the fixes that brought them in."""

import re
from collections import Counter, defaultdict
from typing import Literal

from msgspec import Struct

from icm.context.document import Rule
from icm.context.model import Context, ContextFile
from icm.edit.cite import is_ignored, write_citations
from icm.errors import IcmError
from icm.lint.changes.uncited import needs_citation
from icm.lint.ignores import Ignores
from icm.lint.incidents.origin import Origin, find_origins
from icm.repository import roles
from icm.repository.git import Git
from icm.repository.history.log import Commit, read_commits
from icm.repository.history.purpose import is_fix, is_other_work, merge_of
from icm.text.language import fold
from icm.text.refs import issue_in
from icm.text.secrets import mask_secrets
from icm.text.words import word_set

Why = Literal["unknown", "bulk", "no fix", "unrelated"]

_MOST_RULES_OF_A_FIX = 7
_FEWEST_WORDS_COMPARED = 20
_WORDS_SHARED_WITH_A_TITLE = 3
_LEAST_LIKENESS = 0.6
_COMMITS_PER_CALL = 200


class OldRule(Struct):
    """An uncited rule that came in with a fix."""

    path: str
    line: int
    incident: str
    commit: str
    title: str


class CitedFromHistory(Struct):
    """What `icm cite --from-history` wrote, and what it left."""

    cited: list[OldRule] = []
    unrelated: list[OldRule] = []
    """Left uncited, since the rule seems to be about something else than its fix."""
    left: dict[Why, int] = {}
    notes: list[str] = []


def cite_old_rules(context: Context) -> CitedFromHistory:
    found, rules = trace_old_rules(context)
    wanted = [(old.path, rules[old.path, old.line], old.incident) for old in found.cited]
    places, notes = write_citations(context, wanted)
    found.cited = [old for old in found.cited if (old.path, old.line) in places]
    found.notes += notes
    return found


def trace_old_rules(context: Context) -> tuple[CitedFromHistory, dict[tuple[str, int], Rule]]:
    """What would be cited, with the rule at each of those places."""
    snapshot = context.snapshot
    if not (snapshot.git and snapshot.head):
        raise IcmError("there is no git history here", "run it in a clone")
    uncited = _uncited(context)
    origins = find_origins(snapshot, [(file.path, rule.text) for file, rule in uncited])
    by_commit: dict[str, list[tuple[str, Rule, Origin]]] = defaultdict(list)
    left = Counter[Why]()
    for file, rule in uncited:
        if origin := origins.get((file.path, rule.text)):
            by_commit[origin.commit].append((file.path, rule, origin))
        else:
            left["unknown"] += 1
    found, rules = CitedFromHistory(), {}
    for commit in _commits(snapshot.git, sorted(by_commit)):
        written = by_commit[commit.id]
        texts = {rule.text for _, rule, _ in written}
        if len(texts) > _MOST_RULES_OF_A_FIX or any(origin.in_bulk for *_, origin in written):
            left["bulk"] += len(written)
        elif not (incident := _incident(snapshot.git, commit)):
            left["no fix"] += len(written)
        elif (edits := _edits(snapshot.git, commit)) is None:
            left["unknown"] += len(written)
        else:
            for path, rule, _ in written:
                old = OldRule(path, rule.line, incident, commit.id, mask_secrets(commit.title))
                rules[path, rule.line] = rule
                if _is_about(rule, commit, edits):
                    found.cited.append(old)
                else:
                    found.unrelated.append(old)
                    left["unrelated"] += 1
    for listed in (found.cited, found.unrelated):
        listed.sort(key=lambda old: (old.path, old.line))
    found.left = dict(left.most_common())
    if left["unknown"]:
        found.notes.append("a rule's origin shows once it is committed, in a full clone")
    return found, rules


def _uncited(context: Context) -> list[tuple[ContextFile, Rule]]:
    ignores = Ignores(context)
    return [
        (file, rule)
        for file in context.of_kind("layer")
        for rule in file.rules
        if needs_citation(file, rule)
        and not (rule.cited or rule.decisions or is_ignored(ignores, file, rule))
    ]


def _commits(git: Git, ids: list[str]) -> list[Commit]:
    batches = (ids[at : at + _COMMITS_PER_CALL] for at in range(0, len(ids), _COMMITS_PER_CALL))
    return [found for batch in batches for found in read_commits(git, "--no-walk", *batch, "--")[0]]


def _incident(git: Git, commit: Commit) -> str | None:
    """What a fix names, or else its merge does, or else the commit itself."""
    if not is_fix(commit):
        return None
    merge = merge_of(git, commit.id)
    # A fix on a feature's own branch mends what never shipped.
    if merge and is_other_work(merge):
        return None
    return issue_in(commit.message) or (merge and issue_in(merge.message)) or commit.id[:10]


def _edits(git: Git, commit: Commit) -> str | None:
    """The paths and changed lines of all but its prose; None if a partial clone lacks them."""
    paths = [p for p in commit.paths if not (roles.is_prose(p) or roles.is_lock_file(p))]
    patch = git.ask("diff-tree", "-U0", commit.parents[0], commit.id, "--", *paths) if paths else ""
    if patch is None:
        return None
    return "\n".join([*paths, *re.findall(r"^(?!\+\+\+ |--- )[-+].*", patch, re.MULTILINE)])


def _is_about(rule: Rule, commit: Commit, edits: str) -> bool:
    """People often slip an unrelated rule into a fix."""
    own, in_edits = _stems(rule.text), _stems(edits)
    if len(in_edits) < _FEWEST_WORDS_COMPARED:
        return True  # nothing so small can be told from its rule
    in_title = len(own & _stems(commit.title.rpartition(": ")[2]))
    code = " ".join(re.findall(r"`([^`]+)`", rule.text))
    names = [
        word
        for word in re.findall(r"[\w./-]*\w", code)
        if re.search(r"\w[_./-]\w|[a-z][A-Z]", word)
    ]
    likeness = len(own & in_edits) / max(len(own), 1) + 0.1 * in_title
    if any(name in edits for name in names):
        likeness += 0.2
    return in_title >= _WORDS_SHARED_WITH_A_TITLE or likeness >= _LEAST_LIKENESS


def _stems(text: str) -> set[str]:
    """The openings of the telling words, with names in code taken apart."""
    words = set(re.findall(r"[a-z]{3,}", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))))
    return {word[:5] for word in words - word_set("STOP_WORDS") - word_set("GENERIC_WORDS")}
