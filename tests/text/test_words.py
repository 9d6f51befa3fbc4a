import re
from collections import Counter
from importlib import import_module
from pathlib import Path

from icm.text.language import fold
from icm.text.words import Words
from icm.text.words.stance import EXCEPT

ROOT = Path(__file__).parents[2]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text("utf-8")
    for top in ("icm", "triage")
    for path in (ROOT / top).rglob("*.py")
}
LISTS = {
    name: getattr(import_module(module), name)
    for module, text in SOURCES.items()
    for name in re.findall(r"(?m)^(\w+) = Words\(", text)
}


def test_every_list_is_used():
    mentions = Counter(re.findall(r"\b[A-Z_]+\b", "".join(SOURCES.values())))
    assert LISTS
    assert [name for name in LISTS if mentions[name] < 2] == []


def test_no_entry_has_an_accent_that_folded_text_would_lack():
    for name, words in LISTS.items():
        assert fold(words.en + words.pt) == (words.en + words.pt).lower(), name


def test_a_pattern_finds_whole_words_of_the_language_asked_for():
    assert EXCEPT.pattern.search("tudo exceto isto")
    assert not EXCEPT.only("en").pattern.search("tudo exceto isto")
    assert not EXCEPT.pattern.search("an exception")
    assert not Words(en="a").only("pt").pattern.search("a")
