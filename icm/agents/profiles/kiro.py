"""Kiro, from its documentation."""

from collections.abc import Iterator

from icm.agents.profile import Fault, Folder, Frontmatter, Loading, Profile, invalid_yaml

_REQUIRED = {
    "always": (),
    "fileMatch": ("fileMatchPattern",),
    "manual": (),
    "auto": ("name", "description"),
}


class Kiro(Profile):
    """A steering file says by `inclusion` when it loads."""

    title = "Kiro"
    folders = (Folder(".kiro/steering/", "rules"),)
    scope_key = "fileMatchPattern"

    def rule_loading(self, path: str, frontmatter: Frontmatter) -> Loading:
        inclusion = frontmatter.text("inclusion")
        if inclusion in ("manual", "auto"):
            return "on request"
        return "always" if inclusion == "always" else super().rule_loading(path, frontmatter)

    def rule_faults(self, frontmatter: Frontmatter) -> Iterator[Fault]:
        inclusion = frontmatter.text("inclusion") or "always"
        if frontmatter.error:
            yield invalid_yaml(frontmatter)
        elif inclusion not in _REQUIRED:
            message = f"Kiro has no `inclusion: {inclusion}`"
            yield Fault("inclusion", message, f"use one of: {', '.join(_REQUIRED)}")
        elif missing := [f"`{key}`" for key in _REQUIRED[inclusion] if not frontmatter.text(key)]:
            message = f"`inclusion: {inclusion}` needs {' and '.join(missing)}"
            yield Fault("inclusion", message, "add that, or write `inclusion: always`")


PROFILE = Kiro
