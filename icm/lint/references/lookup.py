"""What a written path could mean, and whether anything in the repository answers to that."""

import re

from msgspec import Struct

from icm.context.document import Claim, Reference
from icm.context.locate import plain_target
from icm.context.model import Context, ContextFile
from icm.lint.references import shapes
from icm.repository import paths
from icm.repository.code import is_code
from icm.repository.globs import expand_braces, fixed_folder
from icm.repository.history.history import History
from icm.repository.replay.questions import extensions, holds_code
from icm.repository.snapshot import Snapshot

_MOST_BRACE_CHOICES = 20
_MOST_COMPARED = 60
# Unlike `.env` or `.map`, these never end the name of an object's member.
_USUAL_EXTENSIONS = "css html jpg json md mdc pdf png svg toml txt xml yaml yml".split()


class Meaning(Struct):
    """One path that a reference names, as seen from each folder that it could start in."""

    target: str
    readings: list[str]
    """The paths that `target` may be, from the repository's root, likeliest first."""
    is_template: bool = False
    """`target` is only the fixed folder of a path such as `locales/[language]/`."""

    @property
    def tail(self) -> str:
        return re.sub(r"^(?:\.\.?/)+", "", self.target).strip("/")

    @property
    def is_bare(self) -> bool:
        return "/" not in self.tail


def missing_meaning(context: Context, file: ContextFile, reference: Reference) -> Meaning | None:
    """The first of a brace list's paths, or the only one, that does not resolve."""
    locator, snapshot, written = context.locator, context.snapshot, reference.target
    if written.startswith(("~", "$")) or _is_only_a_word(snapshot, reference):
        return None
    if reference.workdir and not locator.workdirs(file, reference):
        return None
    # `../other-repository/…`, or `../../issues`, which GitHub resolves.
    start = paths.parent(file.path) if reference.form == "link" else file.folder
    if written.startswith("../") and paths.join(start, written) is None:
        return None
    target = plain_target(reference)
    first, _, rest = target.partition("/")
    if rest.count("/") >= 2 and first not in snapshot.folders and first == snapshot.project_name:
        target = rest
    bases = [""] if written.startswith("/") else list(locator.bases(file, reference))
    fixed = shapes.fixed_part(target)
    choices = expand_braces(target.replace(", ", ",")) if fixed is None else [f"{fixed}/"]
    for choice in (choices or ())[:_MOST_BRACE_CHOICES]:
        readings = list(dict.fromkeys(filter(None, (paths.join(b, choice) for b in bases))))
        if choice.strip("./*") and readings and not any(map(locator.existing, readings)):
            return Meaning(choice, readings, fixed is not None)
    return None


def _is_only_a_word(snapshot: Snapshot, reference: Reference) -> bool:
    """Whether the text is no path: `2.x` in a sentence, or `/help`, an address or a command."""
    if reference.form == "link" or "/" in reference.target[1:]:
        return False
    is_loose = reference.form in ("word", "comment") or reference.target.startswith("/")
    return is_loose and not is_a_file(snapshot, reference.target)


def is_a_file(snapshot: Snapshot, path: str) -> bool:
    """Whether a name has a file's extension, which tells `mail.ts` from `mail.send`."""
    extension = paths.extension(path)
    is_known = is_code(path) or extension in _USUAL_EXTENSIONS
    return is_known or (extension.isalpha() and extension in snapshot.ask(extensions))


def is_shorthand(context: Context, meaning: Meaning) -> bool:
    """Whether the written path is the end of a path that exists."""
    locator, tail = context.locator, meaning.tail
    if "*" not in tail:
        is_module = not meaning.target.endswith("/") and names_a_module(context.snapshot, tail)
        return is_module or bool(locator.ending_in(tail))
    folder, name = fixed_folder(tail), paths.name(tail)
    if not folder:
        return True  # `*.test.js` is a kind of file, and no place
    return any(context.snapshot.first_match(f"{f}/**/{name}") for f in locator.ending_in(folder))


def names_a_module(snapshot: Snapshot, tail: str) -> bool:
    """Whether `tail` is a file's path without the extension, or with a member in its place."""
    folder, name = paths.parent(tail), paths.name(tail)
    stems = {name, f"_{name}"}
    if not is_a_file(snapshot, name):
        stems.add(name.partition(".")[0] or name)
    elif name.endswith(".js") and folder:  # TypeScript imports its modules so
        stems |= {f"{name[:-3]}.ts", f"{name[:-3]}.tsx"}
    homes = (paths.parent(path) for stem in stems for path in snapshot.with_stem(stem))
    return any(not folder or f"/{home}".endswith(f"/{folder}") for home in homes)


