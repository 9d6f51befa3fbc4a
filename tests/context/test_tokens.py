import base64
import hashlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tiktoken import Encoding
from tiktoken_ext import openai_public

from icm.context import tokens

VOCABULARY = tokens.vocabulary()
PIECES = [
    *"ǅ ʰ ſ 'ſ Ⅳ ½ क्षि cocos ! zqxjv".split(),
    *[" cocos", "\u3000", "\u2028", "\x85", "\x1c", "\x0b"],
    *"the The HTTP parseURL iOS don't WE'LL I'd 's 'Re 'rE 'lL ação AÇÃO ac\u0327a\u0303o".split(),
    *"1 2024 1234567 ٣ ² 日本語 привет 👩\u200d💻 / // ../ ` ``` — ’ _ . <|endoftext|>".split(),
    *[" ", "   ", "\n", "\r\n", "\n\n", "\t", "\u00a0", "\x00", "\x1f"],
]


@cache
def published():
    """tiktoken's own definition, with the hash that it pins in place of the download."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(openai_public, "load_tiktoken_bpe", lambda url, expected_hash: expected_hash)
        return openai_public.o200k_base()


@cache
def whole_encoding():
    ranks = {token: rank for rank, token in enumerate(VOCABULARY)}
    return Encoding("o", pat_str=published()["pat_str"], mergeable_ranks=ranks, special_tokens={})


def test_the_vocabulary_is_the_one_that_tiktoken_pins():
    lines = (b"%s %d\n" % (base64.b64encode(token), rank) for rank, token in enumerate(VOCABULARY))
    assert hashlib.sha256(b"".join(lines)).hexdigest() == published()["mergeable_ranks"]


def test_the_pattern_is_tiktokens():
    assert published()["pat_str"] == tokens.PATTERN


@pytest.mark.parametrize(("text", "count"), [("", 0), ("hello world", 2), ("Hello, world!", 4)])
def test_known_counts(text, count):
    assert tokens.count_tokens(text) == count


@settings(max_examples=200)
@given(
    st.lists(st.text(st.characters(exclude_categories=["Cn", "Cs"]), max_size=40), max_size=5),
    st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), max_size=12),
)
def test_counts_are_those_of_tiktoken_with_its_whole_table(texts, mixed):
    for batch in (mixed, texts):
        expected = [len(whole_encoding().encode_ordinary(text)) for text in batch]
        assert tokens.count_each(batch) == expected


@pytest.mark.parametrize("text", [" cocos", "! zqxjv", "ação", "日本語", "👩"])
def test_a_few_new_words_are_counted_without_reading_the_vocabulary(text):
    tokens.vocabulary.cache_clear()
    known = {}
    assert tokens.count_each([text], known) == [len(whole_encoding().encode_ordinary(text))]
    assert known and not tokens.vocabulary.cache_info().currsize


def test_threads_count_alike():
    text = "Reconciliação of the ledger's zqxjv entries."
    tokens.vocabulary.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        counts = set(pool.map(tokens.count_tokens, [text] * 8))
    assert counts == {len(whole_encoding().encode_ordinary(text))}
