"""The bundle: a pure function of the snapshot with its history, the thread and the settings."""

from collections.abc import Iterable, Iterator
from math import inf

from icm.bundle.budget import pack
from icm.bundle.excerpts import bearing_rules, excerpt_pieces
from icm.bundle.facts import memory_pieces
from icm.bundle.layers import area_of, file_piece, layer_pieces
from icm.bundle.lean import loaded_at_start, unaided_tokens
from icm.bundle.model import Bundle, PastCommit, Piece, Rank, Step
from icm.bundle.notes import described_pieces
from icm.bundle.render import commits_text, render_thread, scope_text, shareable
from icm.bundle.scope.areas import Area
from icm.bundle.scope.infer import Scope, infer_scope
from icm.bundle.scope.places import MOST_NAMED
from icm.bundle.stages import input_pieces
from icm.context.loading import Mounted, usable_mounts
from icm.context.model import Context
from icm.context.tokens import count_each
from icm.text.secret_files import is_secret_file
from icm.trackers.human import human_thread
from icm.trackers.thread import Thread

MOST_PAST_COMMITS = 3


def build_bundle(
    context: Context,
    thread: Thread | None,
    *,
    step: Step = "resolve",
    paths: Iterable[str] = (),
    agent: str | None = None,
    budget: int | None = None,
    lean: bool = False,
) -> Bundle:
    """`thread` is as the tracker gave it: automation and hidden text are dropped here."""
    human = human_thread(thread) if thread else None
    mounted = usable_mounts(context, agent)
    areas = [area_of(mount) for _, mount in mounted if not mount.on_request]
    scope = infer_scope(context, human, list(paths), areas)

    commits = _past_commits(scope)
    loaded = loaded_at_start(context, agent) if lean else set()
    pieces = _context_pieces(context, mounted, scope, agent)
    _leave_out_loaded(pieces, loaded)
    pieces += _task_pieces(scope, commits, human)
    room = budget or _default_budget(context, human, step)
    packed = pack(pieces, room, is_firm=budget is not None)
    sent = {piece.kind for piece in packed.included}
    return Bundle(
        text=packed.text,
        tokens=packed.tokens,
        budget=packed.budget,
        scope=[entry.path or "." for entry in scope.entries],
        items=[p.item() for p in packed.included if p.path and p.kind != "excerpt"],
        excerpts=[piece.item() for piece in packed.included if piece.kind == "excerpt"],
        omitted=[piece.item() for piece in packed.left_out if piece.kind != "commits"],
        scope_reasons=scope.entries,
        commits=commits if "commits" in sent else [],
        thread_tokens=sum(piece.tokens for piece in packed.included if piece.kind == "thread"),
        unaided_tokens=unaided_tokens(context, agent, scope, loaded),
        warnings=[*_warnings(context, scope), *packed.warnings],
    )


def _context_pieces(
    context: Context, mounted: list[Mounted], scope: Scope, agent: str | None
) -> list[Piece]:
    """A ranked piece for each context file, and for each part of a layer that may go alone."""
    pieces = [
        *layer_pieces(context, mounted, scope),
        *described_pieces(context, mounted, scope, agent),
    ]
    bearing = {
        piece.path: list(bearing_rules(context, scope, piece.layer))
        for piece in pieces
        if piece.layer and piece.rank < Rank.UNLISTED
    }
    pieces += memory_pieces(context, scope, [each for rules in bearing.values() for each in rules])
    _want_named_notes(scope, pieces)
    pieces = _with_stage_inputs(context, scope, pieces)
    pieces += list(_other_files(context, pieces))
    for piece in list(pieces):
        if is_secret_file(piece.path):
            piece.rank, piece.reason = Rank.UNLISTED, "such a file holds secrets"
        elif piece.kind == "layer" and piece.path in bearing:
            pieces += excerpt_pieces(scope, piece, bearing[piece.path])
    return pieces


def _leave_out_loaded(pieces: list[Piece], loaded: set[str]) -> None:
    for piece in pieces:
        if piece.path in loaded:
            piece.rank, piece.reason = Rank.UNLISTED, "the agent has loaded it"


