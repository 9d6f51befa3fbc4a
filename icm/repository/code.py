"""Which files are source code, and the words in them."""

from collections.abc import Iterable

_EXTENSIONS = """astro bash c cc cjs clj cmake cpp cs cts cu cxx dart erb erl ex exs fs
    go gql gradle graphql groovy h hpp hs java jl js jsx kt kts lua m mjs ml mm mts php
    pl prisma proto ps1 py pyi r rake rb rs scala sh sol sql svelte swift tf ts tsx vb
    vue zig"""
_ENDINGS = tuple(f".{extension}" for extension in _EXTENSIONS.split())
_WORD_BYTES = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))


def is_code(path: str) -> bool:
    return path.endswith(_ENDINGS) and not path.endswith(".min.js")


def words_held(content: bytes | None, words: Iterable[str]) -> set[str]:
    """Those of the words that stand whole in one file. `words.py` searches many files."""
    content = content or b""
    runs = set(content.translate(_ONLY_WORDS).split())
    return {
        word
        for word in words
        if runs.issuperset(word.encode().translate(_ONLY_WORDS).split())
        and has_word(content, word.encode())
    }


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
