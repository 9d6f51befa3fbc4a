"""Which of the protected things in a thread are part of the work."""

import re
from collections import defaultdict
from collections.abc import Sequence

from icm.text.clauses import Part
from icm.text.stance import Stance, denials
from icm.text.words.sentences import COURTESY
from triage.classify.mentions import SUBJECTS, Mention, speaks_of, subject_words, wanted_words
from triage.classify.place import LIKELY_ENOUGH, Place
from triage.classify.reading import Statement
from triage.classify.words import (
    AS_EVIDENCE,
    DESCRIPTION,
    DOUBLE_NEGATIVE,
    NARROWING,
    OWN_CODE,
    THERE,
    VAGUE,
)
from triage.protected import Area

_BACKGROUND = (Part.STEPS, Part.ASIDE, Part.SETUP)


class Blocking:
    """Caution wins: a mention with no cue either way is work, unless the work lies elsewhere."""

    def __init__(
        self, statements: Sequence[Statement], mentions: Sequence[Mention], place: Place
    ) -> None:
        self._statements, self._mentions, self._place = statements, mentions, place
        self._prose = [each for each in statements if each.is_prose]
        self._has_pasted = any(each.sentence.is_pasted for each in statements)
        self._blames_code = any(each.says(OWN_CODE) and each.is_in_scope for each in self._prose)
        self._areas: dict[int, set[Area]] = defaultdict(set)
        for mention in mentions:
            self._areas[mention.statement.index].add(mention.area)

    def work(self) -> list[Mention]:
        """The last request for each thing, unless a later post took it back."""
        asked = {(m.area, m.path): m for m in self._mentions if self._is_asked_for(m)}
        return [mention for mention in asked.values() if not self._is_withdrawn(mention)]

    def _is_asked_for(self, mention: Mention) -> bool:
        statement = mention.statement
        if not mention.stance.is_in_scope or statement.sentence.part in _BACKGROUND:
            return False
        if statement.sentence.is_pasted:
            return mention.area is Area.PIPELINES and self._mends_what_is_pasted()
        if mention.area is Area.TEAM:
            return True
        if not mention.path and self._is_about_the_product(mention):
            return False
        if statement.post and statement.words.endswith("?") and not statement.says(COURTESY):
            return False
        if self._place.named and self._is_disclaimed(mention):
            return False
        if mention.stance is Stance.REQUESTED or self._is_taken_up(mention):
            return True
        return self._is_all_that_is_left(mention)

    def _is_all_that_is_left(self, mention: Mention) -> bool:
        statement = mention.statement
        is_elsewhere = mention.area is Area.PIPELINES and self._blames_code
        if is_elsewhere or statement.is_outsider or statement.says(AS_EVIDENCE):
            return False
        if not self._place.named:
            return bool(mention.path) or statement.is_title or not self._has_pasted
        if statement.post or statement.sentence.is_item:
            return True
        is_description = statement.says(DESCRIPTION) and not statement.is_title
        if mention.path:
            return not (is_description or self._names_the_place(statement))
        return SUBJECTS[mention.area].lives_in_code and not is_description

    def _names_the_place(self, statement: Statement) -> bool:
        return any(name in self._place.written for name in statement.names)

    def _is_disclaimed(self, mention: Mention) -> bool:
        """It follows a denial, or stands in a list of several protected areas with no order."""
        statement = mention.statement
        if len(self._areas[statement.index]) > 1 and not statement.is_request:
            return not statement.sentence.is_item
        if statement.is_title or statement.says(DOUBLE_NEGATIVE):
            return False
        denied = [piece for piece, is_denied in denials(statement.sentence.text) if is_denied]
        if mention.path:
            return any(mention.path in piece for piece in denied)
        is_ambiguous = SUBJECTS[mention.area].lives_in_code  # "interns must not have access"
        return not is_ambiguous and any(speaks_of(mention.area, subject_words(p)) for p in denied)

    def _is_about_the_product(self, mention: Mention) -> bool:
        """Software that deals with roles or secrets gets reports about them, like any others."""
        place, subject = self._place, SUBJECTS[mention.area]
        if not place.is_checked or mention.statement.post:
            return False
        paths = " ".join([*place.named, *place.candidates])
        words = " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", paths)).lower()
        if subject.names.pattern.search(words):
            return True
        if place.candidates and not any(map(_is_order, self._prose)):
            return True
        if not place.named and place.chance < LIKELY_ENOUGH:
            return self._has_pasted and not mention.statement.is_title
        is_in_passing = mention.stance is Stance.NAMED and not self._is_taken_up(mention)
        return self._has_pasted or (is_in_passing and not subject.lives_in_code)

    def _is_taken_up(self, mention: Mention) -> bool:
        """As in "It is in `ci.yml`. Raise it there", or "The key leaked. Revoke it"."""
        at = mention.statement.index
        nearby = self._statements[at : at + 2]
        if any(each.is_request and each.says(THERE) for each in nearby):
            return not self._names_the_place(mention.statement)
        if mention.path or mention.statement.is_title or mention.statement.says(AS_EVIDENCE):
            return False
        return not any(each.names for each in nearby) and any(map(_is_order, nearby))

    def _mends_what_is_pasted(self) -> bool:
        """A pipeline's log, with no other place in sight, and a writer who knows what is wrong."""
        if self._place.named or self._blames_code or any(s.says(VAGUE) for s in self._prose):
            return False
        return any((each.is_request or each.names) and not each.is_title for each in self._prose)

    def _is_withdrawn(self, mention: Mention) -> bool:
        """By a later post. Within its own, only a mention with no cue yields to a ban."""
        post = mention.statement.post
        for ban in self._mentions:
            is_same = ban.path == mention.path or not (ban.path and mention.path)
            if ban.stance is Stance.FORBIDDEN and ban.area is mention.area and is_same:
                is_weak = mention.stance is Stance.NAMED and ban.path == mention.path
                if ban.statement.post > post or (ban.statement.post == post and is_weak):
                    return True
        # "Only the workflow is left" narrows the task too, but to the protected part.
        narrowings = (each for each in self._prose if each.post > post and each.says(NARROWING))
        return any(not speaks_of(mention.area, wanted_words(each)) for each in narrowings)


def _is_order(statement: Statement) -> bool:
    return statement.is_request and not statement.words.endswith("?")
