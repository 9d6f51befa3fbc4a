"""The paths that a thread names, sorted into those to change and those to leave."""

import re
from collections.abc import Iterator
from unicodedata import normalize
from urllib.parse import unquote

from msgspec import Struct

from icm.bundle.search.query import MOST_CHARACTERS
from icm.context.locate import Locator
from icm.repository import paths
from icm.repository.snapshot import Snapshot
from icm.text.clauses import Clause, read_clauses
from icm.text.stance import Stance
from icm.trackers.thread import Thread

_MOST_NAMESAKES = 5
_SURE_FRAMES = 4
_PATH = re.compile(r"[`\"]([^`\"\n]{1,300})[`\"]|([\w@.~/\\\[\]$%+-]{2,500})")
_BLOB_LINK = re.compile(r"/(?:blob|tree|blame|raw)/[^/]+/(.+)")


class Mentions(Struct):
    named: dict[str, float]
    """Files and folders in scope, each with how sure that is, up to 1."""
    forbidden: set[str]
    cited: set[str]
    prose: list[str]
    """The title, body and comments to search by: without the forbidden and cited things."""
    pasted: list[str]
    """The lines of code blocks and stack traces."""


def find_mentions(snapshot: Snapshot, locator: Locator, thread: Thread) -> Mentions:
    """Where texts disagree on a path, the later one holds; within one text, a ban does."""
    finder = _PathFinder(snapshot, locator)
    mentions = Mentions({}, set(), set(), [], [])
    for text in _readable_texts(thread):
        clauses = list(read_clauses(text))
        wanted = [clause for clause in clauses if clause.stance.is_in_scope]
        mentions.prose.append("\n".join(clause.text for clause in wanted if not clause.is_pasted))
        mentions.pasted += (clause.text for clause in wanted if clause.is_pasted)
        named, forbidden, cited = _paths_by_stance(clauses, finder)
        for path in list(mentions.named) if forbidden else ():
            if not forbidden.isdisjoint(paths.ancestors(path)):
                del mentions.named[path]
        for path, sure in named.items():
            if path not in forbidden:
                mentions.named[path] = max(sure, mentions.named.get(path, 0))
        mentions.forbidden = (mentions.forbidden - named.keys()) | forbidden
        mentions.cited |= cited
    mentions.cited -= mentions.named.keys()
    return mentions


def _readable_texts(thread: Thread) -> list[str]:
    """The title, the body, and as many of the newest comments as the limit allows."""
    comments: list[str] = []
    room = MOST_CHARACTERS
    for comment in reversed(thread.comments):
        if room > 0:
            comments.append(comment.body[:room])
            room -= len(comment.body)
    texts = (thread.title, thread.body, *reversed(comments))
    return [normalize("NFC", text[:MOST_CHARACTERS]) for text in texts]


def _paths_by_stance(
    clauses: list[Clause], finder: "_PathFinder"
) -> tuple[dict[str, float], set[str], set[str]]:
    written: dict[str, float] = {}
    pasted: dict[str, float] = {}
    others: dict[Stance, set[str]] = {Stance.FORBIDDEN: set(), Stance.CITED: set()}
    for clause in clauses:
        for found in finder.paths_in(clause.text):
            if clause.stance.is_in_scope:
                into = pasted if clause.is_pasted else written
                into.update({path: max(sure, into.get(path, 0)) for path, sure in found.items()})
            else:
                others[clause.stance].update(found)
    # A long trace or log passes through many files that are not at fault.
    doubt = _SURE_FRAMES / max(len(pasted), _SURE_FRAMES)
    frames = {
        path: sure * doubt
        for path, sure in pasted.items()
        if others[Stance.FORBIDDEN].isdisjoint(paths.ancestors(path))
    }
    return frames | written, others[Stance.FORBIDDEN], others[Stance.CITED]


class _PathFinder:
    def __init__(self, snapshot: Snapshot, locator: Locator) -> None:
        self._locator = locator
        self._snapshot = snapshot
        self._known: dict[tuple[str, bool], list[str]] = {}

    def paths_in(self, text: str) -> Iterator[dict[str, float]]:
        """For each mention, the paths that it could mean, and how surely."""
        for quoted, bare in _PATH.findall(text):
            written = (quoted or bare, bool(quoted))
            if written not in self._known:
                self._known[written] = self._locate(*written)
            if found := self._known[written]:
                # `client` may be a folder, but is as often a variable.
                is_word = quoted.isidentifier() and found[0] in self._snapshot.folders
                yield dict.fromkeys(found, (0.5 if is_word else 1) / len(found))
            elif quoted:
                yield from self.paths_in(quoted)

    def _locate(self, written: str, is_quoted: bool) -> list[str]:
        path = unquote(written).replace("\\", "/").rstrip(".")
        if path.startswith("//"):
            link = _BLOB_LINK.search(path)
            return self._linked(link[1].rstrip("/")) if link else []
        is_path = "/" in path
        if re.fullmatch(r"/\w+", path):  # a route
            return []
        path = re.sub(r"^(?:\./|/|@|\[)|\]$|/\*+$|/$", "", path)
        if not path.strip("./") or not (is_path or is_quoted or "." in path):
            return []
        if real := self._snapshot.resolve(path):
            return [real]
        return self._by_ending(path, is_path) or self._module(path) or self._to_create(path)

    def _linked(self, path: str) -> list[str]:
        """A branch's name may hold slashes too."""
        segments = path.split("/")
        endings = ("/".join(segments[start:]) for start in range(min(len(segments), 4)))
        return list(filter(None, map(self._snapshot.resolve, endings)))[:1]

    def _by_ending(self, path: str, is_path: bool) -> list[str]:
        """A path may lack its first folders, or have those of the machine that it ran on."""
        *folders, name = path.split("/")
        found = self._locator.by_name.get(name, []) if is_path or "." in name else []
        for depth in range(1, len(folders) + 1):
            ending = "/".join([*folders[-depth:], name])
            if not (closer := [each for each in found if f"/{each}".endswith(f"/{ending}")]):
                is_whole = [each for each in found if f"/{path}".endswith(f"/{each}")]
                is_foreign = "node_modules" in folders or depth == 1
                found = [] if is_foreign else is_whole or found
                break
            found = closer
        return sorted(found) if len(found) <= _MOST_NAMESAKES else []

    def _module(self, name: str) -> list[str]:
        """`shop.payments.charge`, perhaps followed by a class and a method."""
        if not re.fullmatch(r"\w+(?:\.\w+){1,12}", name):
            return []
        parts = name.split(".")
        for length in range(len(parts), max(len(parts) - 3, 1), -1):
            for extension in ("py", "java", "kt"):
                if found := self._by_ending(f"{'/'.join(parts[:length])}.{extension}", True):
                    return found
        return []

    def _to_create(self, path: str) -> list[str]:
        folder = paths.parent(path)
        is_file = re.fullmatch(r"[\w.-]+\.[a-z]\w{0,5}", paths.name(path))
        is_new = is_file and folder and folder in self._snapshot.folders
        return [path] if is_new and not self._snapshot.is_ignored(path) else []
