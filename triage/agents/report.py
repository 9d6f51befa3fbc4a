"""What reviewers are told of an agent's commit."""

import posixpath
import shlex
from collections.abc import Iterator

from msgspec import Struct

from icm.rules.rulebook import Governing
from icm.trackers.human import plain_text
from triage.agents.candidate import PatchCommit
from triage.agents.folder import CheckReport, Result, TaskFolder
from triage.agents.limits import lock_files_of
from triage.classify.inert import inert
from triage.markdown import code, fenced, paragraphs, quoted
from triage.run import Run

LONGEST_ACCOUNT = 6000
_LONGEST_OUTPUT = 6000
_MOST_LISTED = 20


class _Outcome(Struct, frozen=True):
    """How one of the team's commands ended."""

    command: tuple[str, ...]
    result: Result
    output: str


class CommitReport:
    """The report on a commit. It is built before the push, so a fault here pushes nothing."""

    def __init__(self, run: Run, candidate: PatchCommit, folder: TaskFolder) -> None:
        self._voice = run.voice
        self._candidate = candidate
        self._is_repaired = folder.account().is_repaired
        self._findings = candidate.findings
        self._rules = candidate.cited_rules()
        self._locks = set(lock_files_of(run.bot.checkout, candidate.paths)) - candidate.paths
        settings, check = candidate.settings, folder.check_report() or CheckReport("")
        self._is_fixed = check.fixed is not None
        outcomes = (
            _Outcome(settings.fix_command, check.fix_result, check.fix_output),
            _Outcome(settings.check_command, check.result, check.output),
        )
        self._outcomes = [each for each in outcomes if each.command]

    @property
    def is_done(self) -> bool:
        return not self._findings and all(each.result == "passed" for each in self._outcomes)

    def text(self, origin: str, account: str) -> str:
        say, section = self._voice.say, self._voice.section
        failed = [each for each in self._outcomes if each.result == "failed"]
        failures = [self._about("failing-command", each.command) for each in failed]
        return paragraphs(
            "" if self.is_done else say("report-unfinished"),
            origin,
            f"**{say('report-account')}**",
            quoted(account, LONGEST_ACCOUNT) or say("report-no-account"),
            section("report-failing", self._shortened([*failures, *map(inert, self._findings)])),
            *(fenced(_without_middle(each.output)) for each in failed),
            section("report-checked", self._checked()),
            section("report-unchecked", self._unchecked()),
            section("report-rules", self._shortened(list(map(_rule, self._rules)))),
        )

    def _checked(self) -> Iterator[str]:
        yield self._voice.say("checked-guard")
        if not self._findings:
            yield self._voice.say("checked-lint")
        if self._is_fixed:
            yield self._about("checked-fixed", self._candidate.settings.fix_command)
        for outcome in self._outcomes:
            if outcome.result == "passed":
                yield self._about("checked-command", outcome.command)
        if self._is_repaired:
            yield self._voice.say("checked-repaired")

    def _unchecked(self) -> Iterator[str]:
        say = self._voice.say
        if not self._candidate.settings.check_command:
            yield say("unchecked-no-command")
        for outcome in self._outcomes:
            edited = self._candidate.paths.intersection(map(posixpath.normpath, outcome.command))
            if outcome.result == "not run":
                yield self._about("unchecked-command", outcome.command)
            elif edited:
                yield say("unchecked-edited-command", files=", ".join(map(code, sorted(edited))))
        if self._locks:
            yield say("unchecked-lock", files=", ".join(map(code, sorted(self._locks))))
        yield say("unchecked-rest")

    def _about(self, key: str, command: tuple[str, ...]) -> str:
        return self._voice.say(key, command=code(shlex.join(command)))

    def _shortened(self, items: list[str]) -> list[str]:
        if len(items) <= _MOST_LISTED:
            return items
        return [
            *items[:_MOST_LISTED],
            self._voice.say("report-more", count=len(items) - _MOST_LISTED),
        ]


def _without_middle(output: str) -> str:
    """The output's start and end, which hold its first failure and its summary."""
    masked, half = plain_text(output), _LONGEST_OUTPUT // 2
    return masked if len(masked) <= _LONGEST_OUTPUT else f"{masked[:half]}\n[…]\n{masked[-half:]}"


def _rule(rule: Governing) -> str:
    """A rule's line. References stay text, or each pull request would link to old incidents."""
    cited = ", ".join(map(code, (rule.incidents + rule.decisions)[:3]))
    return f"{inert(rule.text, 300)} ({cited}; {code(f'{rule.path}:{rule.line}')})"
