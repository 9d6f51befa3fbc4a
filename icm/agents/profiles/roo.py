"""Roo Code, from its documentation."""

from collections.abc import Iterator

from icm.agents.profile import SHARED_FILE, Folder, Frontmatter, Loading, Profile


class Roo(Profile):
    """Loads all of `.roo/rules/`, and the rules of one mode when that mode is chosen."""

    title = "Roo Code"
    signs = (".roo", ".roomodes")
    own_files = (".roorules",)
    shared_files = ()
    shared_root_files = (SHARED_FILE,)
    folders = (
        Folder(".roo/rules/", "rules", (".md", ".txt")),
        Folder(".roo/rules-", "rules", (".md", ".txt")),
        Folder(".roo/commands/", "command"),
    )

    def why_skipped(self, name: str, folder: str) -> str:
        if name == ".roorules" and self.has(folder, ".roo/rules"):
            return "Roo Code reads `.roo/rules/` instead of this file"
        return ""

    def configured_files(self) -> Iterator[tuple[str, str]]:
        if self.is_set_up and not self.has("", SHARED_FILE):
            yield "AGENT.md", ""

    def rule_loading(self, path: str, frontmatter: Frontmatter) -> Loading:
        return "on request" if ".roo/rules-" in path else "always"


PROFILE = Roo