def is_out_of_sight(snapshot: Snapshot, path: str) -> bool:
    """Whether a path is ignored, in a submodule, or behind a symlink that leaves the repository."""
    real = snapshot.follow(path)
    if real is None or not snapshot.submodules.isdisjoint(paths.ancestors(real)):
        return True
    sample = real.replace("**/", "").replace("*", "x")
    is_file = bool(paths.extension(sample))
    return snapshot.is_ignored(sample) or (not is_file and snapshot.is_ignored(f"{sample}/x"))


def names_the_folder(file: ContextFile, folder: str) -> bool:
    """Whether a file names that very folder somewhere, and so may write paths from there."""
    return any(paths.join(file.folder, found.target) == folder for found in file.references)


def missing_part(snapshot: Snapshot, path: str) -> str:
    """What is left of a path below the deepest folder that exists."""
    folder = next(f for f in paths.ancestors(path) if snapshot.resolve(f) is not None)
    return path[len(folder) :].lstrip("/")


def is_written_by_a_snippet(file: ContextFile, reference: Reference) -> bool:
    """Whether a command in the same file makes the path, or one in the same block downloads it."""
    name, document = paths.name(reference.target.rstrip("/")), file.document
    made = (r.target for r in document.references if r.claim == Claim.NONE)
    if reference.target.removeprefix("./") in (path.removeprefix("./") for path in made):
        return True
    download = rf"(?:curl|wget) .*://\S+/{re.escape(name)}(?!\S)"
    text = document.blocks[reference.block].text
    return "://" in text and re.search(download, text) is not None


def is_among_prefixes(history: History, file: ContextFile, reference: Reference) -> bool:
    """Whether a folder's name is listed with others that never were folders, as branches' are."""
    blocks, snapshot = file.document.blocks, history.snapshot
    block = blocks[reference.block]

    def is_in_the_list(other: Reference) -> bool:
        near = blocks[other.block]
        is_sibling = (near.section, near.parent) == (block.section, block.parent)
        is_listed = near is block or (is_sibling and near.kind == block.kind == "item")
        return is_listed and other.form == reference.form

    listed = (r.target for r in file.document.references if is_in_the_list(r))
    names = {text.partition("/")[0] for text in listed if re.fullmatch(r"\w+/[^/.]*", text)}
    never = [
        name
        for name in names
        if not (snapshot.named(name) or history.removed_ending_in(name))
        and not snapshot.is_ignored(f"{name}/")
    ]
    return "/" in reference.target and bool(never) and 2 * len(never) >= len(names)


def is_about_this_repository(file: ContextFile, folder: str) -> bool:
    """Whether a path that the file writes from that folder is surely this repository's.

    Skills, commands and subagents are shared between projects, and facts record the past.
    """
    if file.kind in ("layer", "index", "reference", "hooks"):
        return True
    return file.kind == "skill" and paths.is_within(folder, paths.parent(file.path))


def is_for_other_projects(file: ContextFile) -> bool:
    """Whether a skill lies in no agent's own folder, and so is published for others to install."""
    return file.kind == "skill" and "/." not in f"/{file.path}"


def describes_another_project(context: Context, file: ContextFile) -> bool:
    """Whether a nested layer was copied in without its code, so that its paths lead nowhere."""
    if file.kind == "guide" or file.folder.startswith(".") or not file.folder or context.stages:
        return False
    named = (r for r in file.references if r.form not in ("command", "comment", "tree"))
    files = {r.target: r for r in named if is_a_file(context.snapshot, r.target)}
    found = [context.locator.find(file, r) for r in list(files.values())[:_MOST_COMPARED]]
    inside = [path for path in found if path and paths.is_within(path, file.folder)]
    leads_nowhere = found.count(None) > max(len(inside), 1)
    return leads_nowhere and not context.snapshot.ask(holds_code, file.folder)


def is_a_layers_guide(context: Context, file: ContextFile) -> bool:
    """Whether a file is a guide that lies outside every skill."""
    skills = (paths.join(folder, "SKILL.md") for folder in paths.ancestors(paths.parent(file.path)))
    return file.kind == "guide" and not any(path in context.files for path in skills)
