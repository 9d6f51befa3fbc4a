"""Cursor, from its documentation."""

from collections.abc import Iterator

from icm.agents.profile import Fault, Folder, Frontmatter, Loading, Profile


class Cursor(Profile):
    """Reads its frontmatter line by line, so that need not be valid YAML."""

    title = "Cursor"
    order = 5
    signs = (".cursor",)
    own_files = (".cursorrules",)
    shared_root_files = ("CLAUDE.md",)
    folders = (
        Folder(".cursor/rules/", "rules", (".mdc", "/RULE.md")),
        Folder(".cursor/commands/", "command"),
        Folder(".cursor/agents/", "subagent"),
    )
    scope_key = "globs"
    hook_settings = ".cursor/hooks.json"
    empty_hook_settings = '{\n  "version": 1\n}'
    hook_events = {
        "beforeSubmitPrompt": "",
        "preToolUse": "Shell|Write",
        "postToolUse": "Read|Shell|Write",
        "preCompact": "",
        "stop": "",
    }

    def hook_entry(self, command: str, matcher: str) -> dict[str, object]:
        return {"command": command, "matcher": matcher} if matcher else {"command": command}

    def rule_loading(self, path: str, frontmatter: Frontmatter) -> Loading:
        if frontmatter.text("alwaysApply").lower() == "true":
            return "always"
        return "by glob" if frontmatter.values("globs") else "on request"

    def rule_faults(self, frontmatter: Frontmatter) -> Iterator[Fault]:
        if frontmatter.fields.keys().isdisjoint(("alwaysApply", "globs", "description")):
            yield Fault(
                "",
                "without `alwaysApply`, `globs` or `description`, Cursor never applies this rule "
                "by itself",
                "add `alwaysApply: true`, or `alwaysApply: false` for a rule that people mention",
            )


PROFILE = Cursor
