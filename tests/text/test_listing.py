from icm.text.listing import in_words


def test_things_are_named_as_in_a_sentence():
    assert [in_words("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert in_words("ab", conjunction="ou") == "a ou b"


def test_those_beyond_the_limit_are_counted():
    assert in_words("ab", 2) == "a and b"
    assert in_words("ab" + "c" * 1200, 2) == "a, b and 1,200 more"
