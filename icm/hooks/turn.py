"""What was uncommitted at a prompt, so that the stop can tell what the agent changed."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import suppress

from icm.errors import IcmError
from icm.hooks.briefing import Briefing
from icm.hooks.conversation import Conversation
from icm.hooks.visits import Visit
from icm.light_typing import NamedTuple
from icm.repository.clone import Clone
from icm.repository.code import is_code
from icm.repository.git import Git, decoded, finish, native
from icm.repository.history.changes import RAW_OPTIONS, parse_changes
from icm.rules.rulebook import Rulebook

_MOST_FILE_BYTES = 256 * 1024
_MOST_FILES_KEPT = 100


class _Stamp(NamedTuple):
    size: int
    time: int


_ABSENT = _Stamp(-1, 0)


class Uncommitted:
    """The files that may differ from a commit. git looks for them while the caller goes on."""

    def __init__(self, git: Git, base: str | None = "HEAD") -> None:
        self._git, self._clone = git, Clone(git, "HEAD")
        self._untracked = git.start("ls-files", "-z", "--others", "--exclude-standard")
        self._tracked = git.start(
            "diff-index", "--ignore-submodules=dirty", *RAW_OPTIONS, base or "", "--"
        )

    @property
    def head(self) -> str | None:
        return self._clone.commit

    @property
    def being_merged(self) -> list[str]:
        return self._clone.being_merged

    def old_blobs(self) -> dict[str, str | None]:
        """Each file's blob in the commit, or None if it is new. To be called once."""
        new, old = finish(self._untracked), {}
        try:
            changes = parse_changes(finish(self._tracked))
            old = {c.path: None if c.status == "A" else c.old_blob for c in changes}
        except IcmError:  # there is no such commit
            new += self._git.run("ls-files", "-z")
        return dict.fromkeys(decoded(new).split("\0")[:-1]) | old


class Turn:
    """One work tree at a prompt. A turn lasts until the next prompt."""

    def __init__(self, root: str, uncommitted: Uncommitted, rulebook: Rulebook, began: float):
        self.root, self.head, self.began = root, uncommitted.head, began
        self.edits_since = began
        """The edit tools' work counts from then: earlier, if the last turn was cut short."""
        self.rulebook = rulebook
        """The rules at the prompt: deleting one during the turn is no way around it."""
        self.stamps = {path: self._stamp(path) for path in uncommitted.old_blobs()}
        """The size and time of each uncommitted file."""
        self.contents: dict[str, bytes] = {}
        """The bytes of the latest uncommitted files. The others are judged from the commit."""
        small = [path for path, stamp in self.stamps.items() if 0 <= stamp.size <= _MOST_FILE_BYTES]
        for path in sorted(small, key=lambda path: -self.stamps[path].time)[:_MOST_FILES_KEPT]:
            location = os.path.join(self.root, native(path))
            is_plain = os.path.isfile(location) and not os.path.islink(location)
            with suppress(OSError):
                if is_plain and (content := _unless_secret(path, location)) is not None:
                    self.contents[path] = content

    def count_from(self, earlier: Turn | None, files: Iterable[str]) -> None:
        """Judge these files from an earlier prompt, or else from the commit."""
        for path in files:
            self.stamps.pop(path, None)
            self.contents.pop(path, None)
            if earlier and path in earlier.stamps:
                self.stamps[path] = earlier.stamps[path]
            if earlier and path in earlier.contents:
                self.contents[path] = earlier.contents[path]

    def old_versions(self, old_blobs: dict[str, str | None]) -> dict[str, str | bytes | None]:
        """Each file that was written since the prompt, as it was then: a blob, bytes, or None.

        `old_blobs` holds the files that now differ from the turn's commit.
        """
        versions: dict[str, str | bytes | None] = dict(old_blobs)
        for path, stamp in self.stamps.items():
            if stamp == self._stamp(path):
                versions.pop(path, None)
            elif stamp == _ABSENT or path in self.contents:
                versions[path] = self.contents.get(path)
        return versions

    def lacks_copy_of(self, path: str) -> bool:
        """Whether a file had uncommitted text at the prompt, which the stop cannot tell apart."""
        return self.stamps.get(path, _ABSENT) != _ABSENT and path not in self.contents

    def _stamp(self, path: str) -> _Stamp:
        try:
            status = os.lstat(os.path.join(self.root, native(path)))
        except OSError:
            return _ABSENT
        return _Stamp(status.st_size, status.st_mtime_ns)


def _unless_secret(path: str, location: str) -> bytes | None:
    """A file's bytes; None if it is named as a secret, or is not code and holds a credential."""
    from icm.text.secret_files import is_among_secrets  # a clean work tree need not load it

    if is_among_secrets(path):
        return None
    with open(location, "rb") as file:
        content = file.read()
    if is_code(path):
        return content
    from icm.text.secrets import mask_secrets

    text = content.decode(errors="replace")
    return content if mask_secrets(text) == text else None


def begin_turn(
    visit: Visit, conversation: Conversation, briefing: Callable[[Visit], Briefing], is_late: bool
) -> None:
    """Store a work tree's state. It `is_late` if the agent may have written there already."""
    uncommitted, earlier = Uncommitted(Git(visit.root)), conversation.load_turn(visit.root)
    prompted_at = conversation.prompted_at
    began = (is_late and prompted_at) or conversation.now.time
    turn = Turn(visit.root, uncommitted, briefing(visit).rulebook, began)
    if is_late:
        recent = [path for path, stamp in turn.stamps.items() if stamp.time >= began * 1e9]
        turn.count_from(None, [*visit.edited, *recent])
    elif earlier and earlier.head == turn.head:  # no stop has judged these edits
        turn.edits_since = max(earlier.edits_since, conversation.stopped_at)
        turn.count_from(earlier, conversation.edited(visit.root, turn.edits_since))
    conversation.save_turn(turn)
