"""Fitting pieces into a budget that is measured on the final text."""

from collections import Counter, defaultdict

from msgspec import Struct
from msgspec.structs import replace

from icm.bundle.model import Piece, Rank
from icm.bundle.passages import text_of
from icm.bundle.render import render_bundle, render_piece, render_pointer, shareable
from icm.bundle.repeats import Repeats
from icm.context.tokens import count_each, count_tokens
from icm.errors import IcmError

MOST_POINTERS = 200
_POINTERS_SHARE = 0.04
_SPARE_SHARE = 0.25
_MOST_BUDGETS_COUNTED = 3
_EXCERPT_TAG_TOKENS = 40


class Packed(Struct):
    """The text, and what became of each piece."""

    text: str
    tokens: int
    budget: int
    included: list[Piece]
    """The pieces that are sent, with one excerpt for each layer that is sent in part."""
    left_out: list[Piece]
    warnings: list[str]


def pack(pieces: list[Piece], budget: int, *, is_firm: bool) -> Packed:
    """Pieces go in whole, by rank and worth. A budget that is not firm can give way."""
    packer = _Packer(pieces, budget)
    warnings = []
    if (least := packer.least) > budget:
        problem = f"the root layers and the thread alone take {least:,} tokens"
        if is_firm:
            remedy = f"pass --budget {least} or more"
            raise IcmError(f"{problem}, over the budget of {budget:,}", remedy)
        warnings.append(f"{problem}, so the budget of {budget:,} gives way")
        budget = least + int(budget * _SPARE_SHARE)
    chosen, pointed = packer.fill(budget)
    # The sum of the parts is an estimate: tokens can merge where two texts meet.
    while (tokens := count_tokens(text := packer.render(chosen, pointed))) > budget:
        (pointed or chosen).pop()
    included, kept = packer.as_sent(chosen), set(chosen)
    for piece, count in zip(included, count_each([p.text for p in included]), strict=True):
        piece.tokens = count
    in_part = {piece.path for piece in included if piece.kind == "excerpt"}
    left_out = [piece for piece in packer.queue if piece not in kept and piece.kind != "excerpt"]
    for piece in left_out:
        if piece.rank < Rank.UNRELATED:
            piece.reason = f"over budget; {piece.reason}"
        if piece.path in in_part:
            piece.reason += "; sent in part"
    return Packed(text, tokens, budget, included, left_out, warnings)


class _Packer:
    def __init__(self, pieces: list[Piece], budget: int) -> None:
        self._pieces = pieces
        self._repeats = Repeats(pieces)
        self.queue = sorted(pieces, key=lambda piece: (piece.rank, -piece.worth))
        self._listed = [p for p in self.queue if p.rank < Rank.UNLISTED and p.has_pointer]
        self._required = [piece for piece in self.queue if piece.rank is Rank.REQUIRED]
        self._optional = _contenders(self.queue, budget)
        whole = [piece for piece in self._optional if piece.kind != "excerpt"]
        self._pointable = self._listed[: MOST_POINTERS + len(whole)]
        for piece in self._required + whole:
            if piece.kind != "thread":
                piece.text = shareable(piece.text)
        # Counted in one call, because each call with new words loads more of the vocabulary.
        texts = [self.render(self._required, [])]
        texts += (render_piece(self._repeats.left_out_of(p, self._required)) for p in whole)
        counts = iter(count_each([*texts, *map(render_pointer, self._pointable)]))
        self.least = next(counts)
        self._cost = {piece: next(counts) for piece in whole}
        self._pointer_cost = {piece: next(counts) for piece in self._pointable}

    def fill(self, budget: int) -> tuple[list[Piece], list[Piece]]:
        """What goes in and what gets a pointer, the most wanted first."""
        chosen, room = list(self._required), budget - self.least
        for_pointers = min(sum(self._pointer_cost.values()), int(budget * _POINTERS_SHARE))
        whole: set[str] = set()
        spent_on_excerpts = Counter[str]()
        for piece in self._optional:
            spent = spent_on_excerpts[piece.path]
            if piece.kind != "excerpt":
                cost = self._cost[piece] - spent
            elif piece.path in whole:
                continue
            else:
                cost = piece.tokens + (0 if spent else _EXCERPT_TAG_TOKENS)
            if cost <= room - (for_pointers if piece.rank > Rank.CERTAIN else 0):
                chosen.append(piece)
                room -= cost
                if piece.kind == "excerpt":
                    spent_on_excerpts[piece.path] += cost
                else:
                    whole.add(piece.path)
        kept, pointed = set(chosen), []
        for piece, cost in self._pointer_cost.items():
            if piece not in kept and (room := room - cost) >= 0:
                pointed.append(piece)
        return chosen, pointed[:MOST_POINTERS]

    def as_sent(self, chosen: list[Piece]) -> list[Piece]:
        """The pieces in reading order, with each layer's excerpts joined and nothing repeated."""
        kept, excerpts = set(chosen), defaultdict(list)
        for piece in chosen:
            if piece.kind == "excerpt":
                excerpts[piece.path].append(piece)
        sent: list[Piece] = []
        for piece in self._pieces:
            if piece.kind != "excerpt" and piece in kept:
                sent.append(self._repeats.left_out_of(piece, sent))
            elif piece.kind == "layer" and piece.path in excerpts:
                joined = self._repeats.left_out_of(_joined(excerpts[piece.path]), sent)
                if joined.text:
                    sent.append(joined)
        return sent

    def render(self, chosen: list[Piece], pointed: list[Piece]) -> str:
        unnamed = len(set(self._listed).difference(chosen, pointed))
        return render_bundle(self.as_sent(chosen), pointed, unnamed)


def _joined(excerpts: list[Piece]) -> Piece:
    first = excerpts[0]
    assert first.layer
    lines = frozenset().union(*(excerpt.lines for excerpt in excerpts))
    reason = "; ".join(list(dict.fromkeys(excerpt.reason for excerpt in excerpts))[:3])
    return replace(first, lines=lines, text=shareable(text_of(first.layer, lines)), reason=reason)


def _contenders(queue: list[Piece], budget: int) -> list[Piece]:
    """The wanted pieces with any chance of fitting: only they are worth counting exactly."""
    found, total = [], 0
    for piece in queue:
        is_wanted = Rank.REQUIRED < piece.rank < Rank.UNRELATED
        if is_wanted and piece.kind == "excerpt":
            found.append(piece)
        elif is_wanted and piece.tokens <= budget and total < _MOST_BUDGETS_COUNTED * budget:
            found.append(piece)
            total += piece.tokens
    return found
