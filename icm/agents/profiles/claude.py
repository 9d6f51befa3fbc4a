"""Claude Code, started at the root. The tests hold this against the real program."""

import os
from collections.abc import Iterator
from functools import cached_property

from icm.agents.json_settings import strings_at
from icm.agents.profile import (
    Fault,
    Folder,
    Frontmatter,
    Loading,
    Profile,
    Trigger,
    invalid_yaml,
    split_negations,
)

_MEMORY_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")


class Claude(Profile):
    """Reads AGENTS.md only where there is no CLAUDE.md, and its globs as git reads .gitignore."""

    title = "Claude Code"
    order = 1
    signs = (".claude",)
    own_files = (*_MEMORY_FILES, ".claude/AGENTS.md")
    folders = (
        Folder(".claude/rules/", "rules"),
        Folder(".claude/commands/", "command"),
        Folder(".claude/agents/", "subagent"),
    )
    scope_key = "paths"
    flat_skills_folder = ".claude/skills/"
    hook_settings = ".claude/settings.json"
    hook_events = {
        "UserPromptSubmit": "",
        "PreToolUse": "Bash|Edit|MultiEdit|NotebookEdit|PowerShell|Write",
        "PostToolUse": "Bash|Edit|MultiEdit|NotebookEdit|PowerShell|Read|Write",
        "PreCompact": "",
        "Stop": "",
    }
    import_hops = 4

    def user_hook_settings(self) -> str:
        folder = os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude")
        return os.path.join(folder, "settings.json")

    def opens(self, name: str, folder: str) -> bool:
        return super().opens(name, folder) and not self._excluded.matches(f"{folder}/{name}")

    def why_skipped(self, name: str, folder: str) -> str:
        if name.endswith("AGENTS.md"):
            if self.has(folder, *_MEMORY_FILES):
                return "Claude Code skips an AGENTS.md that has a CLAUDE.md beside it"
            if self.has("", *_MEMORY_FILES):
                return "Claude Code skips every AGENTS.md once the root has a CLAUDE.md"
        return ""

    def rule_loading(self, path: str, frontmatter: Frontmatter) -> Loading:
        if self._excluded.matches(path):
            return "on request"
        return "always" if _is_unreadable(frontmatter) else super().rule_loading(path, frontmatter)

    def rule_faults(self, frontmatter: Frontmatter) -> Iterator[Fault]:
        if _is_unreadable(frontmatter):
            yield invalid_yaml(frontmatter, "the rule loads for every file")
        elif dotted := [glob for glob in frontmatter.values("paths") if glob.startswith("./")]:
            message = f"Claude Code matches no file with `{dotted[0]}`"
            yield Fault("paths", message, f"write `{dotted[0][2:]}`")

    def trigger(self, folder: str, globs: list[str]) -> Trigger:
        wanted, excepted = split_negations(globs)
        # As in .gitignore, nothing can be taken back out of a folder that matched.
        if any(glob.endswith(("/", "/**")) for glob in wanted):
            excepted = []
        return Trigger(
            tuple(_as_ignore_pattern(folder, glob) for glob in wanted),
            tuple(_as_ignore_pattern(folder, glob) for glob in excepted),
            ignores_case=True,
        )

    @cached_property
    def _excluded(self) -> Trigger:
        """The `claudeMdExcludes` that start with `**/`. The others fit one machine only."""
        patterns = strings_at(self.snapshot.text(self.hook_settings), "claudeMdExcludes")
        return Trigger(tuple(pattern for pattern in patterns if pattern.startswith("**/")))


def _is_unreadable(frontmatter: Frontmatter) -> bool:
    """Claude Code quotes the values that need it, and tries again."""
    return bool(frontmatter.error) and not frontmatter.needs_only_quotes


def _as_ignore_pattern(folder: str, glob: str) -> str:
    glob = glob.removesuffix("/**").rstrip("/")
    anchored = glob.lstrip("/") if "/" in glob else f"**/{glob}"
    return f"{folder}/{anchored}/**".lstrip("/")


PROFILE = Claude
