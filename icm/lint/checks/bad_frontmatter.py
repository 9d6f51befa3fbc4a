"""Frontmatter that an agent will misread."""

import re
from collections.abc import Iterator

from icm.agents.profile import Fault, invalid_yaml
from icm.context.document import Frontmatter
from icm.context.model import Context, ContextFile
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.loading.rule_files import rule_files
from icm.repository import paths
from icm.repository.globs import MOST_EXPANSIONS, expand_braces

_MOST_NAME = 64
_MOST_DESCRIPTION = 1024
_MOST_CLAUDE_DESCRIPTION = 1536


@check("bad-frontmatter", "warning")
def bad_frontmatter(context: Context) -> Iterator[Finding]:
    """The frontmatter of a rule file, skill or subagent does not mean what it seems to say.

    Claude Code and Cline read `paths`, Copilot reads `applyTo` as one string, Cursor reads `globs`
    line by line, Windsurf needs a `trigger`, and Kiro's `inclusion: auto` needs a `name` and a
    `description`. A skill outside `.claude/` needs the `name` and `description` of the Agent Skills
    specification.

    A rule file that is misread, and a skill that an agent would reject, get a warning. A rule file
    that lacks a key may be meant for use on request, and Claude Code mends loose YAML, so those
    get a hint.
    """
    for file, mount in rule_files(context):
        frontmatter = file.document.frontmatter or Frontmatter()
        for fault in _rule_faults(context, file, mount.family):
            is_misread = fault.key in frontmatter.fields or bool(frontmatter.error)
            yield from _finding(file, fault, is_proved=is_misread)
    for file in context.of_kind("skill"):
        for fault in _skill_faults(file) if file.is_live else ():
            yield from _finding(file, fault, is_proved=_is_rejected(file, fault))
    for file in context.of_kind("subagent"):
        if file.document.frontmatter and file.document.frontmatter.error:
            yield from _finding(file, invalid_yaml(file.document.frontmatter), is_proved=False)


def _is_rejected(skill: ContextFile, fault: Fault) -> bool:
    """Whether agents cannot offer a skill: they lack its description, or cannot parse it."""
    frontmatter = skill.document.frontmatter or Frontmatter()
    if not re.search(r"(?:^|/)\.(?!claude/)[^/]+/skills?/", skill.path):
        return False  # Claude Code may be its only reader, and needs neither
    if frontmatter.error:
        return not frontmatter.needs_only_quotes
    return fault.key == "description" and not frontmatter.text("description")


def _finding(file: ContextFile, fault: Fault, *, is_proved: bool) -> Iterator[Finding]:
    if not file.document.problem:
        yield Finding(
            path=file.path,
            line=(file.document.frontmatter or Frontmatter()).lines.get(fault.key, 1),
            message=fault.message,
            help=fault.remedy,
            identity=f"{file.path} {fault.key}",
            is_proved=is_proved,
        )


def _rule_faults(context: Context, file: ContextFile, agent: str) -> Iterator[Fault]:
    frontmatter, profile = file.document.frontmatter or Frontmatter(), context.profiles[agent]
    if not (key := profile.scope_key):
        return
    if frontmatter.error and not frontmatter.end_line:
        yield Fault("", f"this frontmatter is not read: {frontmatter.error}", "add that line")
        return
    # A symlink can give one file to several agents, each with its own key.
    read = {context.profiles[reader].scope_key for m in file.mounts for reader in m.readers}
    unread = sorted({other.scope_key for other in context.profiles.values()} - read)
    foreign = next((other for other in unread if frontmatter.fields.get(other)), None)
    if foreign and key not in frontmatter.fields:
        yield Fault(foreign, f"{profile.title} does not read `{foreign}`", f"name the key `{key}`")
        return
    yield from profile.rule_faults(frontmatter)
    if any(expand_braces(glob) is None for glob in frontmatter.values(key)):
        message = f"a glob is too long or has over {MOST_EXPANSIONS:,} expansions"
        yield Fault(key, message, "use a wildcard")


def _skill_faults(file: ContextFile) -> Iterator[Fault]:
    frontmatter = file.document.frontmatter or Frontmatter()
    name, description = frontmatter.text("name"), frontmatter.text("description")
    if frontmatter.error:
        yield invalid_yaml(frontmatter)
    elif "/.claude/" in f"/{file.path}":
        if len(description + frontmatter.text("when_to_use")) > _MOST_CLAUDE_DESCRIPTION:
            message = f"Claude Code cuts the description at {_MOST_CLAUDE_DESCRIPTION:,} characters"
            yield Fault("description", message, "shorten it")
    else:
        folder = paths.name(paths.parent(file.path))
        if not 0 < len(description) <= _MOST_DESCRIPTION:
            message = f"a skill needs a `description` of 1 to {_MOST_DESCRIPTION:,} characters"
            yield Fault("description", message, "say when to use it")
        is_words = re.fullmatch(r"[^\W_]+(?:-[^\W_]+)*", name)
        if not is_words or name != name.lower() or len(name) > _MOST_NAME:
            message = "a skill needs a `name` of lower-case words and hyphens"
            yield Fault("name", message, f"write `name: {folder.lower()}`")
        elif folder and name != folder:
            message = f"the `name` differs from the folder's, `{folder}`"
            yield Fault("name", message, "make them the same")
