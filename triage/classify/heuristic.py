"""The verdict and the consolidation that need no model: from the text's form and the repository."""

from collections.abc import Iterable, Iterator
from functools import partial

from icm.bundle.scope.places import find_places
from icm.context.model import Context
from icm.settings.triage import TriageSettings
from icm.text.clauses import Part
from icm.text.stance import Stance
from icm.trackers.thread import Thread
from triage.classify.blocking import Blocking
from triage.classify.conversation import (
    is_dictated,
    is_small_talk,
    language_of,
    open_questions,
    widening,
)
from triage.classify.inert import inert
from triage.classify.mentions import path_mentions, subject_mentions
from triage.classify.messages import area_name, say
from triage.classify.place import LIKELY_ENOUGH, find_place
from triage.classify.readiness import assess, reads_as_outcome, reads_as_validation
from triage.classify.reading import Statement, read_thread
from triage.classify.verdict import Consolidation, Verdict
from triage.classify.words import CONCRETE
from triage.protected import Protection

_MOST_CHARACTERS = 200_000
_MOST_FILES = 8
_MOST_LISTED = 3
_MOST_FACTS = 12
_LONGEST_QUOTE = 200
_WORTH_OFFERING = 0.2


class Heuristic:
    """One reading of a thread."""

    def __init__(
        self, thread: Thread, settings: TriageSettings, context: Context | None = None
    ) -> None:
        self._thread = thread
        self._language = language_of(thread)
        self._say = partial(say, self._language)
        self._is_too_long = len(thread.text) > _MOST_CHARACTERS
        self._statements = [] if self._is_too_long else read_thread(thread)
        places = find_places(context, thread) if context and self._statements else None
        if places and not places.has_source:
            places = None
        protection = Protection(settings.protected_paths)
        self._place = find_place(self._statements, places, protection)
        self._readiness = assess(self._statements, self._place.symbols)
        subjects, names_files = settings.protected_subjects, bool(self._place.written)
        self._mentions = [
            *path_mentions(self._statements, protection, places),
            *subject_mentions(self._statements, subjects, names_files=names_files),
        ]

    def verdict(self) -> Verdict:
        conclude = partial(Verdict, language=self._language)
        if self._is_too_long:
            return conclude("needs-context", (self._say("too-long"),), (self._say("ask-shorter"),))
        notes = [self._say("dictation")] if is_dictated(self._thread) else []
        if protected := self._protected():
            return conclude("blocked", (*protected, *notes), (self._say("split"),))
        if gaps := list(self._gaps()):
            reasons = dict.fromkeys(reason for reason, _ in gaps)
            return conclude("needs-context", (*reasons, *notes), tuple(ask for _, ask in gaps))
        return conclude("ready", (*self._found(), *self._set_aside(), *notes))

    def consolidation(self) -> Consolidation:
        verdict = self.verdict()
        standing = [self._say("nothing-missing")] if verdict.state == "ready" else verdict.reasons
        request = self._say("summary", quote=inert(self._thread.title, _LONGEST_QUOTE))
        summary = " ".join([request, *self._found(), *standing])
        return Consolidation(summary, self._facts(), verdict.questions, language=self._language)

    def _protected(self) -> list[str]:
        """One reason for each area, quoting a path where there is one."""
        clearest: dict[str, Statement] = {}
        for mention in Blocking(self._statements, self._mentions, self._place).work():
            clearest.setdefault(area_name(self._language, mention.area), mention.statement)
        return [self._say("protected", area=a, quote=_quote(s)) for a, s in clearest.items()]

    def _gaps(self) -> Iterator[tuple[str, str]]:
        """Each thing that is missing, as a reason and the question that would supply it."""
        place, found = self._place, self._readiness
        if wide := widening(self._statements):
            yield self._say("sprawl", quote=_quote(wide)), self._say("ask-scope")
        elif len(place.written) > _MOST_FILES:
            yield self._say("many-files", count=len(place.written)), self._say("ask-scope")
        gap = self._evidence_gap()
        if gap:
            yield self._say(gap[0]), self._say(gap[1])
        if not self._has_place(is_clear=gap is None or gap[0] == "no-validation"):
            yield self._place_gap()
        questions = open_questions(self._statements)
        for question in questions[:_MOST_LISTED]:
            # Beside an example, its author's "A or B?" is for whoever makes the fix.
            has_code = found.example is not None and found.example.sentence.is_pasted
            if question.post or not has_code or question.sentence.part is Part.QUESTIONS:
                ask = "ask-open" if question.words.endswith("?") else "ask-settled"
                yield self._say("open"), self._say(ask, quote=_quote(question))

    def _evidence_gap(self) -> tuple[str, str] | None:
        """The keys of a reason and a question. One question asks for all that is missing."""
        found = self._readiness
        is_checked = found.example or found.validation
        if found.contract or found.fault or (is_checked and (found.outcome or found.crash)):
            return None
        if found.example:
            return "no-outcome", "ask-result"
        if found.crash:
            return "no-example", "ask-input"
        return (
            ("no-validation", "ask-validation") if found.outcome else ("no-outcome", "ask-outcome")
        )

    def _has_place(self, *, is_clear: bool) -> bool:
        """The repository's guess will do for a clear task, and an example leads to the rest."""
        place = self._place
        least = _WORTH_OFFERING if self._readiness.example else LIKELY_ENOUGH
        is_likely = is_clear and place.chance >= least and not place.missing
        return bool(place.named or is_likely)

    def _place_gap(self) -> tuple[str, str]:
        place = self._place
        reason = self._say("no-place")
        if place.missing:
            reason = self._say("no-such-path", names=_listed(place.missing))
        if not place.candidates or place.chance < _WORTH_OFFERING:
            return reason, self._say("ask-place")
        *others, last = (f"`{path}`" for path in place.candidates)
        if not others:
            return reason, self._say("ask-candidate", name=last)
        return reason, self._say("ask-candidates", names=", ".join(others), last=last)

    def _found(self) -> Iterator[str]:
        place, found = self._place, self._readiness
        if place.named and place.is_agreed:
            yield self._say("place", names=_listed(place.named))
        elif place.candidates:
            yield self._say("likely-place", names=_listed(place.candidates))
        if found.outcome and reads_as_outcome(found.outcome):
            yield self._say("outcome", quote=_quote(found.outcome))
        elif found.crash and (found.crash.sentence.is_pasted or found.crash.is_title):
            yield self._say("crash", quote=_quote(found.crash))
        elif found.example and (found.fault or found.crash):
            yield self._say("has-fault")
        elif found.outcome or found.contract:
            yield self._say("has-outcome")
        check = found.validation
        if check and check is not found.outcome and reads_as_validation(check):
            yield self._say("validation", quote=_quote(check))
        elif found.example:
            yield self._say("has-example")
        elif check:
            yield self._say("has-test")
        elif found.contract:
            yield self._say("has-contract")

    def _set_aside(self) -> Iterator[str]:
        mentions = self._mentions
        if paths := [each.path for each in mentions if each.path and each.statement.is_prose]:
            yield self._say("set-aside", names=_listed(paths))

    def _facts(self) -> tuple[str, ...]:
        """The newest statements in the comments that name, decide or require something."""
        in_body = {each.sentence.text for each in self._statements if each.post == 0}
        told = (each.sentence.text for each in self._statements if _is_fact(each))
        return tuple(dict.fromkeys(inert(text) for text in told if text not in in_body))[
            -_MOST_FACTS:
        ]


def _is_fact(statement: Statement) -> bool:
    text = statement.sentence.text
    if not statement.is_prose or text.endswith("?") or is_small_talk(text):
        return False
    takes_a_stance = any(each.stance is not Stance.NAMED for each in statement.sentence.clauses)
    return takes_a_stance or bool(statement.names) or statement.says(CONCRETE)


def _quote(statement: Statement) -> str:
    return inert(statement.sentence.text, _LONGEST_QUOTE)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in list(dict.fromkeys(names))[:_MOST_LISTED])
