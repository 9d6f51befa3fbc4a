"""Caching findings file by file, so that only changed context files are checked again."""

from collections.abc import Callable, Iterable
from weakref import WeakKeyDictionary

from msgspec import msgpack, structs

from icm.cache import digest
from icm.context.model import Context, ContextFile
from icm.lint.finding import Finding
from icm.repository.memo import Memo
from icm.repository.replay.answers import file_by_file
from icm.repository.replay.record import address

_fingerprints: WeakKeyDictionary[Context, dict[str, str]] = WeakKeyDictionary()


def per_file(
    context: Context,
    files: Iterable[ContextFile],
    find: Callable[[ContextFile], Iterable[Finding]],
) -> list[Finding]:
    """What `find` yields for each file, cached.

    `find` must be a module-level function, and must read nothing but the file.
    """
    where = address(find)
    if where is None or not context.snapshot.cache.enabled:
        return [finding for file in files for finding in find(file)]
    memo, findings = Memo(context.snapshot.cache, where, list[Finding]), []
    for file in files:
        key = fingerprint(context, file)
        found = memo.get(key)
        findings += memo.put(key, list(find(file))) if found is None else found
    memo.save()
    return findings


def per_file_with_repository(
    sides: list[Context], judge: Callable[[set[str]], Iterable[Finding]], name: str
) -> list[Finding]:
    """What `judge` finds in every file, cached: it is given only the paths that are invalidated.

    `judge` may ask the snapshots and their history anything, and read other files by `documents`.
    The first side is the one that is judged, and any others are what it is compared with.
    """
    snapshot = sides[0].snapshot
    every_path = sorted({path for side in sides for path in side.files})
    if not snapshot.cache.enabled:
        return list(judge(set(every_path)))
    prints = {
        path: [fingerprint(side, side.files[path]) if path in side.files else "" for side in sides]
        for path in every_path
    }
    # Text may have moved between the files that a change edits, so they are judged together.
    edited = {path: each for path, each in prints.items() if len(set(each)) > 1}
    outline, together = digest(*map(_outline, sides)), digest(repr(edited))
    versions = {p: outline + (together if p in edited else prints[p][0]) for p in every_path}

    def work_out(paths: list[str]) -> dict[str, bytes]:
        found: dict[str, list[Finding]] = {path: [] for path in paths}
        for finding in judge(set(paths)):
            found[finding.path].append(finding)
        return {path: msgpack.encode(findings) for path, findings in found.items()}

    answers = file_by_file(snapshot, f"{name} {len(sides)} {snapshot.on_disk}", versions, work_out)
    decode = msgpack.Decoder(list[Finding]).decode
    return [finding for path in every_path for finding in decode(answers[path])]


def _outline(context: Context) -> bytes:
    """The compiled context without the text of its files, encoded."""
    files = [(file.path, file.kind, file.mounts) for file in context.files.values()]
    return msgpack.encode((files, context.settings, context.agents, context.stages))


def fingerprint(context: Context, file: ContextFile) -> str:
    """A cache key that two compiled files share only if all of their fields are equal."""
    known = _fingerprints.setdefault(context, {})
    if file.path not in known:
        fields = msgpack.encode(structs.replace(file, document=None))
        known[file.path] = digest(context.documents.key(file.path), fields)
    return known[file.path]
