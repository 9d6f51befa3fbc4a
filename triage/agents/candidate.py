"""A patch as a commit that is never checked out, and what icm itself finds wrong with it."""

from collections.abc import Iterator
from functools import cached_property

from icm.api import Workspace
from icm.context.compile import compile_context
from icm.context.model import Context
from icm.errors import IcmError
from icm.lint.finding import Finding
from icm.repository.git import Git
from icm.repository.history.changes import changed_files
from icm.repository.open import commit_tree
from icm.rules.read import heeded_rules, read_rulebook
from icm.rules.rulebook import Governing
from triage.agents.folder import MOST_PATCH_BYTES, Brief
from triage.agents.patches import commit_patch
from triage.guard import GuardedChange, Violation, protection_at, settings_at
from triage.markdown import code


class PatchCommit:
    """A patch on top of its task's commit, as the guard and icm's checks see it."""

    def __init__(self, git: Git, brief: Brief, patch: bytes, *, newer: str = "") -> None:
        """`newer` is a commit that may protect more than the base does."""
        self._git = git
        self._brief = brief
        self.settings = settings_at(git, brief.base)
        self.commit = ""
        self.paths: set[str] = set()
        self.objections: list[str] = []
        """The guard's reasons to refuse the patch. Such a patch is not run, repaired or pushed."""
        if len(patch) > MOST_PATCH_BYTES:
            self.objections = [f"it is over {MOST_PATCH_BYTES:,} bytes"]
            return
        try:
            self.commit = commit_patch(git, brief.start, patch)
        except IcmError as error:
            self.objections = [error.message]
            return
        change = GuardedChange(git, brief.start, self.commit)
        violations = set(change.secrets())
        for ref in {brief.base, newer or brief.base}:
            violations.update(change.protected(protection_at(git, ref)))
        violations.update(self._forbidden_paths())
        self.paths = change.paths
        self.objections = [f"{code(each.path)}: {each.reason}" for each in sorted(violations)]

    @cached_property
    def findings(self) -> list[str]:
        """The findings that would fail the pull request's `icm lint --base`."""
        try:
            report = Workspace(self._git.folder).lint(base=self._brief.base, head=self.commit)
        except IcmError as error:
            return [f"icm's checks could not run: {error.message}"]
        return [_line(finding) for finding in report.findings if finding.severity in report.failing]

    def cited_rules(self) -> list[Governing]:
        """The base's cited rules that govern the changed files, the most specific first."""
        rulebook = read_rulebook(self._base)
        cited = [rule for rule in rulebook.governing(self.paths) if rule.cited]
        return sorted(cited, key=lambda rule: not rule.is_specific)

    @cached_property
    def _base(self) -> Context:
        return compile_context(commit_tree(self._git, self._brief.base))

    def _forbidden_paths(self) -> Iterator[Violation]:
        """The written files that the base's rules forbid.

        With a `fix-command`, the `work` job has left out the agent's edits to generated files.
        """
        rulebook = heeded_rules(self._base)
        for change in changed_files(self._git, "diff-tree", self._brief.start, self.commit):
            for rule, ban in rulebook.barring(change.path):
                is_allowed = self.settings.fix_command if ban.only_tools else change.status == "D"
                if not is_allowed:
                    yield Violation(change.path, f"{ban.in_words} ({rule.path}:{rule.line})")


def _line(finding: Finding) -> str:
    remedy = f" ({finding.help})" if finding.help else ""
    return f"`{finding.path}:{finding.line}`: {finding.rule}: {finding.message}{remedy}"
