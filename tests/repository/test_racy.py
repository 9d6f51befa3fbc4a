"""An index that was written in the same second as its files is refreshed, and no other."""

import os
import time

import pytest

from icm.repository.open import work_tree
from icm.repository.racy import refreshing_meanwhile

FILES = {f"src/{number}.py": f"x = {number}\n" for number in range(150)}


def date(repo, files_at, index_at):
    for path in FILES:
        os.utime(repo.root / path, (files_at, files_at))
    repo.git("update-index", "--refresh")
    os.utime(repo.root / ".git/index", (index_at, index_at))


def index_time(repo):
    return (repo.root / ".git/index").stat().st_mtime


@pytest.mark.parametrize(("index_at", "is_refreshed"), [(1000, True), (1001, False)])
def test_listing_refreshes_a_racy_index(repo, index_at, is_refreshed):
    repo.commit(FILES)
    date(repo, 1000, index_at)
    assert set(work_tree(repo.root).files) == set(FILES)
    assert (index_time(repo) != index_at) == is_refreshed
    assert repo.git("status", "--short") == ""


def test_a_short_run_does_not_wait_for_the_second_to_end(repo):
    repo.commit(FILES)
    later = int(time.time()) + 3600
    date(repo, later, later)
    with refreshing_meanwhile(work_tree(repo.root)):
        pass
    assert index_time(repo) == later


def test_a_locked_index_is_left_alone(repo):
    repo.commit(FILES)
    date(repo, 1000, 1000)
    (repo.root / ".git/index.lock").touch()
    assert set(work_tree(repo.root).files) == set(FILES)
    assert index_time(repo) == 1000
