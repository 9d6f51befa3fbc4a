"""A pull request's verdict: Gemini's, or else that of a reading without a model."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from icm.settings.triage import TriageSettings
from icm.text.language import Language, detect_language, fold, folded_words
from icm.text.sentences import split_sentences
from icm.text.stance import Stance, stances
from icm.text.words.sentences import STOP_WORDS
from icm.trackers.github.job_logs import telling_line
from icm.trackers.human import human_thread
from icm.trackers.review import FailedCheck, Feedback, Review
from icm.trackers.thread import Thread
from triage.classify import Consolidation, State, Verdict, classify_pull, is_small_talk
from triage.classify.blocking import protected_mentions
from triage.classify.inert import inert
from triage.classify.reading import read_thread
from triage.comments import Voice
from triage.markdown import code
from triage.protected import Protection
from triage.pulls.asking import asks_nothing, open_requests
from triage.words import JUDGING_WORDS, STANDING_RULE

# Each gets a reply, and GitHub lets a token post 500 times an hour.
MOST_REQUESTS = 400
_MOST_REASONS = 5
_MOST_FACTS = 30
_LONGEST_QUOTE = 160


def judge_review(
    review: Review,
    settings: TriageSettings,
    protection: Protection,
    bundle_of: Callable[[Thread], str],
    *,
    consolidation: Consolidation | None = None,
    previous_questions: Sequence[str] = (),
    offline: bool = False,
) -> Verdict | None:
    """None if nothing is asked."""
    reading = Reading(review, protection)
    if (verdict := reading.verdict()) is None or reading.is_too_long:
        return verdict
    thread = review.as_thread()
    judged = classify_pull(
        human_thread(thread),
        bundle_of(thread),
        settings,
        protection,
        verdict,
        consolidation=consolidation,
        previous_questions=previous_questions,
        offline=offline,
    )
    if judged.state != "nothing-asked":
        return judged
    return verdict if review.checks else None  # a failed check asks for something by definition


def language_of(review: Review) -> Language:
    """That of the issue, since the title and the description are often short or a program's."""
    subject = next(iter(review.issues), None)
    texts = [subject.text] if subject else [review.conversation.title, review.conversation.body]
    if not subject:
        texts += (each.comments[0].body for each in review.feedback[:_MOST_REASONS])
    return detect_language("\n\n".join(texts))


class Reading:
    """One reading of the open feedback and the failed checks."""

    def __init__(self, review: Review, protection: Protection) -> None:
        self._protection = protection
        self._language = language_of(review)
        self._say = Voice(self._language, is_for_pull_request=True).say
        self._checks = review.checks
        self._count = len(review.requests)
        self.is_too_long = self._count > MOST_REQUESTS
        self._review = review
        self._requests = open_requests(review)[:MOST_REQUESTS]

    def verdict(self) -> Verdict | None:
        """None if nothing is asked."""
        if self.is_too_long:
            reason = self._say("review-too-long", count=self._count, most=MOST_REQUESTS)
            return self._verdict("needs-context", [reason], [self._say("ask-fewer")])
        if not self._requests and not self._checks:
            return None
        if protected := list(filter(self.protected_paths, self._requests)):
            reasons = [
                self._say("review-protected", request=self._told(each)) for each in protected
            ]
            return self._verdict("blocked", reasons, [])
        if gaps := list(self._gaps()):
            return self._verdict("needs-context", *map(list, zip(*gaps, strict=True)))
        return self._verdict("ready", [self._summary, *self._facts], [])

    def consolidation(self) -> Consolidation:
        verdict, facts = self.verdict(), self._facts
        if len(facts) > _MOST_FACTS:
            facts = [*facts[:_MOST_FACTS], self._say("review-more", count=len(facts) - _MOST_FACTS)]
        return Consolidation(
            self._summary,
            tuple(facts),
            verdict.questions if verdict else (),
            language=self._language,
            rules=tuple(dict.fromkeys(self._conventions()))[:_MOST_REASONS],
        )

    def _verdict(self, state: State, reasons: list[str], questions: list[str]) -> Verdict:
        asked = tuple(dict.fromkeys(questions))[:_MOST_REASONS]
        return Verdict(state, tuple(reasons[:_MOST_REASONS]), asked, language=self._language)

    @property
    def _summary(self) -> str:
        return self._say("review-summary", requests=len(self._requests), checks=len(self._checks))

    @cached_property
    def _facts(self) -> list[str]:
        return [*map(self._failure, self._checks), *map(self._told, self._requests)]

    def _gaps(self) -> Iterator[tuple[str, str]]:
        """Each reason to ask, with its question."""
        if not any(comment.answers for each in self._requests for comment in each.comments):
            for each in filter(_is_unclear, self._requests):
                question = self._say("ask-unclear", place=self._place(each.place))
                yield self._say("review-unclear", request=self._told(each)), question
        if not self._requests and not any(check.log for check in self._checks):
            for check in self._checks:
                yield self._failure(check), self._say("ask-silent-check", name=code(check.name))

    def protected_paths(self, feedback: Feedback) -> list[str]:
        """The protected paths that a request is on, or asks to change."""
        if feedback.path and self._protection.reason(feedback.path):
            return [feedback.path]
        statements = read_thread(Thread(title="", comments=feedback.comments))
        mentions = protected_mentions(statements, self._protection)
        return [each.path for each in mentions if each.path and each.stance.is_in_scope]

    def _conventions(self) -> Iterator[str]:
        """A correction that is put as a standing rule says more than this one change could show."""
        for comment in (comment for each in self._requests for comment in each.comments):
            for sentence in split_sentences(comment.body):
                if STANDING_RULE.pattern.search(fold(sentence)) and not sentence.endswith("?"):
                    yield inert(sentence, 300)

    def _told(self, feedback: Feedback) -> str:
        comment = next(c for c in self._review.unanswered(feedback) if not asks_nothing(c.body))
        quote = inert(comment.body, _LONGEST_QUOTE)
        return f"{code(comment.author)}, {self._place(feedback.place)}: “{quote}”"

    def _failure(self, check: FailedCheck) -> str:
        if not (line := telling_line(check.log)):
            return self._say("review-silent-check", name=code(check.name))
        return self._say("review-check", name=code(check.name), line=code(line[:200]))

    def _place(self, place: str) -> str:
        return code(place) if place else self._say("review-conversation")


def _is_unclear(feedback: Feedback) -> bool:
    sentences = (each for comment in feedback.comments for each in split_sentences(comment.body))
    return not any(map(_gives_direction, sentences))


def _gives_direction(sentence: str) -> bool:
    """It names code, asks for a change or states a fact, and does not only judge or wonder."""
    if "`" in sentence:
        return True
    telling = {word for word in folded_words(sentence) if len(word) > 1} - STOP_WORDS.set
    if is_small_talk(sentence) or telling <= JUDGING_WORDS.set:
        return False
    return not sentence.endswith("?") or any(s is Stance.REQUESTED for _, s in stances(sentence))
