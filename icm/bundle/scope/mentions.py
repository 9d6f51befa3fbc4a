"""The paths that a thread names, sorted into those to change and those to leave."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from icm.bundle.scope.written import PathFinder
from icm.bundle.search.query import MOST_CHARACTERS
from icm.context.documents import parse_document
from icm.context.model import Context
from icm.context.plans import affected_files, files_of
from icm.repository import paths
from icm.text.clauses import Clause, read_clauses
from icm.text.refs import ISSUE, KEY
from icm.text.stance import Stance
from icm.trackers.markers import Marker, marker_of
from icm.trackers.thread import Thread

_SURE_FRAMES = 4
_ISSUE = re.compile(rf"(?<![\w&/.-])(?:{ISSUE}|{KEY})\b")
_FRAME = re.compile(r"\.\w{1,9}(?:\W{1,3}(?:(?:on )?line )?\d| in \w)")
_IMPORT = re.compile(r"\W*(?:In \[\d+\]: )?(?:from|import|use|using|include)\b|.*\brequire\(")


class Mentions:
    """Where texts disagree on a path, the later one holds; within one text, a ban does."""

    def __init__(self, context: Context, thread: Thread) -> None:
        self._context = context
        self.finder = PathFinder(context.snapshot)
        self.written: dict[str, float] = {}
        """The files and folders in what people wrote, each with how sure that is, up to 1."""
        self.requested: set[str] = set()
        """The written paths that the title names, or that someone asks to change."""
        self.frames: dict[str, float] = {}
        """The files in pasted traces and logs, innermost frame first, with how sure each is."""
        self.planned: list[str] = []
        """The files of a writer's plan, which replace all that was named before it."""
        self.forbidden: set[str] = set()
        self.cited: set[str] = set()
        self.issues: set[str] = set()
        """The issues and tracker keys that people mention."""
        self.prose: list[str] = []
        """The title, body and comments to search by: without the forbidden and cited things."""
        self.pasted: list[str] = []
        """The lines of code blocks and stack traces, less imports."""
        for text, is_plan in _readable_texts(thread):
            self._read(list(read_clauses(text)))
            if is_plan:
                self._adopt_plan(text)
        self.cited -= self.written.keys() | self.frames.keys()

    @property
    def named(self) -> list[str]:
        """The paths that are surely meant. A long trace passes through many that are not."""
        frames = self.frames if len(self.frames) <= _SURE_FRAMES else {}
        return [path for path, sure in (frames | self.written).items() if sure == 1]

    def forbids(self, path: str) -> bool:
        return not self.forbidden.isdisjoint(paths.ancestors(path))

    def _read(self, clauses: list[Clause]) -> None:
        wanted = [clause for clause in clauses if clause.stance.is_in_scope]
        prose = [clause for clause in wanted if not clause.is_pasted]
        pasted = [c.text for c in wanted if c.is_pasted and not _IMPORT.match(c.text)]
        is_title = not self.prose
        self.prose.append("\n".join(clause.text for clause in prose))
        self.pasted += pasted
        self.issues.update(_ISSUE.findall("\n".join(c.text for c in clauses if not c.is_pasted)))
        self.cited.update(self._paths_with(Stance.CITED, clauses))
        banned = set(self._paths_with(Stance.FORBIDDEN, clauses))

        def is_left(path: str) -> bool:
            return banned.isdisjoint(paths.ancestors(path))

        frames = self._frames(pasted) | self.frames
        self.frames = {path: sure for path, sure in frames.items() if is_left(path)}
        self.written = {path: sure for path, sure in self.written.items() if is_left(path)}
        self.planned = list(filter(is_left, self.planned))
        self.forbidden |= banned
        for clause in prose:
            for found in self.finder.paths_in(clause.text):
                for path in sorted(found.keys() - banned):
                    self.written[path] = max(found[path], self.written.get(path, 0))
                    self.forbidden.discard(path)
                    if is_title or clause.stance is Stance.REQUESTED:
                        self.requested.add(path)

    def _paths_with(self, stance: Stance, clauses: list[Clause]) -> Iterator[str]:
        for clause in clauses:
            if clause.stance is stance:
                yield from (path for found in self.finder.paths_in(clause.text) for path in found)

    def _frames(self, lines: list[str]) -> dict[str, float]:
        frames: list[tuple[str, float]] = []
        for line in lines:
            # A command or a line of code may use a file that has no part in the fault.
            doubt = 1 if _FRAME.search(line) or len(line.split()) == 1 else 0.5
            for found in self.finder.paths_in(line, modules=False):
                frames += (
                    (p, sure * doubt)
                    for p, sure in found.items()
                    if p in self._context.snapshot.files
                )
        # Python alone prints the innermost frame last.
        if frames and frames[-1][0].endswith(".py"):
            frames.reverse()
        return dict(frames)

    def _adopt_plan(self, text: str) -> None:
        context, planned = self._context, dict[str, None]()
        for file in affected_files(parse_document(text), context.locator.existing):
            if path := paths.join("", file.path):
                is_folder = path in context.snapshot.folders
                planned |= dict.fromkeys([path] if is_folder else files_of(path, context))
        if planned:
            self.planned, self.written, self.frames = list(planned), {}, {}
            self.forbidden -= planned.keys()


def _readable_texts(thread: Thread) -> list[tuple[str, bool]]:
    """The title, the body, a writer's plan, and as many of the newest comments as may be read."""
    comments: list[tuple[str, bool]] = []
    room = MOST_CHARACTERS
    for comment in reversed(thread.comments):
        if marker_of(comment.body) is Marker.PLAN and not comment.is_outsider:
            comments.append((comment.body, True))
        elif room > 0:
            comments.append((comment.body[:room], False))
            room -= len(comment.body)
    texts = [(thread.title, False), (thread.body, False), *reversed(comments)]
    return [(normalize("NFC", text[: 2 * MOST_CHARACTERS]), is_plan) for text, is_plan in texts]
