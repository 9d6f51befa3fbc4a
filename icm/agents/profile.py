"""What a profile says about an agent. The defaults describe one that only reads AGENTS.md."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, Protocol

from msgspec import Struct

from icm.repository import paths
from icm.repository.globs import cached_glob
from icm.repository.snapshot import Snapshot

SHARED_FILE = "AGENTS.md"

Loading = Literal["always", "by glob", "on request"]


class Frontmatter(Protocol):
    """As much of a file's frontmatter as a profile needs."""

    fields: dict[str, str | list[str]]
    end_line: int
    error: str
    needs_only_quotes: bool

    def text(self, key: str) -> str: ...

    def values(self, key: str) -> list[str]: ...


class Folder(Struct, frozen=True):
    """A folder in which the agent looks for one kind of file, at any depth."""

    start: str
    kind: Literal["rules", "command", "subagent"]
    endings: tuple[str, ...] = (".md",)


class Trigger(Struct, frozen=True):
    """The files that make an agent load a rule file, as that agent reads the globs."""

    globs: tuple[str, ...]
    excepted: tuple[str, ...] = ()
    ignores_case: bool = False

    def matches(self, path: str) -> bool:
        return self._any(self.globs, path) and not self._any(self.excepted, path)

    def files(self, snapshot: Snapshot) -> Iterator[str]:
        return filter(self.matches, snapshot.files)

    def _any(self, globs: tuple[str, ...], path: str) -> bool:
        if self.ignores_case:
            return any(cached_glob(glob.lower()).matches(path.lower()) for glob in globs)
        return any(cached_glob(glob).matches(path) for glob in globs)


class Fault(Struct, frozen=True):
    """A frontmatter key that an agent misreads; "" stands for the whole frontmatter."""

    key: str
    message: str
    remedy: str


class Setting(Struct, frozen=True):
    """A value to add to a list in a JSON or TOML settings file."""

    path: str
    keys: tuple[str, ...]
    value: str


class Profile:
    """One agent, as the settings in one snapshot set it up."""

    title: str
    order = 100
    """The agent's place in lists, and whose files a bundle prefers."""
    signs: tuple[str, ...] = ()
    """Paths that show the agent to be in use, besides its own layers."""
    own_files: tuple[str, ...] = ()
    """The agent's own layers, usual one first. Each applies to the folder that holds it."""
    shared_files: tuple[str, ...] = (SHARED_FILE,)
    """Other agents' files that this one reads, in any folder."""
    shared_root_files: tuple[str, ...] = ()
    folders: tuple[Folder, ...] = ()
    scope_key = ""
    """The frontmatter key with a rule file's globs."""
    flat_skills_folder = ""
    """The folder in which the agent finds skills, if it looks no deeper than one level."""
    hook_settings = ""
    """The JSON file that holds the agent's hooks."""
    empty_hook_settings = "{}"
    hook_events: dict[str, str] = {}
    """The events that `icm hook` answers, each with the tools that it is for."""
    hook_advice = ""
    """What a person must do before the agent runs a new hook."""
    import_hops = 0
    """How many `@path` imports in a row the agent follows."""
    always_imports = True
    """False if only some of the agent's programs follow imports."""
    imports_from_symlink = False
    """Imports start at a symlink's folder, and not at that of the real file."""
    most_characters: int | None = None
    """The most that the agent reads of each of its own files."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    @property
    def is_set_up(self) -> bool:
        return any(self.snapshot.resolve(sign) for sign in self.signs)

    @property
    def most_bytes(self) -> int | None:
        """The most that the agent loads for one folder, all files together."""
        return None

    def opens(self, name: str, folder: str) -> bool:
        """Whether the agent reads a file, such as `.claude/CLAUDE.md`, in a folder."""
        is_known = name in self.own_files or name in self.shared_files
        if not folder:
            is_known = is_known or name in self.shared_root_files
        return is_known and not self.why_skipped(name, folder)

    def why_skipped(self, name: str, folder: str) -> str:
        """Why the agent skips a file that one would expect it to read, or ""."""
        return ""

    def configured_files(self) -> Iterator[tuple[str, str]]:
        """The further files that the agent's settings name, each with its folder."""
        return iter(())

    def setting_to_read(self, name: str) -> Setting | None:
        """The setting that makes the agent read files of that name, where that is the best way."""
        return None

    def rule_loading(self, path: str, frontmatter: Frontmatter) -> Loading:
        return "by glob" if frontmatter.values(self.scope_key) else "always"

    def rule_faults(self, frontmatter: Frontmatter) -> Iterator[Fault]:
        return iter(())

    def meant_glob(self, folder: str, glob: str) -> str:
        """What the writer of a rule file's glob meant, from the repository's root."""
        is_bare = "/" not in glob.rstrip("/")
        glob = glob.removeprefix("./").lstrip("/")
        if glob.endswith("/") or paths.join(folder, glob) in self.snapshot.folders:
            glob = f"{glob.rstrip('/')}/**"
        elif is_bare and not glob.startswith("**"):
            glob = f"**/{glob}"
        return f"{folder}/{glob}".lstrip("/")

    def trigger(self, folder: str, globs: list[str]) -> Trigger:
        wanted, excepted = split_negations(globs)
        return Trigger(
            tuple(self.meant_glob(folder, glob) for glob in wanted),
            tuple(self.meant_glob(folder, glob) for glob in excepted),
        )

    def follows_imports_in(self, path: str) -> bool:
        return self.import_hops > 0

    def imported_name(self, word: str, before: str) -> str:
        """The file that the `@word` after that character imports, or "" if it imports none."""
        return usual_imported_name(word, before)

    def user_hook_settings(self) -> str:
        """The person's own settings, if the agent runs no project's hooks from a subfolder."""
        return ""

    def hook_entry(self, command: str, matcher: str) -> dict[str, object]:
        hooks = [{"type": "command", "command": command}]
        return {"matcher": matcher, "hooks": hooks} if matcher else {"hooks": hooks}

    def has(self, folder: str, *names: str) -> bool:
        return any(self.snapshot.resolve(f"{folder}/{name}".lstrip("/")) for name in names)


def usual_imported_name(word: str, before: str) -> str:
    """The punctuation and emphasis around an import are no part of the name."""
    if before == "(":
        return ""
    return word[1:].replace("\\ ", " ").partition("#")[0].rstrip(".,:;)!?*_")


def split_negations(globs: list[str]) -> tuple[list[str], list[str]]:
    return [g for g in globs if g[0] != "!"], [g[1:] for g in globs if g[0] == "!"]


def invalid_yaml(frontmatter: Frontmatter, effect: str = "") -> Fault:
    message = f"this is not valid YAML ({frontmatter.error})"
    remedy = "quote any value that starts with `*` or holds `: `"
    return Fault("", f"{message}, so {effect}" if effect else message, remedy)
