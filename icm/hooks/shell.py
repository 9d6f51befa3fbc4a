"""The files and folders that a shell line names.

This runs around every command, and a wrong guess costs only a remark. So it takes the line word by
word, and leaves the exact reading in `icm.rules.shell` to the rules that refuse.
"""

import os
import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

_MOST_WORDS = 200
_WORD = r"""'[^']*'|"[^"]*"|(?:\\ |[^\s;&|<>()'"])+"""
_CHANGES_FOLDER = ("cd", "pushd", "set-location")


def named_locations(line: str, start: str) -> Iterator[str]:
    """Each word that is a path which exists or could, from the folder that the line is in."""
    here = start
    for before, word in pairwise(["", *islice(_words(line), _MOST_WORDS)]):
        # After the command, Claude Code gives the folder that it ended in.
        tried = [os.path.join(folder, os.path.expanduser(word)) for folder in (here, start)]
        location = next(filter(os.path.exists, tried), "")
        if before.lower() in _CHANGES_FOLDER and os.path.isdir(location):
            here = location
        if location:
            yield location
        elif "*" in word and " " not in word:
            from glob import iglob

            matches = islice(iglob(word, root_dir=here), _MOST_WORDS)
            yield from (os.path.join(here, match) for match in matches)
        elif "/" in word and os.path.isdir(os.path.dirname(tried[0])):
            yield tried[0]


def _words(line: str) -> Iterator[str]:
    found = (match[0] for match in re.finditer(_WORD, line.replace("\0", "")))
    for before, word in pairwise(chain([""], found)):
        if word[0] not in "'\"":
            yield word.replace("\\ ", " ")
        elif before in ("-c", "-lc", "-Command"):
            yield from _words(word[1:-1])
        elif word[1:-1]:
            yield word[1:-1]
