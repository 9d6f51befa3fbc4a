"""Layers, chosen by the chance that the task reaches them against what they cost."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from icm.bundle.model import Piece, Rank
from icm.bundle.scope.areas import Area
from icm.bundle.scope.infer import Scope
from icm.context.copies import statements
from icm.context.model import Context, ContextFile, Mount

_MOST_COMPARED = 20
_PROBABLE = 0.5
_FAINT = 0.01
_PRICE = 0.06
"""The chance at which a layer of the usual size is worth sending."""


def area_of(mount: Mount) -> Area:
    return Area(mount.folder, mount.globs)


def layer_pieces(
    context: Context, mounted: list[tuple[ContextFile, Mount]], scope: Scope
) -> list[Piece]:
    """A piece for each layer that loads by place, widest first."""
    mounts: dict[str, list[Mount]] = defaultdict(list)
    for file, mount in sorted(mounted, key=lambda pair: _reading_order(pair[1])):
        if not mount.on_request:
            mounts[file.path].append(mount)
    files = [context.files[path] for path in mounts]
    copies = _copies(files, mounts)
    cost: dict[Area, int] = defaultdict(int)
    for file in files:
        for area in set(map(area_of, mounts[file.path])):
            cost[area] += 0 if file.path in copies else file.tokens
    verdict_on = _verdicts(cost, scope)
    pieces = []
    for file in files:
        verdicts = (verdict_on[area_of(mount)] for mount in mounts[file.path])
        rank, worth, reason = min(verdicts, key=lambda verdict: (verdict[0], -verdict[1]))
        if file.path in copies:
            rank, reason = Rank.UNLISTED, f"adds nothing to {copies[file.path]}"
        elif context.imports.get(file.path) and not _says(file):
            rank, reason = Rank.UNLISTED, "it only imports other files"
        places = "" if rank is Rank.REQUIRED else _places(mounts[file.path])
        pieces.append(file_piece(file, rank, reason, worth, places))
    _send_each_text_once(pieces)
    return pieces


def _verdicts(cost: dict[Area, int], scope: Scope) -> dict[Area, tuple[Rank, float, str]]:
    """Each area's rank, its worth within that rank, and the reason."""
    usual = _usual_cost(cost, scope)

    def verdict(area: Area) -> tuple[Rank, float, str]:
        if area == Area(""):
            return Rank.REQUIRED, 0, "applies everywhere"
        if area in scope.certain:
            return Rank.CERTAIN, len(area.folder), scope.certain[area]
        chance, reason = scope.chances.get(area, (0, "no file in scope is under it"))
        size = max(cost[area], 1) / usual
        # Globs are often wide, so a rule file needs a better chance and yields to a folder's own.
        price = max(_PRICE * size, _PROBABLE / 2 if area.globs else _FAINT)
        if chance >= _PROBABLE:
            return Rank.POSSIBLE if area.globs else Rank.LIKELY, chance / size, reason
        if chance > price and not scope.is_settled:
            return Rank.POSSIBLE, chance / size, reason
        return Rank.UNRELATED, chance, reason

    return {area: verdict(area) for area in cost}


def file_piece(
    file: ContextFile, rank: Rank, reason: str, worth: float = 0, applies_to: str = ""
) -> Piece:
    if file.document.problem:
        rank, reason = Rank.UNRELATED, f"the file {file.document.problem}"
    piece = Piece(
        kind=file.kind,
        path=file.path,
        text=_text(file),
        tokens=file.tokens,
        rank=rank,
        reason=reason,
        worth=worth,
        applies_to=applies_to,
    )
    if file.kind == "layer" and rank < Rank.UNLISTED and not file.document.problem:
        frontmatter, last = file.document.frontmatter, len(file.document.lines)
        spans = file.excerpts or [(frontmatter.end_line + 1 if frontmatter else 1, last)]
        piece.layer, piece.areas = file, frozenset(map(area_of, file.mounts))
        piece.lines = frozenset().union(*(range(first, end + 1) for first, end in spans))
    return piece


def _text(file: ContextFile) -> str:
    """A layer's frontmatter is for its loader; that of a fact or skill says what it is about."""
    return file.document.body if file.kind == "layer" and not file.excerpts else file.text


def _reading_order(mount: Mount) -> tuple[bool, list[str], bool, int]:
    is_rule_file = "/." in f"/{mount.path}" or mount.family == "readme"
    return bool(mount.globs), mount.folder.split("/"), is_rule_file, mount.depth


def _places(mounts: Iterable[Mount]) -> str:
    places = (place for mount in mounts for place in mount.globs or [f"{mount.folder}/"])
    return ", ".join(dict.fromkeys(places))


def _usual_cost(cost: dict[Area, int], scope: Scope) -> float:
    """What a layer that this task needs can be expected to cost."""
    chances = {area: chance for area, (chance, _) in scope.chances.items() if not area.globs}
    expected = sum(chance * cost.get(area, 0) for area, chance in chances.items())
    return expected / sum(chances.values()) if expected else 1


def _copies(files: list[ContextFile], mounts: dict[str, list[Mount]]) -> dict[str, str]:
    """Each layer that says nothing more than another for the same places, with that other."""
    copies: dict[str, str] = {}
    neighbours: dict[frozenset[Area], list[tuple[str, set[str]]]] = defaultdict(list)
    places = {file.path: frozenset(map(area_of, mounts[file.path])) for file in files}
    crowd = Counter(places.values())
    compared = (f for f in files if crowd[places[f.path]] > 1 and not f.document.problem)
    says = {file.path: _says(file) for file in compared}
    for path, said in sorted(says.items(), key=lambda pair: -len(pair[1])):
        beside = neighbours[places[path]]
        fuller = (other for other, lines in beside[:_MOST_COMPARED] if said <= lines)
        if original := next(fuller, None):
            copies[path] = original
        else:
            beside.append((path, said))
    return copies


def _send_each_text_once(pieces: list[Piece]) -> None:
    """Of the wanted layers with one text, the most wanted stands for them all."""
    first_with: dict[str, Piece] = {}
    for piece in sorted(pieces, key=lambda piece: piece.rank):
        if piece.rank < Rank.UNRELATED:
            first = first_with.setdefault(" ".join(piece.text.split()), piece)
            if first is not piece:
                piece.rank, piece.reason = Rank.UNLISTED, f"has the same text as {first.path}"
                first.areas |= piece.areas
                first.applies_to += f", {piece.applies_to}" if first.applies_to else ""


def _says(file: ContextFile) -> set[str]:
    """A layer's statements, whichever agent they address, less its imports."""
    imports = {f"@{found.target}" for found in file.document.references if found.form == "import"}
    return set(
        statements("\n".join(row for row in _text(file).split("\n") if row.strip() not in imports))
    )
