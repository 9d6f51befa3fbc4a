"""Windsurf, from its documentation."""

from collections.abc import Iterator

from icm.agents.profile import Fault, Folder, Frontmatter, Loading, Profile

_TRIGGERS: dict[str, Loading] = {
    "always_on": "always",
    "glob": "by glob",
    "model_decision": "on request",
    "manual": "on request",
}


class Windsurf(Profile):
    """A rule file says by `trigger` when it loads."""

    title = "Windsurf"
    order = 6
    own_files = (".windsurfrules",)
    folders = (
        Folder(".devin/rules/", "rules"),
        Folder(".windsurf/rules/", "rules"),
        Folder(".windsurf/workflows/", "command"),
    )
    scope_key = "globs"
    most_characters = 12_000

    def rule_loading(self, path: str, frontmatter: Frontmatter) -> Loading:
        return _TRIGGERS.get(frontmatter.text("trigger")) or super().rule_loading(path, frontmatter)

    def rule_faults(self, frontmatter: Frontmatter) -> Iterator[Fault]:
        trigger = frontmatter.text("trigger")
        if trigger not in _TRIGGERS:
            meant = "glob" if frontmatter.values("globs") else "always_on"
            message = f"Windsurf needs a `trigger`, one of {', '.join(_TRIGGERS)}"
            yield Fault("trigger", message, f"write `trigger: {meant}`")
        elif trigger == "glob" and not frontmatter.values("globs"):
            yield Fault("trigger", "`trigger: glob` needs `globs`", "say which files it is for")


PROFILE = Windsurf
