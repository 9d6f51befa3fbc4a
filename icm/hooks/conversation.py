"""What the hook remembers of a conversation. It lies beside the cache, and old ones are dropped."""

from __future__ import annotations

import _pickle as pickle
import json
import os
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from icm import __version__
from icm.cache import cache_home, digest
from icm.hooks.briefing import Remark
from icm.light_typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from icm.hooks.turn import Turn

MOST_FILES = 200
MOST_BYTES = 64 * 1024 * 1024
_MOST_LOG_BYTES = 128 * 1024
_ENTRIES_KEPT = 200  # of each kind
_SUBAGENTS_KEPT = 3
_LAYERS = "its layers"

_Entry = tuple[str, str | None, object]
_Log = dict[str, dict[str, Any]]


class Moment(NamedTuple):
    """A point in a conversation, by the clock and by the count of tool calls."""

    time: float
    calls: int


class Conversation:
    """Tools run side by side, so each call only appends to a log.

    An entry is a kind, a key and a value. The last value wins, and an entry with no key empties
    its kind.
    """

    def __init__(self, name: str) -> None:
        self._folder = os.path.join(cache_home(), "conversations")
        self._stem = os.path.join(self._folder, digest(__version__, name)[:32])
        calls = f"{self._stem}.calls"  # one byte for each
        self.now = Moment(time.time(), os.path.getsize(calls) if os.path.exists(calls) else 0)

    def count_call(self) -> None:
        self._add(f"{self._stem}.calls", b".")

    # What each listener was told

    def heard_at(self, listener: str, key: str) -> Moment | None:
        moment = self._log[f"said {listener}"].get(key)
        return moment and Moment(*moment)

    def mark_heard(self, listener: str, keys: Iterable[str]) -> None:
        self._append([(f"said {listener}", key, self.now) for key in keys])

    def loaded_at(self, listener: str) -> Moment:
        """When the listener last got its layers: at its first event, or at a compaction."""
        if not self.heard_at(listener, _LAYERS):
            self.mark_heard(listener, [_LAYERS])
        return self.heard_at(listener, _LAYERS) or self.now

    def forget(self, listener: str) -> None:
        self._append([(f"said {listener}", None, None), ("waiting", None, None)])
        self.mark_heard(listener, [_LAYERS])

    @property
    def waiting(self) -> list[Remark]:
        """The remarks that could not be made when they came up."""
        return [Remark(key, text) for key, text in self._log["waiting"].items()]

    def keep_for_later(self, remarks: Iterable[Remark]) -> None:
        self._append([("waiting", remark.key, remark.text) for remark in remarks])

    # The turn

    @property
    def start(self) -> str | None:
        """The agent's folder at the first prompt."""
        return self._log["last"].get("start")

    @property
    def prompted_at(self) -> float | None:
        return self._log["last"].get("prompt")

    @property
    def stopped_at(self) -> float:
        return float(self._log["last"].get("stop", 0))

    def mark_prompt(self, folder: str) -> None:
        start = "last", "start", self.start or os.path.realpath(folder)
        emptied = [(kind, None, None) for kind in ("turn", "sent back")]
        self._append([start, ("last", "prompt", self.now.time), *emptied])

    def mark_stop(self, faults: Iterable[str]) -> None:
        sent = [("sent back", key, self.now.time) for key in faults]
        self._append([("last", "stop", self.now.time), *sent])

    @property
    def sent_back(self) -> dict[str, float]:
        """The faults that this turn was sent back for, each with the time of that stop."""
        return self._log["sent back"]

    @property
    def roots(self) -> list[str]:
        """The work trees that this turn has reached."""
        return list(self._log["turn"])

    def load_turn(self, root: str) -> Turn | None:
        turn: Turn | None = None
        location = self._turn_file(root)
        with suppress(OSError, pickle.UnpicklingError, EOFError), open(location, "rb") as file:
            turn = pickle.load(file)
        return turn

    def save_turn(self, turn: Turn) -> None:
        self._replace(self._turn_file(turn.root), pickle.dumps(turn))
        self._append([("turn", turn.root, None)])
        self._drop_oldest()

    # Who wrote what

    def edited(self, root: str, since: float) -> set[str]:
        """The files that this conversation's edit tools have written since then."""
        return _edited(self._log, root, since)

    def mark_edited(self, root: str, files: Iterable[str]) -> None:
        self._append([(f"edited {root}", path, self.now.time) for path in files])

    def edited_by_others(self, root: str, since: float) -> set[str]:
        """The files that other conversations in a work tree have written since then."""
        found = set[str]()
        for entry in os.scandir(self._folder):
            is_other = entry.name.endswith(".log") and not entry.path.startswith(self._stem)
            if is_other and entry.stat().st_mtime >= since - 2:
                found |= _edited(_read_log(entry.path), root, since)
        return found

    def _turn_file(self, root: str) -> str:
        return f"{self._stem}.{digest(root)[:16]}.turn"

    @cached_property
    def _log(self) -> _Log:
        return _read_log(f"{self._stem}.log")

    def _append(self, entries: Sequence[_Entry]) -> None:
        for entry in entries:
            _enter(self._log, *entry)
        if entries and self._add(f"{self._stem}.log", _encoded(entries)) > _MOST_LOG_BYTES:
            listeners = [kind for kind in self._log if kind.startswith("said ")]
            earlier = set(listeners[1:-_SUBAGENTS_KEPT])
            latest = [
                (kind, key, value)
                for kind in self._log
                if kind not in earlier
                for key, value in list(self._log[kind].items())[-_ENTRIES_KEPT:]
            ]
            self._replace(f"{self._stem}.log", _encoded(latest))

    def _add(self, location: str, content: bytes) -> int:
        """Append to a file, and return its size."""
        with suppress(OSError):
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            with open(location, "ab", buffering=0) as file:
                file.write(content)
                return file.tell()
        return 0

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


def _encoded(entries: Sequence[_Entry]) -> bytes:
    return "".join(f"{json.dumps(entry)}\n" for entry in entries).encode()


def _read_log(location: str) -> _Log:
    log: _Log = defaultdict(dict)
    with suppress(OSError), open(location, "rb") as file:
        *lines, _ = file.read().split(b"\n")  # another call may be writing the last
        try:
            for entry in json.loads(b"[%b]" % b",".join(lines)):
                _enter(log, *entry)
        except (ValueError, TypeError):  # a crash cut a line short
            os.unlink(location)
    return log


def _enter(log: _Log, kind: str, key: str | None, value: object) -> None:
    if key is None:
        log[kind] = {}
    else:
        log[kind][key] = value


def _edited(log: _Log, root: str, since: float) -> set[str]:
    return {path for path, when in log[f"edited {root}"].items() if when >= since}
