"""The protected things that a thread speaks of: paths, and a few subjects."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from icm.bundle.scope.places import Places
from icm.text.language import folded_words
from icm.text.stance import Stance
from icm.text.words import Words
from triage.classify.reading import Statement, names_in, plain_words
from triage.classify.words import (
    ACCESS,
    ACCESS_CONTROL,
    ACCESS_HOLDER,
    AUDIT_TRAIL,
    CREDENTIAL,
    CREDENTIAL_UPKEEP,
    LOOK_ALIKE,
    PIPELINE,
    PIPELINE_TRIGGER,
    PIPELINE_WORK,
    RECORDS,
    REGULATION,
    SECRET_STORE,
)
from triage.protected import Area, Protection

_NEARBY_STATEMENTS = 3


class Subject(Struct, frozen=True):
    """Three word lists. `things` are everyday words, which mean it only beside one of `signs`."""

    names: Words
    things: Words
    signs: Words
    lives_in_code: bool = False  # so that naming an ordinary source file clears nothing


SUBJECTS = {
    Area.PIPELINES: Subject(PIPELINE, PIPELINE_WORK, PIPELINE_TRIGGER),
    Area.SECRETS: Subject(SECRET_STORE, CREDENTIAL, CREDENTIAL_UPKEEP),
    Area.PERMISSIONS: Subject(ACCESS_CONTROL, ACCESS, ACCESS_HOLDER, lives_in_code=True),
    Area.AUDIT: Subject(AUDIT_TRAIL, RECORDS, REGULATION, lives_in_code=True),
}


class Mention(Struct):
    """A protected thing in a statement. `path` is empty for a subject."""

    area: Area
    statement: Statement
    stance: Stance
    path: str = ""


def path_mentions(
    statements: Sequence[Statement], protection: Protection, places: Places | None
) -> Iterator[Mention]:
    @cache
    def area_of(name: str) -> Area | None:
        if name.startswith(("[tool.icm", "tool.icm")):
            return Area.SETTINGS
        if " " in name or not re.search(r"[./_]|[a-z][A-Z]|file$|CODEOWNERS", name):
            return None
        found = places.resolve(name) if places and "." in name else []
        if len(found) == 1 and found[0].endswith(name):
            return protection.area(found[0])
        is_attribute = re.fullmatch(r"\w+(?:\.\w+)*\.(?:key|env)", name)  # as `process.env` is
        is_route = name.startswith("/") and "." not in name
        return None if is_attribute or is_route else protection.area(name)

    for statement in statements:
        for clause in statement.sentence.clauses:
            for name in names_in(clause.text[:2000]):
                if area := area_of(name):
                    yield Mention(area, statement, clause.stance, name)


def subject_mentions(
    statements: Sequence[Statement], team_subjects: Sequence[str], *, names_files: bool
) -> Iterator[Mention]:
    """A thing and its sign share a clause where the issue names its files, and else a passage."""
    prose = [each for each in statements if not each.sentence.is_pasted]
    wanted = [(each.post, wanted_words(each)) for each in prose]
    for at, statement in enumerate(prose):
        around = slice(max(at - _NEARBY_STATEMENTS, 0), at + _NEARBY_STATEMENTS + 1)
        passage = " . ".join(words for post, words in wanted[around] if post == statement.post)
        for clause in statement.sentence.clauses:
            if any(_phrase(subject) in _phrase(clause.text) for subject in team_subjects):
                yield Mention(Area.TEAM, statement, clause.stance)
            words = subject_words(clause.text)
            for area, subject in SUBJECTS.items():
                is_narrow = names_files and not statement.post and not subject.lives_in_code
                if _is_meant(subject, words, words if is_narrow else passage, clause.stance):
                    yield Mention(area, statement, clause.stance)


def speaks_of(area: Area, words: str) -> bool:
    """Once a subject has come up, an everyday word is enough to refer to it."""
    if area not in SUBJECTS:
        return False
    subject = SUBJECTS[area]
    return bool(subject.names.pattern.search(words) or subject.things.pattern.search(words))


def wanted_words(statement: Statement) -> str:
    clauses = statement.sentence.clauses
    return " , ".join(subject_words(each.text) for each in clauses if each.stance.is_in_scope)


def subject_words(text: str) -> str:
    return LOOK_ALIKE.pattern.sub("_", plain_words(text))


def _is_meant(subject: Subject, words: str, nearby: str, stance: Stance) -> bool:
    if subject.names.pattern.search(words):
        return True
    has_sign = stance is Stance.FORBIDDEN or subject.signs.pattern.search(nearby)
    return bool(has_sign and subject.things.pattern.search(words))


def _phrase(text: str) -> str:
    """Whatever its case, accents, hyphens or plural `s`."""
    return f" {' '.join(word.removesuffix('s') for word in folded_words(text))} "
