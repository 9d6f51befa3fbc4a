"""Looking again only at the context files that have changed."""

from collections.abc import Callable, Iterable
from weakref import WeakKeyDictionary

from msgspec import msgpack, structs

from icm.cache import digest
from icm.context.model import Context, ContextFile
from icm.lint.finding import Finding
from icm.repository.memo import Memo
from icm.repository.record import address

_fingerprints: WeakKeyDictionary[Context, dict[str, str]] = WeakKeyDictionary()


def per_file(
    context: Context,
    files: Iterable[ContextFile],
    find: Callable[[ContextFile], Iterable[Finding]],
) -> list[Finding]:
    """What `find` yields for each file. It is at the top of a module, and sees the file alone."""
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


def fingerprint(context: Context, file: ContextFile) -> str:
    """The same for two compiled files only if all of their fields are."""
    known = _fingerprints.setdefault(context, {})
    if file.path not in known:
        fields = msgpack.encode(structs.replace(file, document=None))
        known[file.path] = digest(context.documents.key(file.path), fields)
    return known[file.path]
