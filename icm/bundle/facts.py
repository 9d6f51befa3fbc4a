"""The memory index, and the facts that bear on a task."""

from collections.abc import Iterator
from typing import NamedTuple

from icm.bundle.excerpts import Bearing
from icm.bundle.layers import file_piece
from icm.bundle.model import Piece, Rank
from icm.bundle.notes import UNRELATED, notes_that_fit
from icm.bundle.scope.infer import Scope, incident_key
from icm.bundle.subjects import Note
from icm.context.copies import statements
from icm.context.model import Context, ContextFile
from icm.repository import paths
from icm.rules.read import read_facts_with_paths

# By rank, how many facts may come before one. A root rule is in every bundle, so its fact says
# little of this task.
_MOST_FACTS = {Rank.RULE: 40, Rank.LIKELY: 8, Rank.POSSIBLE: 3}
_ENOUGH_FIT = 1.0
_WORTH_OF_A_TIE = 2


class _Claim(NamedTuple):
    """One reason to send a fact."""

    rank: Rank
    reason: str
    worth: float = _WORTH_OF_A_TIE


def memory_pieces(context: Context, scope: Scope, rules: list[Bearing]) -> Iterator[Piece]:
    """The indexes and the facts. `rules` are being sent, and bring their incidents' facts."""
    for index in context.of_kind("index"):
        if not index.is_private:
            is_empty = not statements(index.text)
            rank, reason = (
                (Rank.UNLISTED, "it is empty") if is_empty else (Rank.INDEX, "the memory index")
            )
            yield file_piece(index, rank, reason, -len(index.folder))
    facts = [file for file in context.of_kind("memory") if not file.is_private]
    claims: dict[str, list[_Claim]] = {fact.path: [] for fact in facts}
    for path, claim in _ties(context, facts, scope, rules):
        claims[path].append(claim)
    for at, fit in notes_that_fit(scope, _notes(context, facts), _ENOUGH_FIT).items():
        claims[facts[at].path].append(_Claim(Rank.LIKELY, fit.reason, fit.score))
    verdicts = _verdicts(claims)
    for fact in facts:
        rank, reason, worth = verdicts.get(fact.path, _Claim(Rank.UNLISTED, UNRELATED))
        # A fact is longer than a rule, so the rules of its rank get their room first.
        yield file_piece(fact, rank, reason, worth if rank is Rank.LIKELY else -1)


def _verdicts(claims: dict[str, list[_Claim]]) -> dict[str, _Claim]:
    """Each claimed fact's strongest claim, worth as much as all of its claims together."""
    verdicts = {}
    for path, each in claims.items():
        if each:
            strongest = min(each, key=lambda claim: claim.rank)
            verdicts[path] = strongest._replace(worth=sum(claim.worth for claim in each))
    in_order = sorted(verdicts, key=lambda path: (verdicts[path].rank, -verdicts[path].worth))
    for place, path in enumerate(in_order):
        if place >= _MOST_FACTS[verdicts[path].rank]:
            verdicts[path] = _Claim(Rank.UNLISTED, "other facts fit better")
    return verdicts


def _notes(context: Context, facts: list[ContextFile]) -> list[Note]:
    listings = {f.path: f"{f.entry.title}. {f.entry.hook}" for f in context.facts if f.entry}
    summaries = (listings.get(fact.path, paths.name(fact.path)) for fact in facts)
    return [
        Note(f"{summary}. {fact.document.field('description')}", fact.document.body)
        for summary, fact in zip(summaries, facts, strict=True)
    ]


def _ties(
    context: Context, facts: list[ContextFile], scope: Scope, rules: list[Bearing]
) -> Iterator[tuple[str, _Claim]]:
    """The facts that their paths or their incidents tie to the task."""
    governs = {fact.path: fact.governs for fact in read_facts_with_paths(context)}
    cited = {
        incident_key(ref): each.is_particular
        for each in sorted(rules, key=lambda each: each.is_particular)
        for ref in each.rule.incidents
    }
    for fact in facts:
        incidents = fact.document.values("incident")
        if incident := scope.incident_among(incidents):
            yield fact.path, _Claim(Rank.RULE, f"is about incident {incident}")
        if path := scope.first_governed(governs.get(fact.path, ()), inside_folders=True):
            yield fact.path, _Claim(Rank.RULE, f"is about {path}, which is in scope")
        keys = [incident_key(ref) for ref in incidents]
        if any(map(cited.get, [*keys, incident_key(fact.path)])):
            yield (
                fact.path,
                _Claim(Rank.LIKELY, "tells the incident of a rule that governs the scope"),
            )
        elif not cited.keys().isdisjoint(keys):
            yield (
                fact.path,
                _Claim(Rank.POSSIBLE, "tells the incident of a rule that governs everything"),
            )
    for fact, path in _naming_scope(context, facts, scope):
        yield fact.path, _Claim(Rank.LIKELY, f"names {path}, which is in scope")


def _naming_scope(
    context: Context, facts: list[ContextFile], scope: Scope
) -> Iterator[tuple[ContextFile, str]]:
    """The facts that name a path in scope, each with the first such path."""
    sure = {entry.path for entry in scope.sure}
    folders = {entry.path for entry in scope.entries if entry.basis in ("given", "planned")} - {""}
    names = {paths.name(path) for path in sure}
    for fact in facts:
        # Resolving every reference of thousands of facts would be felt.
        near = (r for r in fact.references if not names.isdisjoint(r.target.split("/")))
        for path in filter(None, (context.locator.find(fact, reference) for reference in near)):
            if path in sure or not folders.isdisjoint(paths.ancestors(path)):
                yield fact, path
                break
