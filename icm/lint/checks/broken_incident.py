"""Citations that lead nowhere."""

from collections.abc import Iterator

from icm.context.document import Citation, Claim, Reference
from icm.context.model import Context, ContextFile
from icm.context.parsing.pathlike import split_address
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.repairs import repair
from icm.repository import paths
from icm.repository.history.renames import fate_of
from icm.repository.history.whole_moves import is_whole


@check("broken-incident", "error", reads_history=True, varies=True)
def broken_incident(context: Context) -> Iterator[Finding]:
    """A citation names a file that does not exist, or is no reference at all, such as `TODO`.

    With `--online`, issues and tracker keys are looked up too. A commit that this clone lacks is
    not reported.
    """
    for file in context.of_kind("layer", "skill", "index", "memory"):
        for citation in file.document.citations:
            is_checkable = citation.explicit and citation.kind in ("none", "file")
            if is_checkable and file.holds(citation.line):
                yield from _broken(context, file, citation)


def _broken(context: Context, file: ContextFile, citation: Citation) -> Iterator[Finding]:
    ref, snapshot = citation.ref, context.snapshot
    target = (split_address(ref) or (ref, ""))[0]
    written = Reference("link", ref, target, citation.line, citation.column, 0, Claim.PLAIN)
    if target.strip("./") and context.locator.find(file, written):
        return
    readings = list(context.locator.candidates(file, written))
    if any(not snapshot.submodules.isdisjoint(paths.ancestors(path)) for path in readings):
        return
    finding = Finding(
        path=file.path,
        line=citation.line,
        column=citation.column,
        message=f"the cited file `{ref}` does not exist",
        reference=ref,
        help="cite an issue (`#123`), a tracker key, a URL, a commit or a file",
        identity=ref or "empty",
    )
    if citation.kind == "none":
        finding.message = f"`{ref}` is not an incident" if ref else "the citation is empty"
    elif gone := next((path for path in readings if path in snapshot.history.removed), None):
        fate = fate_of(snapshot.history, gone)
        finding.message = f"the cited file `{ref}` was {fate}"
        if is_whole(snapshot.history, fate):
            finding.fix = repair(file, written, gone, fate.move.to)
    yield finding
