"""Suggestions as text for a person."""

from collections.abc import Iterator

from icm.lint.render.plain import printable
from icm.suggest.model import (
    ALL_MOVES,
    Applied,
    CommitNote,
    LayerOutcome,
    SuggestedCoupling,
    SuggestedMove,
    SuggestedRemoval,
    Suggestions,
)

_COMMITS_SHOWN = 3
_INDENT = " " * 7
_PLACES = {"module": "the layer", "memory": "the fact", "page": "the page"}


def render_suggestions(found: Suggestions) -> str:
    couplings = [one for one in found.suggestions if isinstance(one, SuggestedCoupling)]
    moves = [one for one in found.suggestions if not isinstance(one, SuggestedCoupling)]
    lines = []
    if couplings:
        lines += ["Files that change together, although no rule says so", ""]
        for coupling in couplings:
            lines += [*_coupling(coupling), ""]
    for layer in found.layers:
        lines += [*_layer(layer, [move for move in moves if move.path == layer.path]), ""]
    if not found.suggestions:
        lines.append("Nothing to suggest.")
    else:
        lines.append(
            f"Nothing was written. Accept with `icm suggest --apply {found.suggestions[0].id} …`."
        )
    if len(moves) > 1:
        lines.append(f"`icm suggest --apply {ALL_MOVES}` accepts every move and removal.")
    return "\n".join(map(printable, lines))


def render_applied(applied: Applied) -> str:
    # The diff is masked already, and its tabs are content.
    diff = (line.removesuffix("\r").split("\t") for line in applied.diff.split("\n"))
    lines = [
        f"{layer.path} went from {layer.tokens:,} tokens to {layer.tokens_after:,}, "
        f"against a budget of {layer.budget:,}."
        for layer in applied.layers
    ]
    lines += [f"Added {r.path}:{r.line}, citing {r.incident}: {r.text}" for r in applied.rules]
    shown = ["\t".join(map(printable, cells)) for cells in diff] if applied.diff else []
    return "\n".join([*shown, *map(printable, lines or ["There was nothing to move."])])


def _coupling(coupling: SuggestedCoupling) -> Iterator[str]:
    commits = ", ".join(commit[:7] for commit in coupling.commits[:_COMMITS_SHOWN])
    yield f"{coupling.id:6} {coupling.rule}"
    yield f"{_INDENT}held in {coupling.held} of {coupling.of} commits, lately {commits}"
    if (repair := coupling.repair) and repair.repaired_by:
        yield f"{_INDENT}incident {coupling.incident}: {repair.left_out} was forgotten"
        yield f"{_INDENT}  in       {_commit(repair.commit)}"
        yield f"{_INDENT}  repaired {_commit(repair.repaired_by)}"
    if missed := coupling.unrepaired:
        yield f"{_INDENT}check: {missed.left_out} has not caught up with {missed.changed}"
        yield f"{_INDENT}  since    {_commit(missed.commit)}"


def _commit(commit: CommitNote) -> str:
    return f"{commit.id[:7]} {commit.date} {commit.title[:80]}"


def _layer(layer: LayerOutcome, moves: list[SuggestedMove | SuggestedRemoval]) -> Iterator[str]:
    yield f"{layer.path} has {layer.tokens:,} tokens, against a budget of {layer.budget:,}"
    if moves:
        yield ""
    for move in moves:
        what = _move(move) if isinstance(move, SuggestedMove) else _removal(move)
        yield f"{move.id:6} saves {move.tokens:>5,}  line {move.line}: {what}"
    if layer.tokens_after <= layer.budget:
        yield f"{_INDENT}leaves about {layer.tokens_after:,}"
    else:
        yield f"{_INDENT}leaves about {layer.tokens_after:,}; the rest must be cut by hand"


def _move(move: SuggestedMove) -> str:
    rules = {0: "", 1: " (1 rule)"}.get(move.rules, f" ({move.rules} rules)")
    return f'move "{move.section}"{rules} to {_PLACES[move.place]} {move.to}'


def _removal(removal: SuggestedRemoval) -> str:
    if removal.reason == "tour":
        return "remove a listing that the agent can read from the repository"
    passages = "1 passage" if removal.passages == 1 else f"{removal.passages} passages"
    if removal.original == removal.path:
        return f"remove {passages} that this file has already said"
    imports = ", and import that file" if removal.adds_import else ""
    return f"remove {passages} copied from {removal.original}{imports}"
