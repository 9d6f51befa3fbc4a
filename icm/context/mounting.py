"""Working out from the profiles which agents read each layer, and for which files."""

from collections import deque
from collections.abc import Callable, Iterator
from unicodedata import normalize

from msgspec import structs

from icm.agents.profile import split_negations, usual_imported_name
from icm.context import names
from icm.context.borrowed import is_borrowed
from icm.context.document import Document, Frontmatter, Reference
from icm.context.generators import source_mount
from icm.context.model import Context, ContextFile, Mount
from icm.repository import paths

MOST_IMPORT_DEPTH = 5


def mount_of(context: Context, path: str, role: names.Role, document: Document) -> Mount:
    """How the layer that agents see at `path` gets loaded."""
    _, family, folder = role
    if family == "topic":
        return Mount(path, family, folder, tuple(document.values("paths")), on_request=True)
    if names.generator_of(path):
        return source_mount(context, path, folder, document)
    if role.kind == "layer":
        name = path[len(folder) :].lstrip("/")
        readers = tuple(a for a, profile in context.profiles.items() if profile.opens(name, folder))
        return Mount(path, family, folder, readers=readers)
    profile, frontmatter = context.profiles[family], document.frontmatter or Frontmatter()
    loading = profile.rule_loading(path, frontmatter)
    written = frontmatter.values(profile.scope_key)
    wanted, _ = split_negations(written)
    mount = Mount(path, family, folder, readers=(family,), on_request=loading == "on request")
    if loading != "by glob" or not wanted or any(glob in names.EVERYTHING for glob in wanted):
        return mount
    globs = tuple(profile.meant_glob(folder, glob) for glob in wanted)
    return structs.replace(mount, globs=globs, trigger=profile.trigger(folder, written))


def add_reader(file: ContextFile, agent: str, path: str, folder: str) -> None:
    """Record that an agent loads a file because its settings name it."""
    for position, mount in enumerate(file.mounts):
        if (mount.path, mount.folder) == (path, folder) and mount.always:
            file.mounts[position] = structs.replace(mount, readers=(*mount.readers, agent))
            return
    family = "memory" if file.kind == "index" else names.FAMILIES[agent]
    file.mounts.append(Mount(path, family, folder, readers=(agent,)))


def follow_imports(context: Context, add: Callable[[str], ContextFile | None]) -> None:
    """Mount imported files, breadth first, so that each keeps its shortest way in.

    `add` gives the context file at a real path, or None if that path is out of the scan.
    """
    queue = deque((file, mount) for file in context.of_kind("layer") for mount in file.mounts)
    seen = {(file.path, _audience(mount)) for file, mount in queue}
    while queue:
        file, mount = queue.popleft()
        for real, reference, readers in _imports_of(context, file, mount):
            target = add(real) if mount.depth < MOST_IMPORT_DEPTH else context.files.get(real)
            if target is None:
                if real in context.unread_imports:
                    context.unread_imports[real].setdefault(file.path, reference)
                continue
            context.imports.setdefault(file.path, {}).setdefault(real, reference)
            # Claude Code loads what a scoped rule imports at once, whatever the scope.
            inherited = structs.replace(
                mount, imported_by=file.path, depth=mount.depth + 1, readers=readers, trigger=None
            )
            if inherited.depth > MOST_IMPORT_DEPTH or (real, _audience(inherited)) in seen:
                continue
            seen.add((real, _audience(inherited)))
            if target.kind == "layer":
                target.mounts.append(inherited)
                queue.append((target, inherited))
            elif target.kind == "index":
                target.mounts.append(structs.replace(inherited, family="memory"))


def _imports_of(
    context: Context, file: ContextFile, mount: Mount
) -> Iterator[tuple[str, Reference, tuple[str, ...]]]:
    """Each file that the writer meant to import, with the agents that really follow the import."""
    references = [found for found in file.document.references if found.form == "import"]
    own = context.profiles.get(mount.family)
    if (
        not references
        or mount.family == "topic"
        or (own and not own.follows_imports_in(mount.path))
    ):
        return
    real_home = names.import_base(file.path)
    link_home = real_home if mount.depth else names.import_base(mount.path)
    followers = [a for a in mount.readers if mount.depth < context.profiles[a].import_hops]
    for reference in references:
        line, start = file.document.lines[reference.line - 1], reference.column - 1
        word, before = reference.text, line[max(start - 1, 0) : start]
        readers: dict[str | None, list[str]] = {}
        for agent in followers:
            profile = context.profiles[agent]
            home = link_home if profile.imports_from_symlink else real_home
            real = _imported(context, home, profile.imported_name(word, before))
            readers.setdefault(real, []).append(agent)
        name = usual_imported_name(word, before)
        meant = _imported(context, real_home, name) or _imported(context, link_home, name)
        readers.setdefault(meant, [])
        yield from ((real, reference, tuple(agents)) for real, agents in readers.items() if real)


def _imported(context: Context, home: str, name: str) -> str | None:
    if not name or name.startswith(("/", "~")):
        return None
    path = paths.join(home, normalize("NFC", name))
    real = path and context.snapshot.resolve(path)
    if real and real in context.snapshot.files:
        return real
    return path if path and is_borrowed(context.snapshot, path) else None


def _audience(mount: Mount) -> tuple[object, ...]:
    """A key that two mounts share if the same readers load them for the same work."""
    place = mount.folder, mount.globs, mount.on_request
    return mount.family, mount.readers, place, names.is_private(mount.path)
