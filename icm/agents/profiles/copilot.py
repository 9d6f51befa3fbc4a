"""GitHub Copilot, as its CLI, its cloud agent and VS Code have it in common."""

from collections.abc import Iterator

from icm.agents.profile import Fault, Folder, Frontmatter, Loading, Profile, Trigger


class Copilot(Profile):
    """Attaches a rule file by `applyTo`, which is one string."""

    title = "Copilot"
    order = 4
    own_files = (".github/copilot-instructions.md",)
    shared_root_files = ("CLAUDE.md",)
    folders = (
        Folder(".github/instructions/", "rules", (".instructions.md",)),
        Folder(".github/prompts/", "command", (".prompt.md",)),
        Folder(".github/agents/", "subagent"),
    )
    scope_key = "applyTo"
    hook_settings = ".github/hooks/icm.json"
    empty_hook_settings = '{\n  "version": 1\n}'
    # Spelled as in Claude Code, the events reach the CLI, the cloud agent and VS Code alike.
    hook_events = {
        "UserPromptSubmit": "",
        "PreToolUse": "Bash|Edit|Write",
        "PostToolUse": "Bash|Edit|Read|Write",
        "PreCompact": "",
        "Stop": "",
    }
    hook_advice = (
        "Copilot's cloud agent runs the hook once .github/workflows/copilot-setup-steps.yml "
        "installs icm."
    )
    import_hops = 5
    always_imports = False

    def hook_entry(self, command: str, matcher: str) -> dict[str, object]:
        hook: dict[str, object] = {"type": "command", "command": command}
        return {"matcher": matcher, **hook} if matcher else hook

    def rule_loading(self, path: str, frontmatter: Frontmatter) -> Loading:
        return "by glob" if frontmatter.values("applyTo") else "on request"

    def rule_faults(self, frontmatter: Frontmatter) -> Iterator[Fault]:
        if isinstance(frontmatter.fields.get("applyTo"), list):
            message = "Copilot discards `applyTo` when it is a list"
            yield Fault("applyTo", message, "write one string, with commas")
        elif not (frontmatter.text("applyTo") or frontmatter.text("description")):
            message = "without `applyTo`, Copilot attaches this file to nothing"
            yield Fault("applyTo", message, 'add `applyTo: "**"`')

    def trigger(self, folder: str, globs: list[str]) -> Trigger:
        """VS Code lets every glob start at any depth."""
        meant = super().trigger(folder, globs)
        return Trigger(tuple(f"**/{glob}" for glob in meant.globs), meant.excepted)

    def follows_imports_in(self, path: str) -> bool:
        return not path.endswith(".instructions.md")


PROFILE = Copilot
