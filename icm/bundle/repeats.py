"""Sending once what several layers say."""

from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from icm.bundle.model import Piece
from icm.bundle.passages import Passages, text_of
from icm.bundle.render import shareable
from icm.bundle.scope.areas import Area
from icm.context.model import ContextFile
from icm.repository import paths


class Repeats:
    """A passage is left out only where an earlier layer says it for all the same files."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        files: dict[str, ContextFile] = {piece.path: piece.layer for piece in pieces if piece.layer}
        self._passages = cache(lambda path: Passages(files[path]))

    def left_out_of(self, piece: Piece, earlier: Iterable[Piece]) -> Piece:
        """The piece without what the earlier ones say."""
        if not piece.layer:
            return piece
        said = {
            passage.words: passage
            for other in earlier
            if other.layer and all(_is_within(area, other.areas) for area in piece.areas)
            for passage in self._passages(other.path).all
            if passage.words and passage.lines <= other.lines
        }
        if not (said and (repeated := self._passages(piece.path).repeated(piece.lines, said))):
            return piece
        lines = piece.lines - repeated
        return replace(piece, lines=lines, text=shareable(text_of(piece.layer, lines)))


def _is_within(area: Area, others: Iterable[Area]) -> bool:
    return any(
        area == other or (not other.globs and paths.is_within(area.folder, other.folder))
        for other in others
    )
