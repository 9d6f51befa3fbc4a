"""Gemini CLI, started at the root. The tests hold this against the real program."""

import os
import re
from collections.abc import Iterator
from functools import cached_property

from icm.agents.json_settings import strings_at
from icm.agents.profile import SHARED_FILE, Folder, Profile, Setting
from icm.repository import paths

_NAMES_KEY = ("context", "fileName")


class Gemini(Profile):
    """Reads GEMINI.md, and the other names that its settings give."""

    title = "Gemini CLI"
    order = 3
    # The rest of `.gemini/` may belong to the review bot, Gemini Code Assist.
    signs = (".gemini/settings.json", ".gemini/commands", ".gemini/skills", ".gemini/agents")
    own_files = ("GEMINI.md",)
    shared_files = ()
    folders = (Folder(".gemini/agents/", "subagent"),)
    flat_skills_folder = ".gemini/skills/"
    hook_settings = ".gemini/settings.json"
    hook_events = {
        "BeforeAgent": "",
        "BeforeTool": "invoke_agent|replace|run_shell_command|write_file",
        "AfterTool": "invoke_agent|read_file|replace|run_shell_command|write_file",
        "PreCompress": "manual",  # `auto` comes before every request, compressed or not
        "AfterAgent": "",
    }
    import_hops = 5
    imports_from_symlink = True

    def user_hook_settings(self) -> str:
        home = os.environ.get("GEMINI_CLI_HOME") or os.path.expanduser("~")
        return os.path.join(home, self.hook_settings)

    def why_skipped(self, name: str, folder: str) -> str:
        if name == SHARED_FILE and name not in self._further_names:
            return "Gemini CLI reads no AGENTS.md unless it is told to"
        return ""

    def configured_files(self) -> Iterator[tuple[str, str]]:
        for name in self._further_names:
            for path in self.snapshot.named(paths.name(name)):
                if f"/{path}".endswith(f"/{name}"):
                    yield path, path.removesuffix(name).rstrip("/")

    def setting_to_read(self, name: str) -> Setting | None:
        # Beside a GEMINI.md that imports or repeats it, the file would then arrive twice.
        if self.snapshot.named("GEMINI.md"):
            return None
        return Setting(self.hook_settings, _NAMES_KEY, name)

    def imported_name(self, word: str, before: str) -> str:
        is_import = not before.strip() and re.match(r"@[./A-Za-z]", word)
        return word[1:].split()[0] if is_import else ""

    @cached_property
    def _further_names(self) -> list[str]:
        return strings_at(self.snapshot.text(self.hook_settings), *_NAMES_KEY)


PROFILE = Gemini
