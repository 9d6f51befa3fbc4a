"""The edit that points a dead reference at where its file certainly is now."""

import re
from unicodedata import normalize
from urllib.parse import quote, unquote

from icm.context.document import Reference
from icm.context.locate import plain_target
from icm.context.model import ContextFile
from icm.lint.finding import Edit
from icm.lint.references import shapes
from icm.repository import paths
from icm.repository.globs import fixed_folder

_NEEDS_NO_QUOTING = re.compile(r"[\w./@+ -]+")


def repair(file: ContextFile, reference: Reference, old: str, now: str) -> Edit | None:
    """The edit from `old` to `now`. Of a glob or a template, it rewrites the fixed folder."""
    if file.document.lines[reference.line - 1].rstrip().endswith(("│", "┃", "║")):
        return None  # a path of another length would break the drawn box
    written = reference.text if reference.form == "tree" else plain_target(reference)
    if reference.form == "wiki":
        written, old, now = map(paths.without_extension, (written, old, now))
    written = (shapes.fixed_part(written) or written).strip("/")
    if "*" in written:
        written = fixed_folder(written)
    if (rewritten := _rewritten(file, reference, written, old, now.rstrip("/"))) is None:
        return None
    if now.endswith("/"):
        rewritten += "/"
    if reference.form == "link":
        rewritten = re.sub(r"[ ()<>#?%`|]", lambda found: quote(found[0]), rewritten)
    elif not _NEEDS_NO_QUOTING.fullmatch(rewritten):
        return None
    elif reference.form == "import":
        written, rewritten = (text.replace(" ", "\\ ") for text in (written, rewritten))
    elif " " in rewritten and reference.form not in ("code", "tree"):
        return None
    spellings = (written, normalize("NFD", written), quote(written), written.replace(" ", "%20"))
    for spelling in spellings:
        if (at := reference.text.find(spelling, 4 * reference.text.startswith("mdc:"))) >= 0:
            edit = Edit(file.path, reference.line, reference.column + at, spelling, rewritten)
            return _with_label(file, edit) if reference.form == "link" else edit
    return None


def renaming(file: ContextFile, command: Reference, old: str, new: str) -> Edit | None:
    """The edit that calls a script or a task by its new name."""
    found = re.search(rf"(?<=[\s,=]){re.escape(old)}(?![^\s,])", command.text)
    return found and Edit(file.path, command.line, command.column + found.start(), old, new)


def _with_label(file: ContextFile, edit: Edit) -> Edit:
    """Widen an edit to a link's label that repeats the path, as in `[docs/a.md](docs/a.md)`."""
    end = edit.column - 1
    before = file.document.lines[edit.line - 1][max(end - len(edit.old) - 20, 0) : end]
    for shown in (str, lambda path: re.sub(r"^(?:\.\.?/)+", "", path), paths.name):
        old, new = shown(unquote(edit.old)), shown(unquote(edit.new))
        if label := re.search(rf"\[`?/?({re.escape(old)})(/?`?\]\((?:mdc:|/)?)$", before):
            column = edit.column - len(label[1] + label[2])
            return Edit(
                edit.path, edit.line, column, old + label[2] + edit.old, new + label[2] + edit.new
            )
    return edit


def _rewritten(
    file: ContextFile, reference: Reference, written: str, old: str, now: str
) -> str | None:
    """The path `now`, as seen from the folder that the reference was written from."""
    tail = re.sub(r"^(?:\.\.?/)+", "", written)
    if not f"/{old}".endswith(f"/{tail}"):
        return None  # a module's path, or one through a symlink
    start = old.removesuffix(tail).rstrip("/")
    climb = written.removesuffix(tail)
    if reference.form == "wiki" and "/" not in written:
        return paths.name(now)
    if reference.form == "tree":
        return paths.name(now) if paths.parent(now) == start else None
    if paths.is_within(now, start):
        return climb + paths.relative(now, start)
    if reference.form in ("link", "import") or climb:
        return climb.removeprefix("./") + paths.relative(now, start)
    if reference.workdir or reference.target != plain_target(reference):
        return None
    return paths.relative(now, file.folder) if paths.is_within(now, file.folder) else now
