"""Codex, started in the folder where it works. The tests hold this against the real program."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from icm.agents.profile import SHARED_FILE, Profile, Setting
from icm.repository import paths

_OVERRIDE = "AGENTS.override.md"
_CONFIG = ".codex/config.toml"
_FALLBACKS_KEY = "project_doc_fallback_filenames"


class Codex(Profile):
    """Reads one file in each folder from the root down, and leaves imports as they are written."""

    title = "Codex"
    order = 2
    signs = (".codex",)
    own_files = (SHARED_FILE, _OVERRIDE)
    hook_settings = ".codex/hooks.json"
    hook_events = {
        "UserPromptSubmit": "",
        "PreToolUse": "Bash|Edit|Write",
        "PostToolUse": "Bash|Edit|Write",
        "PreCompact": "",
        "Stop": "",
    }
    hook_advice = "Codex runs new hooks only after each person has trusted them, with `/hooks`."

    @property
    def most_bytes(self) -> int:
        limit = self._config.get("project_doc_max_bytes")
        return limit if isinstance(limit, int) else 32_768

    def why_skipped(self, name: str, folder: str) -> str:
        if name == SHARED_FILE and self.has(folder, _OVERRIDE):
            return f"Codex reads `{_OVERRIDE}` instead of this file"
        return ""

    def configured_files(self) -> Iterator[tuple[str, str]]:
        fallbacks = self._config.get(_FALLBACKS_KEY)
        names = list(map(str, fallbacks)) if isinstance(fallbacks, list) else []
        for position, name in enumerate(names):
            for path in self.snapshot.named(name):
                if not self.has(paths.parent(path), *self.own_files, *names[:position]):
                    yield path, paths.parent(path)

    def setting_to_read(self, name: str) -> Setting | None:
        is_possible = name not in self.own_files and "/" not in name
        return Setting(_CONFIG, (_FALLBACKS_KEY,), name) if is_possible else None

    @cached_property
    def _config(self) -> dict[str, Any]:
        """The project's config.toml, which Codex reads once its user has trusted the project."""
        text = self.snapshot.text(_CONFIG)
        if "project_doc" not in text:
            return {}
        import tomllib

        try:
            return tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError):
            return {}


PROFILE = Codex
