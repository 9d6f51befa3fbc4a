"""Citing one incident on the rules that a change adds."""

import re

from msgspec import Struct

from icm.context.citing import citation, language_of
from icm.context.compile import compile_context
from icm.context.document import Document, Rule
from icm.context.model import Context, ContextFile
from icm.edit.draft import Draft
from icm.edit.editing import open_draft, save
from icm.errors import IcmError
from icm.lint.changes.change import Change
from icm.lint.changes.uncited import newly_uncited, placeholder_of
from icm.lint.finding import Finding
from icm.lint.ignores import Ignores
from icm.repository.git import Git, is_installed
from icm.repository.open import commit_parents, commit_tree, merge_base

_TRUNKS = ("main", "master", "trunk", "develop", "development", "dev")
# What stays last on the line: a lead-in's colon, comments, and a hard line break.
_LINE_END = re.compile(r":?(?>(?:[ \t]*+<!--[^<>]*-->)*)[ \t\\]*+$")


class Cited(Struct):
    """What `icm cite` wrote."""

    ref: str
    base: str
    places: list[tuple[str, int]]
    notes: list[str]


def cite_new_rules(
    context: Context, ref: str, base: str | None, *, is_decision: bool = False
) -> Cited:
    snapshot = context.snapshot
    if not snapshot.git:
        remedy = "run in a clone" if is_installed() else "install git"
        raise IcmError("there is no git history here to tell new rules from old", remedy)
    base = base or _trunk(snapshot.git)
    parents = commit_parents(snapshot.git, snapshot.head)
    commits = [merge_base(snapshot.git, base), *parents[1:]] if base else parents
    trees = [commit_tree(snapshot.git, commit) for commit in commits]
    trees = trees or [commit_tree(snapshot.git, None)]  # before the first commit
    before = [compile_context(tree, context.settings, beside=context) for tree in trees]
    ignores = Ignores(context)
    wanted = [
        (file, rule)
        for file, rule in newly_uncited(Change(before, context))
        if not _is_ignored(ignores, file, rule) and not (is_decision and rule.decisions)
    ]
    places, notes = _write_citations(context, wanted, ref, is_decision=is_decision)
    return Cited(ref, base or "HEAD", places, notes)


def _trunk(git: Git) -> str | None:
    """The long-lived branch that this one left most recently; None when this is one of them."""
    default = git.ask("symbolic-ref", "-q", "--short", "refs/remotes/origin/HEAD") or "origin/main"
    names = [default.removeprefix("origin/"), *_TRUNKS]
    if git.ask("symbolic-ref", "-q", "--short", "HEAD") in names:
        return None
    refs = [f"refs/{home}/{name}" for name in names for home in ("heads", "remotes/*")]
    trunks = (git.ask("for-each-ref", "--format=%(refname:short)", *refs) or "").split()
    related = [trunk for trunk in trunks if git.ask("merge-base", trunk, "HEAD")]
    return min(
        related,
        key=lambda trunk: int(git.run("rev-list", "--count", f"{trunk}..HEAD", "--")),
        default=None,
    )


def _is_ignored(ignores: Ignores, file: ContextFile, rule: Rule) -> bool:
    asked = Finding(path=file.path, line=rule.line, message="", rule="missing-incident")
    return ignores.silences(asked)


def _write_citations(
    context: Context, rules: list[tuple[ContextFile, Rule]], ref: str, *, is_decision: bool
) -> tuple[list[tuple[str, int]], list[str]]:
    """Cite REF on each rule. Returns the places written, and a note for each rule left alone."""
    places, notes, drafts = [], [], dict[str, Draft]()
    # From the bottom up, so that an added line moves no rule that is still to be cited.
    for file, rule in sorted(rules, key=lambda pair: (pair[0].path, pair[1].line), reverse=True):
        if part := file.document.read_only_at(rule.line):
            notes.append(f"{file.path}:{rule.line} was left alone: it is in {part.description}")
            continue
        if file.path not in drafts:
            drafts[file.path] = open_draft(context.snapshot, file.path)
        written = citation(ref, language_of(file.document, context), is_decision=is_decision)
        _stamp(drafts[file.path], file.document, rule, written)
        places.append((file.path, rule.line))
    save(context.snapshot, {path: draft.content for path, draft in drafts.items()})
    return places[::-1], notes[::-1]


def _stamp(draft: Draft, document: Document, rule: Rule, written: str) -> None:
    """Put a citation in place of the rule's placeholder, below its table, or at its end."""
    label, _, ref = written[1:-1].partition(" ")
    block = document.blocks[rule.block]
    if at := placeholder_of(rule):
        line, start = draft.lines[at.line - 1], at.column - 1
        old = at.ref if line.startswith(at.ref, start) else ""
        padded = ref if old else f"{ref} "
        if line[:start].endswith(":"):
            padded = f" {ref}"
        before = re.sub(r"(?i)incidente?s?\s*:(?=\s*$)", label, line[:start])
        draft.lines[at.line - 1] = before + padded + line[start + len(old) :]
    elif block.kind == "table":
        last = draft.lines[block.end_line - 1]
        margin = last[: len(last) - len(last.lstrip(" \t>"))]
        draft.insert(block.end_line, [f"{margin}<!-- {label} {ref} -->"])
    else:
        line = draft.lines[block.end_line - 1]
        tail = _LINE_END.search(line, max(len(line) - 500, 0))
        end = tail.start() if tail else len(line)
        draft.lines[block.end_line - 1] = f"{line[:end]} {written}{line[end:]}"
