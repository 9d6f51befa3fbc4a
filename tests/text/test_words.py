import re
from pathlib import Path

import pytest

from icm.text import words
from icm.text.language import fold
from icm.text.words import en, pt

ROOT = Path(__file__).parents[2]


def names(file):
    return {name for name in vars(file) if re.fullmatch(r"[A-Z][A-Z_]+", name)}


def test_every_list_is_described_in_english_and_used():
    files = [path for top in ("icm", "triage") for path in (ROOT / top).rglob("*.py")]
    quoted = {
        n for path in files for n in re.findall(r"[\"']([A-Z_]+)[\"']", path.read_text("utf-8"))
    }
    assert names(pt) <= names(en) <= quoted


@pytest.mark.parametrize("file", [en, pt])
def test_no_entry_has_an_accent_that_folded_text_would_lack(file):
    for name in names(file):
        assert fold(getattr(file, name)) == getattr(file, name).lower(), name


def test_a_pattern_finds_whole_words_of_the_language_asked_for():
    assert words.pattern("EXCEPT").search("tudo exceto isto")
    assert not words.pattern("EXCEPT", "en").search("tudo exceto isto")
    assert not words.pattern("EXCEPT").search("an exception")
