"""Whether a thread asks for a change to something protected: a path, or one of a few subjects."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import filterfalse, groupby

from msgspec import Struct

from icm.bundle.scope.places import Places
from icm.text.clauses import Part
from icm.text.language import folded_words
from icm.text.stance import Stance, denials
from icm.text.words import pattern
from triage.classify.place import Place
from triage.classify.reading import Statement, names_in, plain_words
from triage.protected import Area, Protection

# For each subject: the words that name it alone, and two lists that mean it only together.
_SUBJECTS = {
    Area.PIPELINES: ("PIPELINE", "PIPELINE_WORK", "PIPELINE_TRIGGER"),
    Area.SECRETS: ("SECRET_STORE", "CREDENTIAL", "CREDENTIAL_UPKEEP"),
    Area.PERMISSIONS: ("ACCESS_CONTROL", "ACCESS", "ACCESS_HOLDER"),
    Area.AUDIT: ("AUDIT_TRAIL", "RECORDS", "REGULATION"),
}
# Ordinary source files implement these, so that naming such a file clears nothing.
_IN_CODE = (Area.PERMISSIONS, Area.AUDIT)
_LIKELY_ENOUGH = 0.5
_BACKGROUND = (Part.STEPS, Part.ASIDE, Part.SETUP)


class Mention(Struct):
    """A protected thing in a statement. `path` is empty for a subject."""

    area: Area
    statement: Statement
    stance: Stance
    path: str = ""


class Blocking:
    """The protected things that a thread speaks of, and those of them that are part of the work."""

    def __init__(
        self,
        statements: Sequence[Statement],
        place: Place,
        protection: Protection,
        subjects: Sequence[str],
        places: Places | None,
    ) -> None:
        self._statements, self._place, self._subjects = statements, place, subjects
        self._protection = protection
        self._places = places
        self._area = cache(self._area_of)
        self._has_example = any(each.sentence.is_pasted for each in statements)
        self.mentions = [mention for each in statements for mention in self._mentions(each)]

    def work(self) -> list[Mention]:
        spread = filterfalse(self._is_about_the_product, self._spread_subjects())
        asked = [*filter(self._is_asked_for, self.mentions), *spread]
        return [mention for mention in asked if not self._is_withdrawn(mention)]

    def _mentions(self, statement: Statement) -> Iterator[Mention]:
        for clause in statement.sentence.clauses:
            for name in names_in(clause.text):
                if area := self._area(name):
                    yield Mention(area, statement, clause.stance, name)
            if clause.is_pasted:
                continue
            if any(_phrase(subject) in _phrase(clause.text) for subject in self._subjects):
                yield Mention(Area.TEAM, statement, clause.stance)
            words = _subject_words(clause.text)
            for area, (alone, first, second) in _SUBJECTS.items():
                # Once a subject has come up, a short name is enough to rule it out.
                is_paired = clause.stance is Stance.FORBIDDEN or pattern(second).search(words)
                if pattern(alone).search(words) or (is_paired and pattern(first).search(words)):
                    yield Mention(area, statement, clause.stance)

    def _area_of(self, name: str) -> Area | None:
        if name.startswith(("[tool.icm", "tool.icm")):
            return Area.SETTINGS
        if " " in name or not re.search(r"[./_]|[a-z][A-Z]|file$|CODEOWNERS", name):
            return None
        if self._places and len(found := self._places.resolve(name)) == 1:
            return self._protection.area(found[0]) if "." in name or "/" in name else None
        is_attribute = re.fullmatch(r"\w+(?:\.\w+)*\.(?:key|env)", name)  # as `process.env` is
        is_route = name.startswith("/") and "." not in name
        return None if is_attribute or is_route else self._protection.area(name)

    def _is_asked_for(self, mention: Mention) -> bool:
        statement, place = mention.statement, self._place
        if not mention.stance.is_in_scope or statement.sentence.part in _BACKGROUND:
            return False
        if statement.sentence.is_pasted:
            return mention.area is Area.PIPELINES and self._mends_what_is_pasted(mention)
        if mention.area is Area.TEAM:
            return True
        if not mention.path and self._is_about_the_product(mention):
            return False
        if mention.stance is Stance.REQUESTED or self._is_taken_up(mention):
            return True
        # With no cue either way, caution wins unless the work plainly lies elsewhere.
        if statement.says("AS_EVIDENCE") or self._blames_the_code():
            return False
        if not place.named:
            return bool(mention.path) or not self._has_example
        if statement.says("ALSO") or (statement.post and not statement.is_outsider):
            return True
        if statement.says("DESCRIPTION") or any(no for _, no in denials(statement.sentence.text)):
            return False
        return bool(mention.path or mention.area in _IN_CODE)

    def _is_about_the_product(self, mention: Mention) -> bool:
        """Software that deals with roles or secrets gets reports about them, like any others."""
        place, statement = self._place, mention.statement
        if not self._places or statement.post:
            return False
        files = [*place.named, *place.candidates]
        if any(pattern(_SUBJECTS[mention.area][0]).search(_path_words(path)) for path in files):
            return True
        is_placed = bool(place.named) or place.chance >= _LIKELY_ENOUGH
        is_in_passing = mention.stance is Stance.NAMED and mention.area not in _IN_CODE
        return is_placed and (self._has_example or is_in_passing)

    def _is_taken_up(self, mention: Mention) -> bool:
        """As in "It is in `ci.yml`. Raise it there", or "The key leaked. Revoke it"."""
        at = mention.statement.index
        if any(
            each.is_request and each.says("THERE") for each in self._statements[at + 1 : at + 2]
        ):
            return True
        if mention.path or mention.statement.is_title or mention.statement.says("AS_EVIDENCE"):
            return False
        nearby = self._statements[at : at + 2]
        return not any(each.names for each in nearby) and any(each.is_request for each in nearby)

    def _mends_what_is_pasted(self, mention: Mention) -> bool:
        if self._place.named or self._blames_the_code():
            return False
        if self._places and not self._places.resolve(mention.path):
            return False
        requests = (each for each in self._statements if each.is_prose and each.is_request)
        return any(not each.says("VAGUE") and not each.words.endswith("?") for each in requests)

    def _blames_the_code(self) -> bool:
        prose = (each for each in self._statements if each.is_prose)
        return any(each.says("OWN_CODE") and each.is_in_scope for each in prose)

    def _spread_subjects(self) -> Iterator[Mention]:
        """In a post that names no code, a subject's two kinds of word may stand apart."""
        for post, group in groupby(self._statements, key=lambda statement: statement.post):
            statements = list(group)
            if any(each.sentence.is_pasted for each in statements) or self._blames_the_code():
                continue
            areas = _IN_CODE if self._place.files and not post else tuple(_SUBJECTS)
            words = {
                index: " ".join(
                    _subject_words(clause.text)
                    for clause in each.sentence.clauses
                    if clause.stance.is_in_scope
                )
                for index, each in enumerate(statements)
                if each.is_prose and not each.is_outsider and not each.says("AS_EVIDENCE")
            }
            for area in areas:
                _, first, second = _SUBJECTS[area]
                for index, said in words.items():
                    nearby = " ".join(words.get(at, "") for at in range(index - 3, index + 4))
                    if pattern(first).search(said) and pattern(second).search(nearby):
                        yield Mention(area, statements[index], Stance.NAMED)

    def _is_withdrawn(self, mention: Mention) -> bool:
        """By a later post. Within its own, only a mention with no cue yields to a ban."""
        post = mention.statement.post
        for ban in self.mentions:
            is_same = ban.path == mention.path or not (ban.path and mention.path)
            if ban.stance is Stance.FORBIDDEN and ban.area is mention.area and is_same:
                is_weak = mention.stance is Stance.NAMED and ban.path == mention.path
                if ban.statement.post > post or (ban.statement.post == post and is_weak):
                    return True
        later = (each for each in self._statements if each.post > post and each.is_prose)
        return any(each.says("NARROWING") and not _keeps(each, mention.area) for each in later)


def _keeps(narrowing: Statement, area: Area) -> bool:
    """As in "Only the workflow is left"."""
    if area not in _SUBJECTS:
        return False
    wanted = (clause for clause in narrowing.sentence.clauses if clause.stance.is_in_scope)
    names = _SUBJECTS[area][:2]
    return any(pattern(name).search(_subject_words(c.text)) for c in wanted for name in names)


def _subject_words(text: str) -> str:
    return pattern("LOOK_ALIKE").sub("_", plain_words(re.sub(r"\bCI/CD\b", "CI", text, flags=re.I)))


def _path_words(path: str) -> str:
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", path)).lower()


def _phrase(text: str) -> str:
    """Whatever its case, accents, hyphens or plural `s`."""
    return f" {' '.join(word.removesuffix('s') for word in folded_words(text))} "
