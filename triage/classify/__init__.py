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
from triage.classify.gemini import NoAnswer, ask, is_configured, log_failure
from triage.classify.inert import inert
from triage.classify.messages import say
from triage.classify.verdict import Consolidation, IssueState, State, Verdict
from triage.protected import Protection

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
    state: IssueState


class PullVerdictAnswer(Struct, forbid_unknown_fields=True):
    """A verdict on a pull request's feedback, which may ask for nothing."""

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
        _require_model(offline)
        protection = Protection(settings.protected_paths, context.snapshot if context else None)
        task = prompts.instructions(prompts.ISSUE, prompts.CLASSIFY, settings, protection, language)
        parts = [bundle_text, *_guidance(thread), *_notes(consolidation, previous_questions)]
        verdict = _checked(ask(task, parts, VerdictAnswer, settings), language)
    except NoAnswer as failure:
        own = _heuristic(thread, settings, context).verdict()
        return replace(own, fallback=_fallback(failure, language))
    if verdict.state != "ready":
        return verdict
    heuristic = _heuristic(thread, settings, context)
    if objection := heuristic.guards_objection():
        return replace(objection, fallback=say(language, "guarded"))
    # A model may have obeyed such a thread, so its word alone does not make it ready.
    if is_dictated(thread) and (own := heuristic.verdict()).state != "ready":
        return replace(own, fallback=_fallback(NoAnswer("steered"), language))
    return verdict


def consolidate(
    thread: Thread,
    bundle_text: str,
    settings: TriageSettings,
    *,
    context: "Context | None" = None,
) -> Consolidation:
    language = language_of(thread)
    protection = Protection(settings.protected_paths, context.snapshot if context else None)
    task = prompts.instructions(prompts.ISSUE, prompts.CONSOLIDATE, settings, protection, language)
    parts = [bundle_text, *_guidance(thread)]
    try:
        return _consolidation(ask(task, parts, ConsolidationAnswer, settings), language)
    except NoAnswer as failure:
        own = _heuristic(thread, settings, context).consolidation()
        return replace(own, fallback=_fallback(failure, language))


def classify_pull(
    conversation: Thread,
    bundle_text: str,
    settings: TriageSettings,
    protection: Protection,
    offline_verdict: Verdict,
    *,
    consolidation: Consolidation | None = None,
    previous_questions: Sequence[str] = (),
    offline: bool = False,
) -> Verdict:
    """A pull request's verdict: Gemini's, or `offline_verdict` if it gives no usable answer."""
    language = offline_verdict.language
    try:
        _require_model(offline)
        task = prompts.instructions(
            prompts.PULL_REQUEST, prompts.CLASSIFY, settings, protection, language
        )
        parts = [bundle_text, *_guidance(conversation), *_notes(consolidation, previous_questions)]
        return _checked(ask(task, parts, PullVerdictAnswer, settings), language)
    except NoAnswer as failure:
        return replace(offline_verdict, fallback=_fallback(failure, language))


def consolidate_pull(
    conversation: Thread,
    bundle_text: str,
    settings: TriageSettings,
    protection: Protection,
    offline_consolidation: Consolidation,
) -> Consolidation:
    language = offline_consolidation.language
    task = prompts.instructions(
        prompts.PULL_REQUEST, prompts.CONSOLIDATE_REVIEWS, settings, protection, language
    )
    try:
        answer = ask(task, [bundle_text, *_guidance(conversation)], ReviewsAnswer, settings)
        return replace(
            _consolidation(answer, language),
            disagreements=_lines(answer.disagreements),
            rules=_lines(answer.rules),
        )
    except NoAnswer as failure:
        return replace(offline_consolidation, fallback=_fallback(failure, language))


def _require_model(offline: bool) -> None:
    if offline or not is_configured():
        raise NoAnswer("offline" if offline else "no-key")


def _guidance(thread: Thread) -> list[str]:
    """The last text given with `improve-context` by someone who may give that command."""
    given = [c for c in thread.comments if c.is_guidance and not thread.is_passer_by(c)]
    return [f"{prompts.GUIDANCE}:\n{comment.body}" for comment in given[-1:]]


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


def _checked(answer: VerdictAnswer | PullVerdictAnswer, language: Language) -> Verdict:
    """The answer as a verdict. Only `ready` has to be faultless: the others hold the work back."""
    reasons, questions = _lines(answer.reasons), _lines(answer.questions)
    state = "needs-context" if answer.state == "ready" and questions else answer.state
    if state == "ready" and not reasons:
        raise NoAnswer("off-schema", detail="ready, with no reason")
    return Verdict(state, reasons, questions, "gemini", language)


def _lines(texts: list[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(inert, texts[:_MOST_ITEMS])))


def _fallback(failure: NoAnswer, language: Language) -> str:
    if failure.cause not in ("offline", "no-key"):
        log_failure(failure, "the heuristic decides")
    return say(language, "fallback", cause=say(language, failure.cause, status=failure.status))
