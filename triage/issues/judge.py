"""The verdict on a thread, which a passer-by cannot talk out of `blocked`."""

from collections.abc import Callable

from msgspec.structs import replace

from icm.settings.triage import TriageSettings
from icm.trackers.human import human_thread
from icm.trackers.thread import Thread
from triage.classify import Verdict
from triage.classify.heuristic import Heuristic
from triage.comments import Voice


def judge(
    thread: Thread,
    settings: TriageSettings,
    verdict_on: Callable[[Thread], Verdict],
    *,
    was_blocked: bool = False,
    may_write: Callable[[str], bool] = lambda login: False,
) -> Verdict:
    """The thread's verdict, or `blocked` if it is blocked without the outsiders' comments.

    Anyone's comment can widen the scope; only the author's or a maintainer's can narrow it.
    """
    verdict = verdict_on(thread)
    outsiders = {c.author for c in human_thread(thread).comments if thread.is_passer_by(c)}
    if verdict.state == "blocked" or not outsiders:
        return verdict
    # The heuristic costs nothing, and spares most threads a second call to the model.
    hint = Heuristic(human_thread(_without(outsiders, thread)), settings)
    if not hint.may_be_protected and not was_blocked:
        return verdict
    # GitHub shows no role for those who keep their membership of the organisation private.
    outsiders = {login for login in outsiders if not may_write(login)}
    if not outsiders or (unaided := verdict_on(_without(outsiders, thread))).state != "blocked":
        return verdict
    explanation = Voice(unaided.language).say("outsider-cannot-narrow")
    return replace(unaided, reasons=(*unaided.reasons, explanation))


def _without(authors: set[str], thread: Thread) -> Thread:
    return replace(thread, comments=tuple(c for c in thread.comments if c.author not in authors))
