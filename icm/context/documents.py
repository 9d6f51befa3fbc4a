"""Documents by path, parsed once for each content and cached."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import msgpack

from icm.cache import digest
from icm.context.document import Document, Rule
from icm.repository import paths
from icm.repository.extensions import MARKDOWN
from icm.repository.memo import Memo
from icm.repository.snapshot import MOST_FILE_BYTES, Snapshot

_FEWEST_BYTES_ON_CORES = 500_000
_FEWEST_COUNTS_SAVED = 10
_MOST_COUNTS_CACHED = 100_000
_PROSE_EXTENSIONS = (*MARKDOWN, "txt", "")


def parse_document(text: str, *, with_rules: bool = True) -> Document:
    """Parse text that is not in a snapshot. Its `tokens` stays 0."""
    from icm.context.parsing.parse import parse_markdown

    return parse_markdown(text, with_rules=with_rules)


class Documents:
    """The parsed files of one snapshot. Two sides of a change can share one `table`."""

    def __init__(self, snapshot: Snapshot, table: Memo[Document] | None = None) -> None:
        self._snapshot = snapshot
        # Unsaved text must not reach the disk through a table that was lent.
        if table is None or snapshot.is_edited:
            table = Memo(snapshot.cache, "documents", Document)
        self.table = table
        # The same text has one id on disk and another in git, and is parsed once for both.
        self._digests = Memo(snapshot.cache, f"digests {snapshot.on_disk}", str)
        self._uncounted: list[Document] = []
        self.borrowed: dict[str, bytes] = {}
        """The contents of imported files that git does not list."""

    def load(self, wanted: Iterable[str], *, with_rules: bool = False) -> None:
        """Read in one go the files that are not cached. If they are many, parse on all cores."""
        ids = {path: self._snapshot.content_id(path) for path in wanted}
        new = [path for path in ids if self._digests.get(ids[path]) is None]
        self._snapshot.preload(new)
        contents = {path: self._snapshot.read(path) or b"" for path in new}
        if sum(map(len, contents.values())) < _FEWEST_BYTES_ON_CORES:
            return
        from icm.parallel import map_on_cores, usable_cores

        sources = [
            _Source(self.key(path), data, _is_prose(path), with_rules)
            for path, data in contents.items()
            if data and self.table.get(self.key(path)) is None
        ]
        cores = usable_cores()
        for encoded in map_on_cores(_parse_all, [sources[at::cores] for at in range(cores)]):
            for key, document in msgpack.decode(encoded, type=dict[str, Document]).items():
                self.table.put(key, document)

    def get(self, path: str, *, with_rules: bool = True) -> Document:
        """A listed file's document. Its token count is there once `finish` has run."""
        document = self.peek(path, with_rules=with_rules)
        if document.text and not document.tokens:
            self._uncounted.append(self.table.put(self.key(path), document))
        return document

    def peek(self, path: str, *, with_rules: bool = False) -> Document:
        """A listed file's document, for a caller that needs no token count."""
        key = self.key(path)
        document = self.table.get(key)
        if document is not None and not (with_rules and document.lacks_rules):
            return document
        data = self.borrowed[path] if path in self.borrowed else self._snapshot.read(path)
        if data is None:  # the failure may be temporary, so it is not cached
            return Document(
                "", problem="" if path in self._snapshot.not_downloaded else "cannot be read"
            )
        return self.table.put(key, _parse(_Source(key, data, _is_prose(path), with_rules)))

    def rules(self, path: str) -> list[Rule]:
        """What reads as a rule in a listed file of any kind."""
        return self.peek(path, with_rules=True).rules

    def count(self, texts: list[str]) -> list[int]:
        """Token counts. Only words that no earlier run saw need the vocabulary."""
        from icm.context.tokens import count_each

        memo = Memo(self._snapshot.cache, "token counts", dict[str, int])
        known = memo.get("") or {}
        size = len(known)
        counts = count_each(texts, known)
        if len(known) > size + _FEWEST_COUNTS_SAVED:
            memo.put("", known if len(known) <= _MOST_COUNTS_CACHED else {})
            memo.save()
        return counts

    def finish(self) -> None:
        if self._uncounted:
            counts = self.count([document.text for document in self._uncounted])
            for document, tokens in zip(self._uncounted, counts, strict=True):
                document.tokens = tokens
            self._uncounted.clear()
        self.table.save()
        self._digests.save()

    def key(self, path: str) -> str:
        """A file's cache key, which two files share only if their documents are equal."""
        if path in self.borrowed:
            return f"{digest(self.borrowed[path])}.{paths.extension(path)}"
        content_id = self._snapshot.content_id(path)
        known = self._digests.get(content_id)
        if known is None:
            data = self._snapshot.read(path)
            if data is None:
                return ""
            known = self._digests.put(content_id, digest(data))
        return f"{known}.{paths.extension(path)}"


class _Source(NamedTuple):
    """A file's bytes, and how to parse them."""

    key: str
    data: bytes
    is_prose: bool
    with_rules: bool


def _is_prose(path: str) -> bool:
    return paths.extension(path) in _PROSE_EXTENSIONS


def _parse_all(sources: list[_Source]) -> bytes:
    return msgpack.encode({source.key: _parse(source) for source in sources})


def _parse(source: _Source) -> Document:
    data = source.data
    if len(data) > MOST_FILE_BYTES:
        return Document("", problem=f"is larger than {MOST_FILE_BYTES // 2**20} MiB")
    try:
        text = data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        return Document("", problem=f"is not UTF-8 (see line {line})")
    if "\0" in text:
        return Document("", problem="is not UTF-8 text (it holds NUL bytes)")
    return parse_document(text, with_rules=source.with_rules) if source.is_prose else Document(text)
