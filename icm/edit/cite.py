"""Citing one incident on the rules that a change adds."""

import re
from itertools import groupby
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from icm.context.citing import citation, language_of
from icm.context.compile import compile_context
from icm.context.document import Document, Rule
from icm.context.model import Context
from icm.edit.draft import Draft
from icm.edit.editing import open_draft, save
from icm.errors import IcmError
from icm.lint.checks.missing_incident import uncited
from icm.lint.ignores import Ignores
from icm.lint.rewording import new_rules
from icm.repository.git import Git, is_installed
from icm.repository.open import commit_parents, commit_tree, merge_base

_TRUNKS = ("main", "master", "trunk", "develop", "development", "dev")
# What stays last on the line: a lead-in's colon, comments, and a hard line break.
_LINE_END = re.compile(r":?(?>(?:[ \t]*+<!--[^<>]*-->)*)[ \t\\]*+$")


class Cited(Struct):
    ref: str
    base: str
    places: list[tuple[str, int]]


def cite_new_rules(context: Context, ref: str, base: str | None) -> Cited:
    snapshot = context.snapshot
    if not snapshot.git:
        remedy = "run in a clone" if is_installed() else "install git"
        raise IcmError("there is no git history here to tell new rules from old", remedy)
    base = base or _trunk(snapshot.git)
    parents = commit_parents(snapshot.git, snapshot.head)
    commits = [merge_base(snapshot.git, base), *parents[1:]] if base else parents
    before = [
        compile_context(commit_tree(snapshot.git, commit), context.settings, beside=context)
        for commit in commits
    ]
    places = _uncited(before, context)
    contents = {
        path: _stamped(context, path, [rule for _, rule in same_file], ref)
        for path, same_file in groupby(places, key=itemgetter(0))
    }
    save(snapshot, contents)
    return Cited(ref, base or "HEAD", [(path, rule.line) for path, rule in places])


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


def _uncited(before: list[Context], after: Context) -> list[tuple[str, Rule]]:
    """A heading's citation covers a new rule only if that citation is new as well."""
    layers = (file for context in before for file in context.of_kind("layer"))
    old = {found.ref for file in layers for found in file.document.citations}
    ignores = Ignores(after)
    return [
        (file.path, rule)
        for file, rule in new_rules(before, after)
        if not file.is_private
        and all(found.kind == "none" for found in rule.citations)
        and all(found.kind == "none" or found.ref in old for found in rule.inherited)
        and not ignores.silences(replace(uncited(file, rule), rule="missing-incident"))
    ]


def _stamped(context: Context, path: str, rules: list[Rule], ref: str) -> bytes:
    draft, document = open_draft(context.snapshot, path), context.files[path].document
    written = citation(ref, language_of(document, context))
    # From the bottom up, so that an added line moves no rule that is still to be stamped.
    for rule in reversed(rules):
        _stamp(draft, document, rule, written)
    return draft.content


def _stamp(draft: Draft, document: Document, rule: Rule, written: str) -> None:
    label, _, ref = written[1:-1].partition(" ")
    block = document.blocks[rule.block]
    if rule.citations:  # a placeholder such as TODO
        at = rule.citations[0]
        line, start = draft.lines[at.line - 1], at.column - 1
        old = at.ref if line.startswith(at.ref, start) else ""
        padded = f" {ref}" if line[:start].endswith(":") else ref if old else f"{ref} "
        draft.lines[at.line - 1] = line[:start] + padded + line[start + len(old) :]
    elif block.kind == "table":
        last = draft.lines[block.end_line - 1]
        margin = last[: len(last) - len(last.lstrip(" \t>"))]
        draft.insert(block.end_line, [f"{margin}<!-- {label} {ref} -->"])
    else:
        line = draft.lines[block.end_line - 1]
        tail = _LINE_END.search(line, max(len(line) - 500, 0))
        end = tail.start() if tail else len(line)
        draft.lines[block.end_line - 1] = f"{line[:end]} {written}{line[end:]}"