def _default_budget(context: Context, thread: Thread | None, step: Step) -> int:
    settings = context.settings.bundle
    budget = settings.triage_budget if step == "triage" else settings.resolve_budget
    if thread and thread.attachments:  # a large diff must not crowd out the rules that govern it
        budget += sum(count_each([attachment.text for attachment in thread.attachments]))
    return budget


def _warnings(context: Context, scope: Scope) -> Iterator[str]:
    for file in context.of_kind("layer", "index"):
        if file.document.problem and not file.is_private:
            yield f"{file.path} {file.document.problem}, so it is left out"
    for path in context.vendored_layers:
        if scope.first_governed([path.rpartition("/")[0]], inside_folders=False):
            yield f"{path} is left out as another project's; `include` in icm.toml brings it in"


def _past_commits(scope: Scope) -> list[PastCommit]:
    """The past commits most like the task, each with the files in scope first."""
    if not scope.places:
        return []
    files = {entry.path for entry in scope.entries}.union(scope.files_in_folders)
    return [
        PastCommit(t.id, t.date, shareable(t.title), sorted(t.files, key=lambda p: p not in files))
        for t in scope.places.tasks.most_alike(files, MOST_PAST_COMMITS)
    ]


def _want_named_notes(scope: Scope, pieces: list[Piece]) -> None:
    reasons = {entry.path: entry.reason for entry in scope.sure}
    for piece in pieces:
        if piece.kind in ("memory", "skill") and piece.text and piece.path in reasons:
            piece.rank, piece.reason = Rank.CERTAIN, reasons[piece.path]


def _with_stage_inputs(context: Context, scope: Scope, pieces: list[Piece]) -> list[Piece]:
    """A task runs the stages that it names, or else the likeliest one, and none beside them."""
    by_path = {piece.path: piece for piece in pieces}
    wanted = [s for s in context.stages if s.path in by_path]
    wanted = [stage for stage in wanted if by_path[stage.path].rank < Rank.UNRELATED]
    wanted.sort(key=lambda stage: -scope.chances.get(Area(stage.folder), (0, ""))[0])
    running = [stage for stage in wanted if Area(stage.folder) in scope.certain] or wanted[:1]
    for stage in wanted:
        if stage not in running:
            by_path[stage.path].rank = Rank.UNRELATED
            by_path[stage.path].reason = f"the task belongs to {running[0].folder}/"
    for stage in running:
        for piece in input_pieces(context, stage, by_path[stage.path].rank):
            known = by_path.get(piece.path)
            if known and known.kind == "reference" and piece.text not in known.text:
                known.text = context.snapshot.text(piece.path)  # two stages want different parts
            elif not known or known.rank > piece.rank:
                by_path[piece.path] = piece
    return list(by_path.values())


def _other_files(context: Context, pieces: list[Piece]) -> Iterator[Piece]:
    judged = {piece.path for piece in pieces}
    for file in context.of_kind("layer", "reference"):
        if file.path not in judged and not file.is_private:
            reason = "written for another agent" if file.mounts else "an input of another stage"
            yield file_piece(file, Rank.UNLISTED, reason)


def _task_pieces(scope: Scope, commits: list[PastCommit], thread: Thread | None) -> Iterator[Piece]:
    def piece(kind: str, text: str, rank: Rank, reason: str) -> Piece:
        return Piece(kind=kind, path="", text=text, tokens=0, rank=rank, reason=reason, worth=inf)

    if scope.entries:
        # A long list of paths that were given must not crowd out the rules.
        rank = Rank.RULE if len(scope.entries) <= MOST_NAMED else Rank.CERTAIN
        yield piece(
            "scope", scope_text(scope.entries, scope.coupled), rank, "the files probably in scope"
        )
    if commits:
        yield piece("commits", commits_text(commits), Rank.POSSIBLE, "past commits like the task")
    if thread:
        yield piece("thread", render_thread(thread), Rank.REQUIRED, "what people wrote")
