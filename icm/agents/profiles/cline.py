"""Cline, from its documentation."""

from collections.abc import Iterator

from icm.agents.profile import Fault, Folder, Frontmatter, Loading, Profile, invalid_yaml


class Cline(Profile):
    """`paths: []` turns a rule file off, and broken YAML turns it on."""

    title = "Cline"
    own_files = (".clinerules",)
    folders = (
        Folder(".clinerules/workflows/", "command"),
        Folder(".clinerules/", "rules", (".md", ".txt")),
    )
    scope_key = "paths"

    def rule_loading(self, path: str, frontmatter: Frontmatter) -> Loading:
        if frontmatter.error:
            return "always"
        if frontmatter.fields.get("paths") == []:
            return "on request"
        return super().rule_loading(path, frontmatter)

    def rule_faults(self, frontmatter: Frontmatter) -> Iterator[Fault]:
        if frontmatter.error:
            yield invalid_yaml(frontmatter, "the rule loads for every file")

    def meant_glob(self, folder: str, glob: str) -> str:
        """`*.py` matches at the root only."""
        return super().meant_glob(folder, f"/{glob.removeprefix('./')}")


PROFILE = Cline
