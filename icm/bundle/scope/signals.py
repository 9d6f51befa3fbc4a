"""The evidence that a task will change a file. Each signal is a number for some of the files.

The quick signals come from the index and cover every file. They pick the candidates, whose texts
are then read for the others.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import log1p, sqrt

from icm.bundle.scope.commits import PastTasks
from icm.bundle.scope.definitions import find_definitions
from icm.bundle.scope.files import FileIndex
from icm.bundle.scope.kinds import is_program, kind_of
from icm.bundle.scope.mentions import Mentions
from icm.bundle.search.matches import Matches, leaders, relative
from icm.bundle.search.query import Query
from icm.bundle.search.terms import count_terms, split_words, stem
from icm.text.backticks import CODE_SPAN
from icm.text.words import Words
from icm.text.words.search import ABOUT_DOCUMENTS, ABOUT_TESTS

Scores = dict[str, float]

MOST_CONSIDERED = 1000
_MOST_TESTS_FOLLOWED = 10
_MOST_NAMES = 500
_RARE_NAME = 5
"""The rarity of a name that one file in 150 uses."""
_SHORTEST_PASSAGE, _LONGEST_PASSAGE = 300, 3000
_SHORTEST_QUOTE = 15
_MOST_OVER_SOURCE = 1.5
_MANY_FILES, _COMMONPLACE_SHARE = 50, 0.1
_SAMPLED_FILES, _SHARE_OF_A_PRODUCT_WORD = 1000, 0.25
_NAME = re.compile(r"[A-Za-z_]\w{1,79}")
# In backticks, called, beside a dot, or with a hump or an underscore in it.
_WRITTEN_AS_CODE = re.compile(rf"{CODE_SPAN}|\b\w+(?:\(|(?:(?:\.|::|#)\w+)+)|\b\w+[A-Z_]\w*|\b_\w+")
_WORDS_ONLY = bytes(byte if bytes([byte]).isalnum() else ord(" ") for byte in range(256))


class FileSearch:
    """One task's matches in the paths, texts and past commits of a repository's files."""

    def __init__(self, index: FileIndex, tasks: PastTasks, query: Query) -> None:
        self._index = index
        self._tasks = tasks
        self._query = query
        self.in_paths = Matches(query, index.by_path)
        self.in_texts = Matches(query, index.by_text)
        self.defined: dict[str, list[str]] = defaultdict(list)
        """For each file, the task's names that it defines, the most telling first."""

    def quick_signals(self, mentions: Mentions, pointed: Scores) -> dict[str, Scores]:
        """`pointed` holds the files that the context's own text suggests."""
        words = self.in_texts.scores(saturation=2)
        written = {p: sure for p, sure in mentions.written.items() if p in self._index}
        frames = [p for p in mentions.frames if p in self._index]
        frames = [p for p in frames if kind_of(p) != "test"]
        crowd = sqrt(max(1, sum(written.values())))
        return {
            "passage": self._beside_source(words),  # the whole text, until it has been read
            "path": self._beside_source(self.in_paths.scores(length_bias=0.5)),
            "defines": self._definitions(),
            "named": {path: sure / crowd for path, sure in written.items()},
            "frame": {path: mentions.frames[path] / at for at, path in enumerate(frames, 1)},
            "history": self._beside_source(self._tasks.file_scores()),
            "tests": self._tested(words),
            "context": pointed,
        }

    def close_signals(self, files: list[str]) -> dict[str, Scores]:
        """The signals that need the files' texts."""
        texts = self._index.texts(files)
        passages = [(p, passage) for p, text in texts.items() for passage in _passages(p, text)]
        best: Scores = {}
        matches = Matches(self._query, enumerate(passage for _, passage in passages))
        for at, score in matches.scores(rarity=self.in_texts.rarity).items():
            path = passages[at][0]
            best[path] = max(score, best.get(path, 0))
        return {
            "passage": self._beside_source(best),
            "quote": self._quoted(texts),
        }

    def kind_signals(self, files: list[str]) -> dict[str, Scores]:
        """A test or a document starts behind, unless the title is about such files."""
        signals: dict[str, Scores] = defaultdict(dict)
        about = {
            "test": self._is_about(ABOUT_TESTS),
            "document": self._is_about(ABOUT_DOCUMENTS),
        }
        for path in files:
            kind = kind_of(path)
            if kind != "source":
                signals[f"wanted {kind}" if about.get(kind) else kind][path] = 1
        return signals

    def terms_of(self, path: str) -> list[str]:
        """The task's terms in a file's path, then those in its text."""
        return [*self.in_paths.terms_at(path), *self.in_texts.terms_at(path)]

    def commonplace_terms(self) -> set[str]:
        """The task's terms that are all over the repository."""
        many = max(_MANY_FILES, _COMMONPLACE_SHARE * len(self.in_texts.sizes))
        return {term for term, files in self.in_texts.counts.items() if len(files) > many}

    def unmatched(self, path: str) -> float:
        """The share of the title that a file has no word for, counting rare words for more."""
        rarities = {term: self.in_texts.rarity(term) for term in self._query.subject}
        matched = sum(
            rarities[term] for term in dict.fromkeys(self.terms_of(path)) if term in rarities
        )
        return 1 - matched / (sum(rarities.values()) or 1)

    def _is_about(self, words: Words) -> bool:
        """Whether the title has a word of that list, and the product itself is not about it.

        The source of a test runner is full of "test". Stems would not do for the title:
        "documents" are a product's, and "documentation" is the project's.
        """
        title = {word.removesuffix("s") for word in split_words(self._query.title)}
        if not (used := title & words.set):
            return False
        files = self._index.files
        sample = [p for p in files[:: len(files) // _SAMPLED_FILES + 1] if kind_of(p) == "source"]
        holders = (self.in_texts.counts.get(stem(word), {}) for word in used)
        fewest = min(len(each.keys() & sample) for each in holders)
        return fewest <= max(1, _SHARE_OF_A_PRODUCT_WORD * len(sample))

    def _beside_source(self, scores: Mapping[str, float]) -> Scores:
        """Each score over the best source file's, so that wordy documents flatten no others."""
        scores = {path: score for path, score in scores.items() if path in self._index}
        ranked = leaders(scores, MOST_CONSIDERED)
        source = next((scores[path] for path in ranked if kind_of(path) == "source"), 0)
        unit = max(source, max(scores.values(), default=0) / _MOST_OVER_SOURCE) or 1
        return {path: score / unit for path, score in scores.items()}

    def _definitions(self) -> Scores:
        """A name counts by where it is written, how rare it is and how few files define it."""
        query, emphasis = self._query, dict[str, float]()
        for text, weight in (
            (query.title, 0.5),
            (" ".join(_WRITTEN_AS_CODE.findall(query.title)), 0.5),
            (" ".join(_WRITTEN_AS_CODE.findall(query.prose)), 0.4),
            (query.pasted, 0.25),
        ):
            for name in dict.fromkeys(_NAME.findall(text)):
                emphasis[name] = emphasis.get(name, 0) + weight
        worths = {}
        definers = {name: self._index.definers(name) for name in leaders(emphasis, _MOST_NAMES)}
        for name, files in definers.items():
            *_, whole = count_terms(name) or [""]
            if files and whole in query.weights:
                rarity = self.in_texts.rarity(whole) / _RARE_NAME
                worths[name] = emphasis[name] * rarity / sqrt(len(files))
        scores: Scores = defaultdict(float)
        for name in leaders(worths, _MOST_NAMES):
            for path in definers[name]:
                scores[path] += worths[name]
                self.defined[path].append(name)
        # In a small repository no name is rare, so what counts as a strong score is lower.
        strong = min(0.5, log1p(len(self.in_texts.sizes)) / (4 * _RARE_NAME))
        unit = max([strong, *scores.values()])
        return {path: sqrt(score / unit) for path, score in scores.items()}

    def _tested(self, words: Scores) -> Scores:
        """A report often reads like a test. Its source is its namesake, or changed with it."""
        index, tasks = self._index, self._tasks
        tests = relative(
            {p: words[p] for p in leaders(words, MOST_CONSIDERED) if kind_of(p) == "test"}
        )
        scores: Scores = defaultdict(float)
        for test in leaders(tests, _MOST_TESTS_FOLLOWED):
            namesake = index.namesake(test, "source")
            changes = [tasks.all[at].files for at in tasks.by_file.get(test, ())]
            changes += [[namesake] if namesake else []] * 2
            for files in changes:
                sources = [p for p in files if p in index and kind_of(p) == "source"]
                for path in sources:
                    scores[path] += tests[test] ** 4 / len(sources) / (len(changes) + 1)
        return {path: sqrt(score) for path, score in relative(scores).items()}

    def _quoted(self, texts: dict[str, bytes]) -> Scores:
        """Runs of the task's words that few files hold verbatim: a message, or a line of code."""
        query = self._query
        lines = f"{query.title}\n{query.prose}\n{query.pasted}".split("\n")
        runs = (run for line in lines for run in _runs(line.encode(errors="replace")))
        quotes = {run for run in runs if sum(map(len, run)) >= _SHORTEST_QUOTE}
        holders = defaultdict(list)
        for path, text in texts.items():
            for quote in sorted(quotes.intersection(_runs(text))):
                holders[quote].append(path)
        scores: Scores = defaultdict(float)
        for files in holders.values():
            for path in files:
                scores[path] += 1 / len(files) ** 2
        unit = max([2, *scores.values()])
        return {path: score / unit for path, score in scores.items()}


def _passages(path: str, text: bytes) -> Iterator[bytes]:
    """A file's passages: roughly one for each definition."""
    cuts = [0]
    if is_program(path):
        for start, _ in find_definitions(text):
            if start - cuts[-1] > _SHORTEST_PASSAGE:
                cuts.append(start)
    for start, end in pairwise([*cuts, len(text)]):
        for part in range(start, end, _LONGEST_PASSAGE):
            yield text[part : min(part + _LONGEST_PASSAGE, end)]


def _runs(text: bytes) -> Iterator[tuple[bytes, ...]]:
    """Each four words in a row."""
    words = text.lower().translate(_WORDS_ONLY).split()
    return zip(words, words[1:], words[2:], words[3:], strict=False)
