"""OpenCode, from its documentation."""

from collections.abc import Iterator

from icm.agents.json_settings import strings_at
from icm.agents.profile import SHARED_FILE, Folder, Profile
from icm.repository import paths
from icm.repository.globs import matches

_SETTINGS = (
    "opencode.json",
    "opencode.jsonc",
    ".opencode/opencode.json",
    ".opencode/opencode.jsonc",
)


class OpenCode(Profile):
    """Reads CLAUDE.md where there is no AGENTS.md, and the `instructions` in its settings."""

    title = "OpenCode"
    signs = (".opencode", *_SETTINGS)
    shared_files = (SHARED_FILE, "CLAUDE.md")
    folders = (
        Folder(".opencode/command/", "command"),
        Folder(".opencode/commands/", "command"),
        Folder(".opencode/agent/", "subagent"),
        Folder(".opencode/agents/", "subagent"),
    )

    def why_skipped(self, name: str, folder: str) -> str:
        if name == "CLAUDE.md" and self.has(folder, SHARED_FILE):
            return "OpenCode reads AGENTS.md instead of this file"
        return ""

    def configured_files(self) -> Iterator[tuple[str, str]]:
        for settings in _SETTINGS:
            for written in strings_at(self.snapshot.text(settings), "instructions"):
                if pattern := paths.join("", written):
                    yield from ((path, "") for path in self.snapshot.matching(matches, pattern))


PROFILE = OpenCode
