"""What the bot says, in the language of the issue or the pull request."""

import shlex
import tomllib
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cache
from importlib.resources import files

from icm.text.language import Language
from icm.trackers.markers import TRIAGE_TAG, Command
from triage.catalogue import Label
from triage.classify.inert import inert
from triage.classify.verdict import Consolidation, Verdict
from triage.machine import CitedCommand, Ending, MisplacedCommand, Refusal, Slip, TaskEnded
from triage.markdown import bullets, code, fenced, paragraphs


class Voice:
    """The bot's phrases in one language. A pull request gets a phrase's `pull-` form, if any."""

    def __init__(self, language: Language, *, is_for_pull_request: bool = False) -> None:
        self._language = language
        self._prefix = "pull-" if is_for_pull_request else ""

    def say(self, key: str, **values: object) -> str:
        phrase = _phrases().get(self._prefix + key) or _phrases()[key]
        commands = {command.name.lower(): command for command in Command}
        return phrase[self._language].format(**commands, **values)

    def describe(self, token: Label | Command) -> str:
        """A label's or a command's meaning, for help replies, GitHub's labels and the manual."""
        return self.say(_key(token))

    def triage(self, label: Label | None, verdict: Verdict | None, notes: Sequence[str]) -> str:
        if label is None or verdict is None:
            return paragraphs(f"{TRIAGE_TAG} {self.say('nothing-open')}", *notes)
        heading = "to-decide" if label is Label.BLOCKED else "questions"
        return paragraphs(
            f"{TRIAGE_TAG} `{label}`",
            f"{self.describe(label)}.",
            self.section("reasons", verdict.reasons),
            self.section(heading, verdict.questions),
            self.say(f"next-{label.state}") if label is not Label.READY else "",
            *notes,
            verdict.fallback,
        )

    def out_of_reach(self, paths: Sequence[str]) -> str:
        return self.say("out-of-reach", files=", ".join(map(code, paths))) if paths else ""

    def consolidation(self, consolidation: Consolidation, number: int) -> str:
        nothing = (self.say("none"),)
        offers = [
            shlex.join(["icm", "rule", "add", rule, "--incident", str(number)])
            for rule in consolidation.rules
        ]
        return paragraphs(
            f"### {self.say('consolidation')}",
            f"**{self.say('summary')}**",
            consolidation.summary,
            self.section("facts", consolidation.facts or nothing),
            self.section("disagreements", consolidation.disagreements),
            self.section("blockers", consolidation.blockers or nothing),
            paragraphs(self.say("rule-offers"), fenced("\n".join(offers), "sh")) if offers else "",
            consolidation.fallback,
        )

    def explanation(self, slip: Slip) -> str:
        if isinstance(slip, MisplacedCommand):
            return self.say("misplaced-command", word=slip.word)
        key = "cited-command" if isinstance(slip, CitedCommand) else "unknown-command"
        listing = (f"`{command}`: {self.describe(command)}." for command in Command)
        return paragraphs(self.say(key, word=inert(slip.word, 80)), bullets(listing))

    def refusal(self, refusal: Refusal, label: Label | None, detail: str) -> str:
        """The reply to a refused command. `detail` names the task or pull request in the way."""
        return paragraphs(f"{self.say('refused')} {self.reason(refusal, label)}", detail)

    def reason(self, refusal: Refusal, label: Label | None = None) -> str:
        state = f"`{label}`" if label else self.say("unlabelled")
        return self.say(_key(refusal), state=state, ready=Label.READY, blocked=Label.BLOCKED)

    def outcome(self, outcome: TaskEnded) -> str:
        return paragraphs(self.say(_key(outcome.ending)), outcome.detail)

    def ending(self, outcome: TaskEnded, task_url: str) -> str:
        if outcome.ending.is_success:
            rest = self.say("left-open") if outcome.leaves_open else ""
            return paragraphs(self.outcome(outcome), rest)
        is_meant = outcome.ending in (Ending.CANCELLED, Ending.WITHDRAWN)
        lead = self.say("stopped" if is_meant else "failed")
        return paragraphs(f"{lead} {self.outcome(outcome)}", task_url)

    def section(self, title: str, items: Iterable[str]) -> str:
        listing = bullets(items)
        return paragraphs(f"**{self.say(title)}**", listing) if listing else ""


def _key(member: Enum) -> str:
    return f"{type(member).__name__}-{member.name}".lower().replace("_", "-")


@cache
def _phrases() -> dict[str, dict[Language, str]]:
    return tomllib.loads((files("triage") / "phrases.toml").read_text(encoding="utf-8"))
