"""The protected paths and subjects that a thread may be asking to change."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from icm.bundle.scope.places import Places
from icm.text.clauses import Part
from icm.text.language import folded_words
from icm.text.stance import Stance
from triage.classify import words
from triage.classify.reading import Statement, names_in, plain_words
from triage.protected import ProtectedArea, Protection

_KEYWORDS = {
    ProtectedArea.PIPELINES: words.PIPELINES,
    ProtectedArea.SECRETS: words.SECRETS,
    ProtectedArea.PERMISSIONS: words.PERMISSIONS,
    ProtectedArea.AUDIT: words.AUDIT,
}
_LONGEST_CLAUSE = 2000


class Mention(Struct):
    """A protected thing in a statement. `path` is empty for a subject."""

    area: ProtectedArea
    statement: Statement
    stance: Stance
    path: str = ""

    @property
    def is_asked_for(self) -> bool:
        is_account = self.statement.is_question or self.statement.says(words.ONESELF)
        return self.stance is Stance.REQUESTED and not is_account


def protected_mentions(
    statements: Sequence[Statement],
    protection: Protection,
    subjects: Sequence[str] = (),
    places: Places | None = None,
) -> list[Mention]:
    """The bans, and the mentions that are not pasted, cited or ruled out."""
    found: list[Mention] = []
    for statement in statements:
        if not statement.is_prose or statement.sentence.part is Part.STEPS:
            continue
        for clause in statement.sentence.clauses:
            text, stance = clause.text[:_LONGEST_CLAUSE], clause.stance
            is_report = stance is Stance.NAMED and statement.says(words.REPORTING)
            if stance is not Stance.CITED and not is_report:
                paths = _paths(text, protection, places)
                found += (Mention(area, statement, stance, path) for area, path in paths)
                found += (Mention(area, statement, stance) for area in _subjects(text, subjects))
    bans = list({(m.area, m.path): m for m in found if m.stance is Stance.FORBIDDEN}.values())
    return [m for m in found if m.stance is Stance.FORBIDDEN or not _is_ruled_out(m, bans)]


def _is_ruled_out(mention: Mention, bans: list[Mention]) -> bool:
    """A request yields only to a later post. A passer-by's ban settles no doubt."""
    post, is_doubt = mention.statement.post, mention.stance is Stance.NAMED
    for ban in bans:
        is_same = ban.path == mention.path
        if ban.area is not mention.area or (ban.path and mention.path and not is_same):
            continue
        if ban.statement.post > post and not (is_doubt and ban.statement.is_by_passer_by):
            return True
        if ban.statement.post == post and is_doubt and is_same:
            return True
    return False


def _paths(
    text: str, protection: Protection, places: Places | None
) -> Iterator[tuple[ProtectedArea, str]]:
    """The protected paths among a text's names. A symbol stands for the file that defines it."""
    for name in names_in(text):
        found = places.resolve(name) if places and " " not in name else []
        # `process.env` and `item.key` only look like files.
        is_attribute = re.fullmatch(r"\w+(?:\.\w+)*\.env|\w*(?:\.\w+)*\.key", name)
        is_route = name.startswith("/") and "." not in name
        is_path = " " not in name and re.search(r"[./_]|[a-z][A-Z]|file$|CODEOWNERS", name)
        if name.startswith(("[tool.icm", "tool.icm")):
            yield ProtectedArea.SETTINGS, name
        elif len(found) == 1 or (is_path and not is_attribute and not is_route):
            path = found[0] if len(found) == 1 else name
            if area := protection.area(path):
                yield area, path


def _subjects(text: str, team_subjects: Sequence[str]) -> Iterator[ProtectedArea]:
    spoken = plain_words(text)
    yield from (area for area, keywords in _KEYWORDS.items() if keywords.pattern.search(spoken))
    if any(_phrase(subject) in _phrase(text) for subject in team_subjects):
        yield ProtectedArea.TEAM


def _phrase(text: str) -> str:
    """A text's words, whatever their case, accents, hyphens or plural `s`."""
    return f" {' '.join(word.removesuffix('s') for word in folded_words(text))} "
