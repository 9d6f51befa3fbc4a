"""One repository, as the editor has it."""

from contextlib import suppress
from pathlib import Path

from icm.api import Workspace
from icm.context.names import layer_of
from icm.lint.engine import Engine
from icm.lint.finding import Finding, Related
from icm.lint.incidents.quoting import with_reasons
from icm.lint.registry import load_check
from icm.repository import paths
from icm.repository.extensions import MARKDOWN
from icm.repository.open import commit_tree
from icm.repository.snapshot import Snapshot
from icm.rules.delta import DiffDelta, TextDelta
from icm.rules.judge import forbidden_paths, forbidden_text, judge
from icm.rules.read import heeded_rules, read_rulebook
from icm.rules.rulebook import Governing, Rulebook
from icm.settings import SETTINGS_FILES


class Project:
    """A workspace with the editor's open files, and the findings that were last worked out."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.workspace = Workspace(root, watched=True)
        self.open_files: dict[str, str] = {}
        """The editor's text, by path."""
        self._findings: list[Finding] | None = None
        self._rulebook: Rulebook | None = None
        self._heeded: Rulebook | None = None
        self._committed: Snapshot | None = None

    def set_text(self, path: str, text: str | None) -> None:
        """Record the editor's text of a file, or None when the file is closed."""
        if text is None:
            self.open_files.pop(path, None)
        else:
            self.open_files[path] = text
        if self._may_be_context(path):
            is_saved = text is None or text.removeprefix("\ufeff") == self._on_disk(path)
            self.workspace.set_buffer(path, None if is_saved else text)
            self._findings = self._rulebook = self._heeded = None

    def refresh(self) -> None:
        """Invalidate all that was read, since something changed on disk."""
        self.workspace.refresh()
        self._findings = self._rulebook = self._heeded = self._committed = None
        for path, text in self.open_files.items():
            self.set_text(path, text)

    def text(self, path: str) -> str | None:
        """A file's text, or None if there is no such file."""
        return self.open_files[path] if path in self.open_files else self._on_disk(path)

    def findings(self, path: str) -> list[Finding]:
        if self._findings is None:
            self._findings = self.workspace.lint().findings
        found = [finding for finding in self._findings if finding.path == path]
        return found + self._forbidden(path) if path in self.open_files else found

    def rulebook(self) -> Rulebook:
        if self._rulebook is None:
            self._rulebook = read_rulebook(self.workspace.context())
        return self._rulebook

    def _forbidden(self, path: str) -> list[Finding]:
        """What `forbidden-change` will say of this open file at the commit."""
        context = self.workspace.context()
        snapshot = context.snapshot
        if self._heeded is None:
            self._heeded = heeded_rules(context)
        if path not in snapshot.files and snapshot.is_ignored(path):
            return []
        typed = {path: self.open_files[path].encode(errors="replace")}
        alone = judge(self._heeded, TextDelta({}, typed))
        if not (forbidden_text(alone) or forbidden_paths(alone)):
            return []
        if self._committed is None and snapshot.git:
            self._committed = commit_tree(snapshot.git, snapshot.head)
        # Other files count as they were saved, since a line may have moved here from one of them.
        delta = DiffDelta(snapshot.edited(typed).diff_from([self._committed or snapshot]))
        breaches = judge(self._heeded, delta)

        def finding(rule: Governing, fault: str) -> Finding:
            related = [Related(rule.path, rule.line, "the rule")]
            return Finding(
                path=path, message=f"{fault}: {with_reasons(context, rule)}", related=related
            )

        findings = [
            finding(rule, f"this file {ban.in_words}")
            for rule, ban, barred in forbidden_paths(breaches)
            if barred == path
        ]
        for rule, _, match in forbidden_text(breaches):
            if match.path == path:
                found = finding(rule, "this is forbidden here")
                found.line, found.column, found.reference = match.line, match.column, match.text
                findings.append(found)
        return Engine(context).admit(load_check("forbidden-change"), findings)

    def _may_be_context(self, path: str) -> bool:
        """Whether typing in this file can change a finding. Other files count once saved."""
        is_prose = paths.extension(path) in MARKDOWN
        return is_prose or path in SETTINGS_FILES or layer_of(path) is not None

    def _on_disk(self, path: str) -> str | None:
        with suppress(OSError):
            return Path(self.root, path).read_bytes().decode("utf-8-sig", "replace")
        return None
