"""What reviewers are told of an agent's commit."""

import posixpath
import re
import shlex
from collections.abc import Iterator

from icm.rules.rulebook import Governing
from icm.trackers.github.checks import last_lines
from triage.agents.candidate import PatchCommit
from triage.agents.folder import TaskFolder
from triage.agents.limits import lock_files_of
from triage.classify.inert import inert
from triage.markdown import code, fenced, paragraphs, quoted
from triage.run import Run
from triage.state import Task

LONGEST_ACCOUNT = 6000
_LONGEST_ANSWER = 1500
_LONGEST_OUTPUT = 6000
_MOST_LISTED = 20
_ANSWER = re.compile(
    r"^[-*\s`]{0,6}T(\d{1,4})\b[*`]*(?: \(.{1,200}?\))?[*` ]*[:.–—-][* ]*(.*)", re.M
)


class CommitReport:
    """The report on a commit. It is built before the push, so a fault here pushes nothing."""

    def __init__(self, run: Run, candidate: PatchCommit, folder: TaskFolder) -> None:
        self._voice = run.voice
        self._candidate = candidate
        self._account = folder.account()
        self._findings = candidate.findings
        self._rules = candidate.cited_rules()
        self._command = candidate.settings.check_command
        self._locks = set(lock_files_of(run.bot.checkout, candidate.paths)) - candidate.paths
        check = folder.check_report() if self._command else None
        self._result = check.result if check else "not run"
        self._output = last_lines(check.output)[-_LONGEST_OUTPUT:] if check else ""

    @property
    def is_done(self) -> bool:
        return not self._findings and (self._result == "passed" or not self._command)

    def text(self, task: Task, approver: str) -> str:
        say, section = self._voice.say, self._voice.section
        account = _ANSWER.sub("", self._account.text) if task.threads else self._account.text
        origin = {"approver": code(approver), "url": task.url, "commit": self._candidate.commit}
        return paragraphs(
            "" if self.is_done else say("report-unfinished"),
            say("report-origin", **origin),
            f"**{say('report-account')}**",
            quoted(account, LONGEST_ACCOUNT) or say("report-no-account"),
            section("report-failing", self._shortened(list(self._failing()))),
            fenced(self._output) if self._result == "failed" else "",
            section("report-checked", self._checked()),
            section("report-unchecked", self._unchecked()),
            section("report-rules", self._shortened(list(map(_rule, self._rules)))),
        )

    def answers(self, task: Task) -> list[str]:
        """A reply for each of the task's review threads."""
        given = {int(number): text for number, text in _ANSWER.findall(self._account.text)}
        commit = self._candidate.commit
        return [
            paragraphs(self._voice.say("answer", commit=commit), quoted(text, _LONGEST_ANSWER))
            if (text := given.get(number))
            else self._voice.say("no-answer", commit=commit)
            for number in range(1, len(task.threads) + 1)
        ]

    def _failing(self) -> Iterator[str]:
        if self._result == "failed":
            yield self._about_command("failing-command")
        yield from map(inert, self._findings)

    def _checked(self) -> Iterator[str]:
        yield self._voice.say("checked-guard")
        if not self._findings:
            yield self._voice.say("checked-lint")
        if self._result == "passed":
            yield self._about_command("checked-command")
        if self._account.is_repaired:
            yield self._voice.say("checked-repaired")

    def _unchecked(self) -> Iterator[str]:
        say = self._voice.say
        if self._result == "not run":
            yield self._about_command(
                "unchecked-command" if self._command else "unchecked-no-command"
            )
        elif edited := self._candidate.paths.intersection(map(posixpath.normpath, self._command)):
            yield say("unchecked-edited-command", files=", ".join(map(code, sorted(edited))))
        if self._locks:
            yield say("unchecked-lock", files=", ".join(map(code, sorted(self._locks))))
        yield say("unchecked-rest")

    def _about_command(self, key: str) -> str:
        return self._voice.say(key, command=code(shlex.join(self._command)))

    def _shortened(self, items: list[str]) -> list[str]:
        if len(items) <= _MOST_LISTED:
            return items
        return [
            *items[:_MOST_LISTED],
            self._voice.say("report-more", count=len(items) - _MOST_LISTED),
        ]


def _rule(rule: Governing) -> str:
    """A rule's line. References stay text, or each pull request would link to old incidents."""
    cited = ", ".join(map(code, (rule.incidents + rule.decisions)[:3]))
    return f"{inert(rule.text, 300)} ({cited}; {code(f'{rule.path}:{rule.line}')})"
