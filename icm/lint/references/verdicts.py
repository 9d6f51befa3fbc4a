"""The verdict on each path that a file names, kept for as long as the evidence stays the same."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import structs

from icm.cache import digest
from icm.context.document import Claim, Reference
from icm.context.locate import plain_target
from icm.context.model import ContextFile
from icm.lint.finding import Finding
from icm.lint.references.drawn import judge_tree
from icm.lint.references.evidence import Death, Evidence
from icm.lint.references.linked import import_fault, is_followed, judge_link
from icm.lint.references.messages import about, about_death
from icm.lint.references.named import is_loosely_there, judge_named
from icm.repository import paths
from icm.repository.table import Table

Verdict = tuple[int, Finding | None]
"""The position, among the file's references, of one that does not resolve, and its finding."""


class Verdicts:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        snapshot = evidence.snapshot
        self._table = Table(snapshot.cache, "verdicts", list[Verdict])
        self._is_lasting = snapshot.cache.enabled and not snapshot.history.may_change
        self._world = _world(evidence) if self._is_lasting else ""

    def of(self, file: ContextFile) -> list[Verdict]:
        content = self._evidence.snapshot.content_id(file.path)
        key = digest(self._world, content, repr((file.path, file.kind, file.mounts, file.excerpts)))
        if (verdicts := self._table.get(key)) is None:
            verdicts = self._table.put(key, list(_judge_file(self._evidence, file)))
        # Later steps write into a finding, and the table may not have been saved yet.
        return [(position, finding and structs.replace(finding)) for position, finding in verdicts]

    def save(self) -> None:
        if self._is_lasting and not self._evidence.history.may_change:
            self._table.save()


def _world(evidence: Evidence) -> str:
    """All that a verdict on a path depends on, besides the file itself."""
    context, snapshot = evidence.context, evidence.snapshot
    steering = [*snapshot.links, *(path for path in snapshot.files if path.endswith(".gitignore"))]
    return digest(
        "\0".join(sorted([*snapshot.files, *snapshot.submodules])),
        *(path + snapshot.content_id(path) for path in sorted(steering)),
        snapshot.history.fingerprint,
        snapshot.project_name,
        repr((context.agents, [s.path for s in context.stages])),
    )


def _judge_file(evidence: Evidence, file: ContextFile) -> Iterator[Verdict]:
    references = file.references
    positions = {id(reference): position for position, reference in enumerate(references)}
    suspects: list[tuple[Reference, Death | None]] = []
    for (_, form), group in groupby(references, lambda r: (r.block, r.form)):
        if form == "tree":
            suspects += judge_tree(evidence, file, list(group))
        for reference in group if form not in ("tree", "command") else ():
            if form == "import" and (fault := import_fault(evidence, file, reference)):
                yield positions[id(reference)], about(file, reference, *fault)
            elif reference.target and evidence.locator.exact(file, reference) is None:
                judge = judge_link if is_followed(evidence, file, reference) else judge_named
                suspects.append((reference, judge(evidence, file, reference)))
    upheld = {id(r): death for r, death in suspects if death and _stands(evidence, file, r, death)}
    by_name = {paths.name(death.path): death for death in upheld.values()}
    for reference, _ in suspects:
        death = upheld.get(id(reference)) or _shared_fate(evidence, file, reference, by_name)
        finding = about_death(evidence, file, reference, death) if death else None
        yield positions[id(reference)], finding


def _stands(evidence: Evidence, file: ContextFile, reference: Reference, death: Death) -> bool:
    """The rest of the file may show that a path is made later, or comes and goes."""
    if death.proof == "case":  # "`README.md` or `readme.md`" is about spellings
        line = file.document.lines[reference.line - 1]
        return "/" in reference.target or paths.name(death.spelled) not in line
    is_bare_folder = reference.target.endswith("/") and reference.target.count("/") == 1
    if death.proof == "history" and not is_bare_folder:
        return True
    if evidence.is_stage_output(death.path):
        return False
    return reference.form == "link" or not evidence.neighbours(file).is_disowned_elsewhere(
        reference
    )


def _shared_fate(
    evidence: Evidence, file: ContextFile, reference: Reference, dead: dict[str, Death]
) -> Death | None:
    """A short name for a dead path that the same file gives in full is dead too."""
    death = dead.get(plain_target(reference).strip("/"))
    if not death or reference.form not in ("code", "word"):
        return None
    if is_loosely_there(evidence, file, reference):
        return None
    return death if evidence.claim(file, reference) == Claim.PLAIN else None
