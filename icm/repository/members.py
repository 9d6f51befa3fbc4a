"""The files, folders and globs that a rule, a fact, a plan or a command line names."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from icm.repository import paths
from icm.repository.globs import cached_glob, covers, is_glob

TYPE_CHECKING = False  # the commit hook imports this module, and not `typing`
if TYPE_CHECKING:
    from icm.repository.snapshot import Snapshot

_FEW = 16


class Members(tuple[str, ...]):
    """Paths from the root. Each is a file, a folder ("" is the root), a submodule or a glob.

    Testing a path takes the same time however many files and folders are listed.
    """

    @classmethod
    def unique(cls, members: Iterable[str]) -> Members:
        return cls(dict.fromkeys(members))

    def covers(self, path: str) -> bool:
        """Whether the path is, lies in or matches a member. Neither needs to exist."""
        if len(self) <= _FEW and not self._globs:  # the usual case, in a quarter of the time
            return f"/{path}/".startswith(self._prefixes)
        return next(self._covering(path), None) is not None

    def among(self, candidates: Iterable[str]) -> list[str]:
        """The candidates that a member covers."""
        return list(filter(self.covers, candidates))

    def untouched(self, changed: Iterable[str]) -> list[str]:
        """The members that cover none of the changed paths."""
        touched = {member for path in changed for member in self._covering(path)}
        return [member for member in self if member not in touched]

    def files(self, snapshot: Snapshot) -> list[str]:
        """The existing files that the members stand for."""
        found: list[str] = []
        for member in self:
            found += [member] if member in snapshot.files else snapshot.matching(covers, member)
        return list(dict.fromkeys(found))

    def _covering(self, path: str) -> Iterator[str]:
        yield from filter(self._literals.__contains__, paths.ancestors(path))
        yield from (glob for glob in self._globs if cached_glob(glob).covers(path))

    @cached_property
    def _literals(self) -> frozenset[str]:
        """Globs are among them, since `app/[id]` may be a folder's real name."""
        return frozenset(self)

    @cached_property
    def _prefixes(self) -> tuple[str, ...]:
        return tuple(f"/{member}/" if member else "/" for member in self)

    @cached_property
    def _globs(self) -> list[str]:
        return list(filter(is_glob, self))
