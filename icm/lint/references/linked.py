"""Links and imports, which a program follows and so must be exact."""

import re

from icm.context.document import Claim, Reference
from icm.context.locate import plain_target
from icm.context.model import ContextFile
from icm.lint.references import shapes
from icm.lint.references.evidence import Death, Evidence
from icm.repository import paths

_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".pdf")
_NOTES = ("md", "mdc", "txt")
_MOST_WORDS_IN_A_NAME = 6


def is_followed(evidence: Evidence, file: ContextFile, reference: Reference) -> bool:
    """Whether it is a link or a real import. `@types/node` is only a name with an `@` in front."""
    if reference.form != "import" or file.kind != "layer":
        return reference.form == "link"
    target = plain_target(reference)
    if paths.extension(target) not in _NOTES and not target.startswith(("./", "../")):
        return False
    return bool(_importers(evidence, file)) or not evidence.locator.ending_in(target)


def judge_link(evidence: Evidence, file: ContextFile, reference: Reference) -> Death | None:
    """For one that does not resolve."""
    target = plain_target(reference)
    is_rooted = reference.target.startswith("/") or reference.text.startswith("mdc:")
    if reference.target.startswith("~") or shapes.fixed_part(target) is not None:
        return None
    if not is_rooted and paths.join(paths.parent(file.path), target) is None:
        return None  # such as ../../issues, which GitHub resolves
    is_file = paths.extension(target) in evidence.extensions or target.lower().endswith(_MEDIA)
    # A documentation site serves `guide.md` as `guide`, `guide/` or `guide.html`.
    is_page = not is_file or target.endswith(".html")
    if is_page and evidence.has_stem(target.removesuffix(".html")):
        return None
    readings = list(evidence.locator.candidates(file, reference))
    if not readings or any(map(evidence.is_out_of_sight, readings)):
        return None
    if (claim := evidence.claim(file, reference)) == Claim.NONE:
        return None
    for path in readings:
        if gone := evidence.once_held(path):
            if claim == Claim.PLAIN or evidence.was_true_when_written(file, reference, gone):
                return Death("history", gone, evidence.history.fate(gone))
        if spelled := evidence.other_case(path):
            return Death("case", path, spelled=spelled)
    missing = evidence.missing_part(readings[0])
    is_relative = reference.target.startswith(("./", "../")) or target.endswith("/")
    if not (is_file or (is_relative and not is_rooted)) or shapes.is_made_at_run_time(missing):
        return None
    if reference.target.startswith("/") and missing == target.rstrip("/") and "/" in missing:
        return None  # an address on a site, or on another machine
    is_example = "path/to" in missing or evidence.is_example(file, reference)
    if (is_example and file.kind != "index") or evidence.is_copied_page(file):
        return None
    return Death("absence", readings[0])


def import_fault(
    evidence: Evidence, file: ContextFile, reference: Reference
) -> tuple[str, str] | None:
    """Why an agent misreads an `@word` that a person reads rightly, and the remedy."""
    snapshot, target, agents = evidence.snapshot, reference.target, _importers(evidence, file)
    folders = [paths.parent(file.path), *(paths.parent(m.path) for m in file.mounts if not m.depth)]

    def is_there(written: str) -> bool:
        joined = (paths.join(folder, written) for folder in folders)
        return any(path and snapshot.resolve(path) is not None for path in joined)

    def skipped(reason: str, advice: str) -> tuple[str, str]:
        return f"`{reference.text}` is skipped: {reason}", advice

    line = file.document.lines[reference.line - 1]
    is_after_space = not line[max(reference.column - 2, 0) : reference.column - 1].strip()
    if not agents or not is_after_space or target.startswith(("~", "/")) or is_there(target):
        return None
    bare = plain_target(reference)
    if is_there(bare) and re.search(r"[./]", bare) and target.startswith(bare):
        mark = target[len(bare)]
        if mark not in ":," and "gemini" not in agents:
            return None
        return skipped(f"the `{mark}` is read as part of the name", "put a space before it")
    words = line[reference.column : reference.column + 300].split(" ")
    for count in range(2, min(len(words), _MOST_WORDS_IN_A_NAME) + 1):
        if is_there(spaced := " ".join(words[:count]).rstrip(".,:;")):
            escaped = spaced.replace(" ", "\\ ")
            return skipped("the name ends at the first space", f"write `@{escaped}`")
    found = evidence.locator.exact(file, reference)
    if found and found in snapshot.files and paths.extension(bare) in _NOTES:
        written = paths.relative(found, paths.parent(file.path))
        return skipped("imports start from the importing file's folder", f"write `@{written}`")
    if not found and "gemini" in agents and re.fullmatch(r"[A-Za-z][\w/-]*\W?", target):
        return (
            f"Gemini CLI takes `{reference.text}` for an import, and drops it",
            "put it in backticks",
        )
    return None


def _importers(evidence: Evidence, file: ContextFile) -> set[str]:
    """The agents in use that expand this file's `@path` words."""
    return evidence.context.importers(file) & {"claude", "gemini"}
