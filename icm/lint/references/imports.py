"""`@path` imports that a person reads rightly and an agent does not."""

import re
from unicodedata import normalize

from icm.context.document import Reference
from icm.context.locate import plain_target
from icm.context.model import Context, ContextFile
from icm.context.names import import_base
from icm.lint.finding import Finding
from icm.lint.references.suspect import Suspect
from icm.repository import paths
from icm.repository.history.history import History

_NOTES = ("md", "mdc", "txt")
_MOST_WORDS_IN_A_NAME = 6


class SkippedImport(Suspect):
    """An import that the agent passes over, with the reason and the remedy."""

    reason = remedy = ""

    def by_absence(self, history: History) -> Finding | None:
        return self.finding(f"`{self.reference.text}` is skipped: {self.reason}", self.remedy)


def is_import(context: Context, file: ContextFile, reference: Reference) -> bool:
    """Whether an `@` word is meant as an import, unlike a package's name such as `@types/node`."""
    if reference.form != "import" or file.kind != "layer":
        return False
    target = plain_target(reference)
    if paths.extension(target) not in _NOTES and not target.startswith(("./", "../")):
        return False
    return bool(_importers(context, file))


def _importers(context: Context, file: ContextFile) -> set[str]:
    """The agents in use that expand this file's imports, whichever of their programs reads it."""
    return {agent for agent in context.importers(file) if context.profiles[agent].always_imports}


def skipped_import(context: Context, file: ContextFile, reference: Reference) -> Suspect | None:
    if not (fault := _fault(context, file, reference)):
        return None
    skipped = SkippedImport(context, file, reference)
    skipped.reason, skipped.remedy = fault
    return skipped


def _fault(context: Context, file: ContextFile, reference: Reference) -> tuple[str, str] | None:
    snapshot, target, agents = context.snapshot, reference.target, _importers(context, file)
    folders = [import_base(file.path), *(import_base(m.path) for m in file.mounts if not m.depth)]

    def is_there(written: str) -> bool:
        joined = (paths.join(folder, written) for folder in folders)
        return any(path and snapshot.resolve(path) is not None for path in joined)

    line = file.document.lines[reference.line - 1]
    before = line[max(reference.column - 2, 0) : reference.column - 1]
    names = (context.profiles[agent].imported_name(reference.text, before) for agent in agents)
    read = set(filter(None, names))
    if target.startswith(("~", "/")) or all(is_there(normalize("NFC", name)) for name in read):
        return None
    bare = plain_target(reference)
    if is_there(bare) and re.search(r"[./]", bare) and target.startswith(bare):
        mark = reference.text[1:].replace("\\ ", " ")[len(bare) :][:1]
        return (
            (f"the `{mark}` is read as part of the name", "put a space before it") if mark else None
        )
    words = line[reference.column : reference.column + 300].split(" ")
    for count in range(2, min(len(words), _MOST_WORDS_IN_A_NAME) + 1):
        if is_there(spaced := " ".join(words[:count]).rstrip(".,:;")):
            escaped = spaced.replace(" ", "\\ ")
            return "the name ends at the first space", f"write `@{escaped}`"
    return _fault_of_place(context, file, reference, agents)


def _fault_of_place(
    context: Context, file: ContextFile, reference: Reference, agents: set[str]
) -> tuple[str, str] | None:
    """The reason and the remedy for a well-spelled import that leads nowhere from its file."""
    found = context.locator.exact(file, reference)
    if found in context.files and all(map(context.files[found].is_read_by, agents)):
        return None  # the agents load that file anyway
    if found and found in context.snapshot.files and paths.extension(found) in _NOTES:
        written = paths.relative(found, import_base(file.path))
        return "imports start from the importing file's folder", f"write `@{written}`"
    if not found and "gemini" in agents and re.fullmatch(r"[A-Za-z][\w/-]*\W?", reference.target):
        return "Gemini CLI takes it for an import, and drops it", "put it in backticks"
    return None
