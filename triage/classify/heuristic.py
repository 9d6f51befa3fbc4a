"""The verdict and the consolidation that need no model: from keywords, paths and form."""

from collections.abc import Iterable, Iterator
from functools import partial

from icm.bundle.scope.places import find_places
from icm.context.model import Context
from icm.settings.triage import TriageSettings
from icm.text.language import fold
from icm.trackers.thread import Thread
from triage.classify.blocking import Mention, protected_mentions
from triage.classify.conversation import Discussion, is_dictated, language_of
from triage.classify.form import Form
from triage.classify.inert import inert
from triage.classify.messages import area_name, say
from triage.classify.reading import Statement, is_file_name, read_thread
from triage.classify.verdict import Consolidation, Verdict
from triage.classify.words import OBJECTION, SHOULD, VALUE
from triage.protected import Protection

_MOST_CHARACTERS = 200_000
_MOST_FILES = 8
_MOST_LISTED = 3
_MOST_FACTS = 12
_LONGEST_QUOTE = 200
_WORTH_OFFERING = 0.1


class Heuristic:
    """One reading of a thread. When in doubt it says `needs-context`."""

    def __init__(
        self, thread: Thread, settings: TriageSettings, context: Context | None = None
    ) -> None:
        self._thread = thread
        self._language = language_of(thread)
        self._say = partial(say, self._language)
        self._is_too_long = len(thread.text) > _MOST_CHARACTERS
        self._statements = [] if self._is_too_long else read_thread(thread)
        places = find_places(context, thread) if context and self._statements else None
        self._places = places if places and places.has_source else None
        self._protection = Protection(
            settings.protected_paths, context.snapshot if context else None
        )
        self._form = Form(self._statements, self._places)
        mentions = protected_mentions(
            self._statements, self._protection, settings.protected_subjects, self._places
        )
        self._mentions = [each for each in mentions if each.stance.is_in_scope]
        scoping = {each.statement.post for each in mentions if not each.stance.is_in_scope}
        self.discussion = Discussion(thread, [s for s in self._statements if s.is_prose], scoping)

    def verdict(self) -> Verdict:
        conclude = partial(Verdict, language=self._language)
        if self._is_too_long:
            return conclude("needs-context", (self._say("too-long"),), (self._say("ask-shorter"),))
        notes = [self._say("dictation")] if is_dictated(self._thread) else []
        if work := {each.area: each for each in self._mentions if self._is_work(each)}:
            reasons = [self._about("protected", each) for each in work.values()]
            return conclude("blocked", (*reasons, *notes), (self._say("split"),))
        if gaps := dict(self._gaps()):
            return conclude("needs-context", (*gaps, *notes), tuple(dict.fromkeys(gaps.values())))
        return conclude("ready", (self._say("complete", names=_listed(self._place)), *notes))

    def consolidation(self) -> Consolidation:
        """The facts are the newest statements in the comments that name code or give a value."""
        verdict = self.verdict()
        request = self._say("summary", quote=inert(self._thread.title, _LONGEST_QUOTE))
        in_body = {each.sentence.text for each in self._statements if each.post == 0}
        told = [each.sentence.text for each in self._statements if _is_fact(each)]
        facts = tuple(dict.fromkeys(inert(text) for text in told if text not in in_body))
        summary = " ".join([request, *verdict.reasons])
        return Consolidation(
            summary, facts[-_MOST_FACTS:], verdict.questions, language=self._language
        )

    @property
    def may_be_protected(self) -> bool:
        """Whether the thread speaks of anything protected, without ruling it out."""
        return bool(self._mentions)

    @property
    def involves_protected_path(self) -> bool:
        """Whether the work may lie in a protected path. An unread thread's work may."""
        is_named = any(each.path for each in self._mentions)
        return is_named or self._is_place_protected or self._is_too_long

    def guards_objection(self) -> Verdict | None:
        """A verdict against a model's `ready`, if a sentence asks for protected paths alone."""
        for mention in self._mentions:
            files = filter(is_file_name, mention.statement.names)
            is_alone = all(self._protection.area(n) or mention.path.endswith(n) for n in files)
            if mention.path and mention.is_asked_for and is_alone:
                reason, question = self._about("protected", mention), self._say("ask-protected")
                return Verdict("needs-context", (reason,), (question,), language=self._language)
        return None

    @property
    def _place(self) -> list[str]:
        """Where the work lies. After a maintainer's go-ahead, the repository's guess will do."""
        may_guess = self.discussion.has_go_ahead and not self._form.missing
        return self._form.place or (self._likely() if may_guess else [])

    @property
    def _is_place_protected(self) -> bool:
        return bool(self._form.place) and all(map(self._protection.area, self._form.place))

    def _is_work(self, mention: Mention) -> bool:
        """Whether a protected thing is asked for, or is all that the thread points at."""
        statement = mention.statement
        is_elsewhere = not all(map(self._protection.area, self._form.place))
        # A report with code or a log often names such things as the product's own subject.
        is_report = self._form.has_paste
        if mention.path:
            return mention.is_asked_for or statement.is_title or not (is_elsewhere or is_report)
        if is_report and not statement.post:
            return False
        is_order = mention.is_asked_for and not statement.says(SHOULD)
        return is_order or (statement.is_title and not (is_elsewhere or self._likely()))

    def _gaps(self) -> Iterator[tuple[str, str]]:
        """Each thing that is missing, as a reason and the question that would supply it."""
        discussion = self.discussion
        labels = [name for name in self._thread.labels if OBJECTION.pattern.search(fold(name))]
        if discussion.doubt or labels:
            quote = _quote(discussion.doubt) if discussion.doubt else inert(labels[0])
            yield self._say("doubt", quote=quote), self._say("ask-go-ahead")
        if discussion.question:
            yield self._say("open"), self._say("ask-open", quote=_quote(discussion.question))
        for mention in {each.area: each for each in self._mentions}.values():
            yield self._about("maybe-protected", mention), self._say("ask-protected")
        if discussion.sprawl or len(self._form.files) > _MOST_FILES:
            yield self._say("sprawl"), self._say("ask-scope")
        yield from self._form_gaps()

    def _form_gaps(self) -> Iterator[tuple[str, str]]:
        form = self._form
        if not form.has_outcome:
            yield self._say("no-outcome"), self._say("ask-outcome")
        elif not form.has_check:
            yield self._say("no-validation"), self._say("ask-validation")
        if self._is_place_protected and not self._mentions:
            yield self._say("protected-place", names=_listed(form.place)), self._say("ask-place")
        if not self._place:
            reason = "no-such-path" if form.missing else "no-place"
            offer = f" {self._say('or')} ".join(f"`{path}`" for path in self._likely())
            question = self._say("ask-candidate" if offer else "ask-place", names=offer)
            yield self._say(reason, names=_listed(form.missing)), question

    def _likely(self) -> list[str]:
        likely = self._places.likely if self._places else []
        paths = [each.path for each in likely if each.chance >= _WORTH_OFFERING]
        return [path for path in paths if not self._protection.area(path)][:2]

    def _about(self, key: str, mention: Mention) -> str:
        area = area_name(self._language, mention.area)
        return self._say(key, area=area, quote=_quote(mention.statement))


def _is_fact(statement: Statement) -> bool:
    is_exact = bool(statement.names) or statement.says(VALUE) or statement.is_request
    return statement.is_prose and is_exact and not statement.is_question


def _quote(statement: Statement) -> str:
    return inert(statement.sentence.text, _LONGEST_QUOTE)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in list(names)[:_MOST_LISTED])
