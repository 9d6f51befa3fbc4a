"""The files that a diff changed, from git's raw format.

The hook's shortest path runs through here, so this module imports next to nothing.
"""

from __future__ import annotations

from collections.abc import Callable

from icm.repository.git import Git, decoded

RAW_OPTIONS = ("--raw", "-z", "--no-abbrev", "--no-renames", "--relative")
"""What `parse_changes` expects. A later `-M` turns renames on, and `--no-relative` shows all."""


class FileChange:
    """What happened to one path. On a side where it is absent, its blob and mode are zeros."""

    __slots__ = (
        "new_blob",
        "new_mode",
        "old_blob",
        "old_mode",
        "old_path",
        "path",
        "status",
    )

    def __init__(self, header: str, old_path: str, path: str) -> None:
        self.old_mode, self.new_mode, self.old_blob, self.new_blob, status = header.split()
        self.status = status[0]
        """Added, Deleted, Modified, changed in Type, Unmerged; Renamed or Copied if asked for."""
        self.old_path = old_path
        """The same as `path`, except in a rename or a copy."""
        self.path = path

    def __repr__(self) -> str:
        return f"<{self.status} {self.path}>"


def parse_changes(raw: bytes, decode: Callable[[bytes], str] = decoded) -> list[FileChange]:
    """Read the output of any git command that was given RAW_OPTIONS.

    By default paths are spelled as everywhere in icm, so two that differ only in how an accent is
    written read alike. Pass `os.fsdecode` to hand them back to git.
    """
    found = []
    fields = iter(decode(raw).split("\0")[:-1])
    for field in fields:
        header = field.lstrip("\n:")
        old_path = path = next(fields, "")
        if header[header.rfind(" ") + 1] in "RC":
            path = next(fields, "")
        if path:  # git may have stopped in the middle
            found.append(FileChange(header, old_path, path))
    return found


def changed_files(git: Git, command: str, *arguments: str) -> list[FileChange]:
    """Run `diff`, `diff-index` or `diff-tree` on the sides that `arguments` give."""
    return parse_changes(git.run(command, "-r", *RAW_OPTIONS, *arguments, "--"))
