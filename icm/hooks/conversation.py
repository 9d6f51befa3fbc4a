"""What the hook remembers of a conversation. It lies beside the cache, and old ones are dropped."""

from __future__ import annotations

import _pickle as pickle
import json
import os
import time
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from icm import __version__
from icm.cache import cache_home, digest
from icm.hooks.briefing import Remark

if TYPE_CHECKING:
    from icm.hooks.turn import Turn

MOST_FILES = 200
MOST_BYTES = 64 * 1024 * 1024
_MOST_LOG_BYTES = 512 * 1024
_ENTRIES_KEPT = 2000


class Conversation:
    """Tools run side by side, so each call only appends to a log, in which the last value wins."""

    def __init__(self, root: str, name: str) -> None:
        self._folder = os.path.join(cache_home(), "conversations")
        self._prefix = digest(root)[:16]
        self._stem = os.path.join(self._folder, self._prefix + digest(name)[:16])
        self._turn_file = f"{self._stem}.{__version__}.turn"

    def has_heard(self, key: str) -> bool:
        return ("said", key) in self._log

    def mark_heard(self, keys: list[str]) -> None:
        self._append([("said", key, None) for key in keys])

    @property
    def waiting(self) -> list[Remark]:
        """The remarks that could not be made when they came up."""
        return [Remark(key, text) for (kind, key), text in self._log.items() if kind == "waiting"]

    def keep_for_later(self, lines: list[Remark]) -> None:
        self._append([("waiting", key, text) for key, text in lines])

    @property
    def edited(self) -> set[str]:
        """The files that this conversation's edit tools wrote."""
        return {path for kind, path in self._log if kind == "edited"}

    def mark_edited(self, files: list[str]) -> None:
        self._append([("edited", path, time.time()) for path in files])

    def edited_by_others(self, since: float) -> set[str]:
        """The files that other conversations in this work tree have written since then."""
        found = set[str]()
        for entry in os.scandir(self._folder):
            is_other = entry.name.startswith(self._prefix) and not entry.path.startswith(self._stem)
            if is_other and entry.name.endswith(".log") and entry.stat().st_mtime >= since - 2:
                for (kind, path), when in _read_log(entry.path).items():
                    if kind == "edited" and when >= since:
                        found.add(path)
        return found

    @property
    def has_turn(self) -> bool:
        return os.path.exists(self._turn_file)

    def load_turn(self) -> Turn | None:
        turn: Turn | None = None
        with suppress(OSError, pickle.UnpicklingError, EOFError), open(self._turn_file, "rb") as f:
            turn = pickle.load(f)
        return turn

    def save_turn(self, turn: Turn) -> None:
        self._replace(self._turn_file, pickle.dumps(turn))
        self._drop_oldest()

    @cached_property
    def _log(self) -> dict[tuple[str, str], Any]:
        return _read_log(f"{self._stem}.log")

    def _append(self, entries: list[tuple[str, str, object]]) -> None:
        if not entries:
            return
        self._log.update({(kind, key): value for kind, key, value in entries})
        with suppress(OSError):
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            with open(f"{self._stem}.log", "ab", buffering=0) as file:
                file.write(_encoded(entries))
                is_full = file.tell() > _MOST_LOG_BYTES
            if is_full:
                latest = [(kind, key, value) for (kind, key), value in self._log.items()]
                self._replace(f"{self._stem}.log", _encoded(latest[-_ENTRIES_KEPT:]))

    def _replace(self, location: str, content: bytes) -> None:
        draft = f"{location}.{os.getpid()}"
        with suppress(OSError):
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            with open(draft, "wb") as file:
                file.write(content)
            os.replace(draft, location)

    def _drop_oldest(self) -> None:
        with suppress(OSError):
            entries = sorted(os.scandir(self._folder), key=lambda entry: -entry.stat().st_mtime_ns)
            total = 0
            for count, entry in enumerate(entries, 1):
                total += entry.stat().st_size
                is_spare = count > MOST_FILES or total > MOST_BYTES
                if is_spare and not entry.path.startswith(self._stem):
                    os.unlink(entry.path)


def _encoded(entries: list[tuple[str, str, object]]) -> bytes:
    return "".join(f"{json.dumps(entry)}\n" for entry in entries).encode()


def _read_log(location: str) -> dict[tuple[str, str], Any]:
    found = {}
    with suppress(OSError), open(location, "rb") as file:
        for line in file:
            with suppress(ValueError, TypeError):  # a line that a crash cut short
                kind, key, value = json.loads(line)
                found[kind, key] = value
    return found
