"""Looking facts up by their words."""

import re

from msgspec import Struct

from icm.bundle.search.portuguese import inflections
from icm.bundle.search.terms import split_words, stem
from icm.context.model import Context
from icm.errors import IcmError
from icm.lint.render.plain import printable
from icm.repository import paths
from icm.text.words.sentences import STOP_WORDS

_LONGEST_EXCERPT = 200


class Match(Struct):
    """A fact that a search found."""

    path: str
    title: str
    hook: str
    excerpt: str
    """The line of the fact that has most of the words, if any has."""


def search_facts(context: Context, words: str) -> list[Match]:
    """Rank facts by how many of the words they have, and then by those in the summary line."""
    typed = split_words(words)
    wanted = [word for word in typed if word not in STOP_WORDS.set] or typed
    if not wanted:
        raise IcmError("there is no word to search for", "give words in Latin letters or digits")
    forms = [{stem(word), *inflections(word)} for word in set(wanted)]

    def hits(text: str) -> int:
        stems = set(map(stem, split_words(text)))
        return sum(not stems.isdisjoint(each) for each in forms)

    ranked = []
    for fact in context.facts:
        title, hook = (fact.entry.title, fact.entry.hook) if fact.entry else ("", "")
        body = context.files[fact.path].document.body
        summary = f"{title} {hook} {paths.name(fact.path).removesuffix('.md')}"
        if found := hits(f"{summary} {body}"):
            lines = (line for line in body.split("\n") if not line.startswith("# "))
            best = max(lines, key=hits, default="")
            excerpt = printable(best).strip()[:_LONGEST_EXCERPT] if hits(best) else ""
            match = Match(fact.path, _as_typed(title), _as_typed(hook), excerpt)
            ranked.append(((found, hits(summary)), match))
    return [match for _, match in sorted(ranked, key=lambda row: row[0], reverse=True)]


def _as_typed(markdown: str) -> str:
    return printable(re.sub(r"\\([\[\]@<])", r"\1", markdown))
