import pytest

from icm.repository.roles import is_prose, is_test


@pytest.mark.parametrize(
    "path",
    ["testing/helpers.py", "a/test_b.py", "a/b_test.go", "a/__snapshots__/b.js", "conftest.py"],
)
def test_tests_and_their_data(path):
    assert is_test(path)


@pytest.mark.parametrize(
    "path", ["numpy/testing/utils.py", "src/snapshot.py", "src/fixtures.py", "src/latest.py"]
)
def test_code_that_is_only_named_like_a_test(path):
    assert not is_test(path)


def test_a_document_needs_no_extension():
    assert is_prose("CHANGES") and is_prose("lib/README")
    assert not any(map(is_prose, ["BUILD", "bin/install", "requirements.txt"]))
