import operator
import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from icm.bundle.scope.definitions import find_definitions
from icm.bundle.search.index import TermIndex
from icm.bundle.search.matches import Matches
from icm.bundle.search.query import Query
from icm.bundle.search.terms import count_terms, split_words
from icm.cache import Cache
from icm.parallel import map_on_cores


def test_names_split_at_humps_digits_and_accents():
    assert split_words("getHTTPRelatório_v2 URLs") == ["get", "http", "relatorio", "v2", "urls"]


@pytest.mark.parametrize(
    ("task", "text"),
    [
        ("It is running twice", "def run():"),
        ("The mapping is lost", "tile_map"),
        ("The delay queue hangs", "struct Delay_Queue"),
        ("O parcelamento não sai", "function parcelar()"),
        ("Os cartões não passam", "$cartao"),
        ("Os cartoes nao passam", "// Cartão"),
        ("A notificação não chega", "notifications"),
        ("A fatura não chega", "class Invoice"),
    ],
)
def test_a_word_finds_its_other_forms(task, text):
    assert list(Matches(Query(task), enumerate([text, "static other"])).scores()) == [0]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(states=st.lists(st.dictionaries(st.sampled_from("abcd"), st.text("xy ", max_size=9))))
def test_an_extended_index_equals_a_fresh_one(tmp_path, states):
    for texts in states:
        versions = {f"{key} {text}": key for key, text in texts.items()}
        terms = {key: Counter(text.split()) for key, text in texts.items()}
        index = TermIndex(
            Cache(str(tmp_path)),
            "test",
            versions,
            lambda keys, texts=texts: ((key, texts[key].encode()) for key in keys),
            lambda _, text: Counter(text.decode().split()),
        )
        assert index.sizes == {key: each.total() for key, each in terms.items()}
        for term in ("x", "y", "xy"):
            assert index.holders(term) == {k: each[term] for k, each in terms.items() if each[term]}


def test_an_index_that_two_processes_build_gives_the_same_bundle(shop, bundle, monkeypatch):
    alone = bundle("The sidebar menu does not collapse", cached=False)
    shop.write({"pickle.py": "open('imported', 'w')"}).write({".git/info/exclude": "pickle.py"})
    monkeypatch.chdir(shop.root)
    monkeypatch.setattr("icm.bundle.search.index._BYTES_FOR_ONE_CORE", 0)
    monkeypatch.setattr("icm.parallel.usable_cores", lambda: 2)
    assert bundle("The sidebar menu does not collapse", cached=False) == alone
    assert alone.scope == ["web/sidebar.tsx"]
    assert not (shop.root / "imported").exists()


def test_the_second_part_runs_in_another_process():
    here, there = map_on_cores(operator.call, [os.getpid, os.getpid])
    assert here == os.getpid() != there


PIECES = [b"def ", b"public ", b"export const ", b"(", b")", b"{", b"\n", b"=", b"\xff", b"Ab_c"]


@given(source=st.lists(st.sampled_from(PIECES) | st.binary(max_size=3)).map(b"".join))
def test_any_bytes_can_be_indexed(source):
    assert all(" " not in term for term in count_terms(source))
    assert all(name.encode() in source[start:] for start, name in find_definitions(source))
