"""Frontmatter that an agent will misread."""

import re
from collections.abc import Iterator

from icm.context.document import Frontmatter
from icm.context.model import Context, ContextFile
from icm.context.scopes import SCOPE_KEYS, written_globs
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.rule_files import rule_files
from icm.repository import paths
from icm.repository.globs import MOST_EXPANSIONS, expand_braces

Fault = tuple[str, str, str]
"""The key, what is wrong, and the remedy."""

_MOST_DESCRIPTION = 1024
_MOST_CLAUDE_DESCRIPTION = 1536
_ON_BAD_YAML = {"claude": "the rule loads for every file", "cline": "the rule loads for every file"}


@check("bad-frontmatter", "warning")
def bad_frontmatter(context: Context) -> Iterator[Finding]:
    """The frontmatter of a rule file or skill does not mean to its agent what it seems to say.

    Claude Code and Cline read `paths`, Copilot reads `applyTo` as one string, and Cursor reads
    `globs` line by line. A skill outside `.claude/` needs the `name` and `description` of the Agent
    Skills specification.
    """
    faults = [(f, x) for f, mount in rule_files(context) for x in _rule_faults(f, mount.family)]
    faults += [(file, fault) for file in context.of_kind("skill") for fault in _skill_faults(file)]
    for file, (key, message, advice) in faults:
        line = file.document.frontmatter.lines.get(key, 1) if file.document.frontmatter else 1
        if not file.document.problem:
            identity = f"{file.path} {key}"
            yield Finding(
                path=file.path, line=line, message=message, help=advice, identity=identity
            )


def _rule_faults(file: ContextFile, family: str) -> Iterator[Fault]:
    frontmatter, key = file.document.frontmatter or Frontmatter(), SCOPE_KEYS[family]
    if frontmatter.error and (family in ("claude", "cline", "kiro") or not frontmatter.end_line):
        effect = f", so {_ON_BAD_YAML[family]}" if family in _ON_BAD_YAML else ""
        yield (
            "",
            f"this is not valid YAML ({frontmatter.error}){effect}",
            "quote values that start with `*`",
        )
        return
    shared = {mount.family for mount in file.mounts} - {family}
    for foreign in {"globs", "paths", "applyTo"} - {key, *(SCOPE_KEYS.get(f) for f in shared)}:
        if frontmatter.fields.get(foreign) and key not in frontmatter.fields:
            yield foreign, f"{family} does not read `{foreign}` here", f"name the key `{key}`"
            return
    if family == "copilot" and isinstance(frontmatter.fields.get(key), list):
        yield key, "Copilot discards `applyTo` when it is a list", "write one string, with commas"
    if family == "copilot" and not (frontmatter.text(key) or frontmatter.text("description")):
        yield key, "without `applyTo`, Copilot attaches this file to nothing", 'add `applyTo: "**"`'
    if any(expand_braces(glob) is None for glob in written_globs(family, file.document)):
        yield (
            key,
            f"a glob is too long or has over {MOST_EXPANSIONS:,} expansions",
            "use a wildcard",
        )


def _skill_faults(file: ContextFile) -> Iterator[Fault]:
    frontmatter = file.document.frontmatter or Frontmatter()
    name, description = frontmatter.text("name"), frontmatter.text("description")
    if frontmatter.error:
        yield "", f"this is not valid YAML ({frontmatter.error})", "quote any value with `: ` in it"
    elif "/.claude/" in f"/{file.path}":
        if len(description + frontmatter.text("when_to_use")) > _MOST_CLAUDE_DESCRIPTION:
            limit = f"{_MOST_CLAUDE_DESCRIPTION:,} characters"
            yield "description", f"Claude Code cuts the description at {limit}", "shorten it"
    else:
        folder = paths.name(paths.parent(file.path))
        if not 0 < len(description) <= _MOST_DESCRIPTION:
            limit = f"1 to {_MOST_DESCRIPTION:,} characters"
            yield "description", f"a skill needs a `description` of {limit}", "say when to use it"
        if (
            not re.fullmatch(r"[^\W_]+(?:-[^\W_]+)*", name)
            or name != name.lower()
            or len(name) > 64
        ):
            yield (
                "name",
                "a skill needs a `name` of lower-case words and hyphens",
                f"write `name: {folder.lower()}`",
            )
        elif folder and name != folder:
            yield "name", f"the `name` differs from the folder's, `{folder}`", "make them the same"
