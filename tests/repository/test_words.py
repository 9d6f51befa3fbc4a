"""Both ways of finding whole words agree with a plain pattern."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.repository.code import Words
from icm.repository.contents import MOST_FILE_BYTES
from icm.repository.git import Git
from icm.repository.open import index_tree, work_tree
from icm.repository.words import WordSearch, find_words

TEXT = st.text("ab_-/ .é", max_size=30)


@given(TEXT, st.sets(st.text("ab_-/ é", min_size=1, max_size=4), min_size=1))
def test_a_word_is_found_only_where_it_stands_whole(text, words):
    whole = {w for w in words if re.search(rf"(?<!\w){re.escape(w)}(?!\w)", text, re.ASCII)}
    assert Words(words).found_in(text.encode()) == whole
    assert WordSearch(words).found_in(text.encode()) == whole


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_word_once_absent_is_found_when_it_arrives(repo, is_committed):
    repo.commit({"a.py": "first\n"})
    assert find_words(work_tree(repo.root), ["first", "second"]) == {"first"}
    repo.write({"a.py": "", "b.py": "second third\n"})
    if is_committed:
        repo.commit()
    assert find_words(work_tree(repo.root), ["third"]) == {"third"}
    assert find_words(work_tree(repo.root), ["first", "second"]) == {"second"}


def test_a_change_loses_only_the_words_that_no_file_holds_now(repo, monkeypatch):
    monkeypatch.setattr("icm.repository.diff._NEAR_FILES", 1)
    repo.commit({"a.py": "near far gone", "b.py": "near", "c.py": "", "z.py": "far"})
    index = index_tree(Git(str(repo.stage({"a.py": None}).root)))
    assert index.diff_from(index.parents).lost_words(["near", "far", "gone", "never"]) == {"gone"}


@pytest.mark.parametrize("others", [0, 5, 60, 900])
def test_a_word_is_found_at_every_offset(others):
    """The library picks its method by the number of words, and reads in blocks."""
    for word in ("x", "load", "load_all_the_rows_of_a_table_at_once"):
        search = WordSearch([word, *(f"other{number}" for number in range(others))])
        for before in range(200):
            for after in (0, 1, 15, 40):
                assert search.found_in(f"{' ' * before}{word}{' ' * after}".encode()) == {word}


def test_a_word_is_found_at_the_end_of_a_large_program(repo):
    repo.commit({"a.py": "#" * MOST_FILE_BYTES + "\ndef total(): ...\n"})
    for snapshot in (work_tree(repo.root), index_tree(Git(str(repo.root)))):
        assert find_words(snapshot, ["total", "other"]) == {"total"}


def test_a_search_on_several_cores_finds_the_same(repo, monkeypatch):
    repo.commit({f"ação{number}.py": f"name_{number} = 1\n" for number in range(6)})
    monkeypatch.setattr("icm.repository.words._FEWEST_FILES_ON_CORES", 2)
    monkeypatch.setattr("icm.parallel.usable_cores", lambda: 2)
    held = {f"name_{number}" for number in range(6)}
    snapshot = work_tree(repo.root, cached=False)
    assert find_words(snapshot, {*held, "name"}) == held
    unsaved = snapshot.edited({"ação1.py": b"name = 1\n"})
    assert find_words(unsaved, {*held, "name"}) == held ^ {"name", "name_1"}
