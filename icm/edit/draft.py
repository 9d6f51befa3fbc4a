"""The text of a file being changed. Its BOM and line endings are preserved."""

import codecs
import re

from icm.lint.finding import Edit


class Draft:
    """A text file as lines that can be added to, replaced and removed."""

    def __init__(self, content: bytes = b"") -> None:
        self._encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        parts = re.split(r"(\r\n|\r|\n)", content.decode("utf-8-sig"))
        self.lines, self._ends = parts[::2], [*parts[1::2], ""]
        self._newline = self._ends[0] or "\n"
        if not self.lines[-1]:
            del self.lines[-1], self._ends[-1]

    @property
    def content(self) -> bytes:
        return "".join(map(str.__add__, self.lines, self._ends)).encode(self._encoding)

    def insert(self, after: int, lines: list[str]) -> None:
        """Add lines below line number `after`."""
        if after:
            self._ends[after - 1] = self._ends[after - 1] or self._newline
        self.lines[after:after] = lines
        self._ends[after:after] = [self._newline] * len(lines)

    def insert_apart(self, after: int, lines: list[str]) -> int:
        """Add lines with a blank line on each side. Returns the last added line's number."""
        above = [""] if after and self.lines[after - 1].strip() else []
        below = [""] if after < len(self.lines) and self.lines[after].strip() else []
        self.insert(after, above + lines + below)
        return after + len(above) + len(lines)

    def replace(self, first: int, last: int, lines: list[str]) -> None:
        """Put `lines`, or nothing, in place of the lines numbered `first` to `last`."""
        ends = [self._newline] * (len(lines) - 1) + [self._ends[last - 1]]
        self.lines[first - 1 : last] = lines
        self._ends[first - 1 : last] = ends[: len(lines)]

    def apply(self, edit: Edit) -> bool:
        """Make an edit. False if its text is no longer where it was, or it is made already."""
        if not edit.line:
            added = edit.new.split("\n")
            if "\n".join(["", *added, ""]) in "\n".join(["", *self.lines, ""]):
                return False
            self.insert(len(self.lines), added)
            return True
        last, start = min(edit.line + edit.old.count("\n"), len(self.lines)), edit.column - 1
        text = "\n".join(self.lines[edit.line - 1 : last])
        old, new = edit.old, edit.new
        if old.endswith("\n") and text[start:] == old[:-1]:  # up to the file's last line end
            old, new = old[:-1], new.removesuffix("\n")
        if edit.line > last or not text.startswith(old, start):
            return False
        if new.startswith(old) and text.startswith(new, start):
            return False  # a work tree may be ahead of the index that was judged
        self.replace(edit.line, last, (text[:start] + new + text[start + len(old) :]).split("\n"))
        return True
