"""Judges a thread with Gemini, and with the heuristic whenever Gemini gives no usable answer.

An issue is given as its human-only thread and the text of its triage bundle.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from icm.settings.triage import TriageSettings
from icm.text.language import Language
from icm.trackers.thread import Thread
from triage.classify import prompts
from triage.classify.conversation import is_dictated, is_small_talk, language_of
from triage.classify.gemini import NoAnswer, ask, log_failure
from triage.classify.inert import inert
from triage.classify.messages import say
from triage.classify.verdict import Consolidation, State, Verdict

if TYPE_CHECKING:
    from icm.context.model import Context
    from triage.classify.heuristic import Heuristic

__all__ = [
    "Consolidation",
    "State",
    "Verdict",
    "classify",
    "classify_pull",
    "consolidate",
    "consolidate_pull",
    "is_small_talk",
]

_MOST_ITEMS = 12
_LONGEST_SUMMARY = 1500


class VerdictAnswer(Struct, forbid_unknown_fields=True):
    """A verdict, with its reasons first."""

    reasons: list[str]
    questions: list[str]
    state: State


class ConsolidationAnswer(Struct, forbid_unknown_fields=True):
    """A consolidation of an issue's thread."""

    summary: str
    facts: list[str]
    blockers: list[str]


class ReviewsAnswer(ConsolidationAnswer, forbid_unknown_fields=True):
    """A consolidation of a pull request's feedback."""

    disagreements: list[str]
    rules: list[str]


def classify(
    thread: Thread,
    bundle_text: str,
    settings: TriageSettings,
    *,
    context: "Context | None" = None,
    consolidation: Consolidation | None = None,
    previous_questions: Sequence[str] = (),
    offline: bool = False,
) -> Verdict:
    """An issue's verdict. Without `context`, the heuristic cannot check the paths it names."""
    language = language_of(thread)
    try:
        if offline:
            raise NoAnswer("offline")
        task = prompts.instructions(prompts.ISSUE, prompts.CLASSIFY, settings, language)
        parts = [bundle_text, *_notes(consolidation, previous_questions)]
        verdict = _checked(ask(task, parts, VerdictAnswer, settings), language)
    except NoAnswer as failure:
        own = _heuristic(thread, settings, context).verdict()
        return replace(own, fallback=_fallback(failure, language))
    # A model may have obeyed such a thread, so its word alone does not make it ready.
    if verdict.state == "ready" and is_dictated(thread):
        own = _heuristic(thread, settings, context).verdict()
        if own.state != "ready":
            return replace(own, fallback=_fallback(NoAnswer("steered"), language))
    return verdict


def consolidate(
    thread: Thread,
    bundle_text: str,
    settings: TriageSettings,
    *,
    context: "Context | None" = None,
    offline: bool = False,
) -> Consolidation:
    language = language_of(thread)
    try:
        if offline:
            raise NoAnswer("offline")
        task = prompts.instructions(prompts.ISSUE, prompts.CONSOLIDATE, settings, language)
        return _consolidation(ask(task, [bundle_text], ConsolidationAnswer, settings), language)
    except NoAnswer as failure:
        own = _heuristic(thread, settings, context).consolidation()
        return replace(own, fallback=_fallback(failure, language))


def classify_pull(
    bundle_text: str,
    settings: TriageSettings,
    offline_verdict: Verdict,
    *,
    consolidation: Consolidation | None = None,
    previous_questions: Sequence[str] = (),
    offline: bool = False,
) -> Verdict:
    """A pull request's verdict: Gemini's, or `offline_verdict` if it gives no usable answer."""
    language = offline_verdict.language
    try:
        if offline:
            raise NoAnswer("offline")
        task = prompts.instructions(prompts.PULL_REQUEST, prompts.CLASSIFY, settings, language)
        parts = [bundle_text, *_notes(consolidation, previous_questions)]
        return _checked(ask(task, parts, VerdictAnswer, settings), language)
    except NoAnswer as failure:
        return replace(offline_verdict, fallback=_fallback(failure, language))


def consolidate_pull(
    bundle_text: str, settings: TriageSettings, offline_consolidation: Consolidation
) -> Consolidation:
    language = offline_consolidation.language
    task = prompts.instructions(
        prompts.PULL_REQUEST, prompts.CONSOLIDATE_REVIEWS, settings, language
    )
    try:
        answer = ask(task, [bundle_text], ReviewsAnswer, settings)
        return replace(
            _consolidation(answer, language),
            disagreements=_lines(answer.disagreements),
            rules=_lines(answer.rules),
        )
    except NoAnswer as failure:
        return replace(offline_consolidation, fallback=_fallback(failure, language))


def _heuristic(thread: Thread, settings: TriageSettings, context: "Context | None") -> "Heuristic":
    from triage.classify.heuristic import Heuristic

    return Heuristic(thread, settings, context)


def _consolidation(answer: ConsolidationAnswer, language: Language) -> Consolidation:
    if not (summary := inert(answer.summary, _LONGEST_SUMMARY)):
        raise NoAnswer("off-schema", detail="an empty summary")
    return Consolidation(summary, _lines(answer.facts), _lines(answer.blockers), "gemini", language)


def _notes(consolidation: Consolidation | None, previous_questions: Sequence[str]) -> list[str]:
    notes = {"Questions asked in the last round": previous_questions}
    if consolidation:
        notes["Consolidated summary"] = [consolidation.summary]
        notes["Facts from the comments"] = consolidation.facts
        notes["Open blockers"] = consolidation.blockers
        notes["Disagreements"] = consolidation.disagreements
    return ["\n- ".join([f"{title}:", *lines]) for title, lines in notes.items() if lines]


def _checked(answer: VerdictAnswer, language: Language) -> Verdict:
    """The answer as a verdict, unless it has no reason or its questions contradict its state."""
    reasons, questions = _lines(answer.reasons), _lines(answer.questions)
    if not reasons or answer.state == ("ready" if questions else "needs-context"):
        raise NoAnswer("off-schema", detail="no reason, or questions at odds with the state")
    return Verdict(answer.state, reasons, questions, "gemini", language)


def _lines(texts: list[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(inert, texts[:_MOST_ITEMS])))


def _fallback(failure: NoAnswer, language: Language) -> str:
    if failure.cause not in ("offline", "no-key"):
        log_failure(failure, "the heuristic decides")
    return say(language, "fallback", cause=say(language, failure.cause, status=failure.status))
