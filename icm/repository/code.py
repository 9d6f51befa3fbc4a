"""Which files are source code, and the words in them."""

from collections.abc import Iterable

from icm.repository.extensions import CODE

_ENDINGS = frozenset(f".{extension}" for extension in CODE)
_WORD_BYTES = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))


def is_code(path: str) -> bool:
    return path[path.rfind(".") :] in _ENDINGS and not path.endswith(".min.js")


class Words:
    """Words to look for in a few files. `words.py` searches many."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_run: dict[bytes, list[str]] = {}
        for word in words:
            runs = word.encode().translate(_ONLY_WORDS).split()
            self._by_run.setdefault(max(runs, key=len, default=b""), []).append(word)

    def found_in(self, content: bytes | None) -> set[str]:
        """The words that stand whole in the content."""
        if not (content and self._by_run):
            return set()
        runs = self._by_run.keys() & [b"", *content.translate(_ONLY_WORDS).split()]
        likely = (word for run in runs for word in self._by_run[run])
        return {word for word in likely if has_word(content, word.encode())}


def stands_whole(content: bytes, start: int, end: int) -> bool:
    """Whether no letter or digit touches that span."""
    return (not start or content[start - 1] not in _WORD_BYTES) and (
        end == len(content) or content[end] not in _WORD_BYTES
    )


def has_word(content: bytes, word: bytes) -> bool:
    """Whether the word stands whole somewhere in the content."""
    start = content.find(word)
    while start >= 0 and not stands_whole(content, start, start + len(word)):
        start = content.find(word, start + 1)
    return start >= 0
