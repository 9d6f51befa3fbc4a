"""Root rules that concern one module."""

import re
from collections import defaultdict
from collections.abc import Iterator
from posixpath import commonpath

from icm.context.document import Reference, Rule
from icm.context.loading import layers_at
from icm.context.model import Context, ContextFile
from icm.context.names import LAYER_NAMES
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.passages import about_tokens, written_for_agents
from icm.repository import paths
from icm.repository.globs import fixed_folder
from icm.repository.replay.questions import holds_half_at_most
from icm.text.backticks import CODE_SPAN
from icm.text.language import fold
from icm.text.words.hints import CONFINING, REACHING_OUT

_SHORT_RULE = 200
_NOT_MODULES = ("", "src", "app", "apps", "lib", "packages")


@check("misplaced-rule", "hint")
def misplaced_rule(context: Context) -> Iterator[Finding]:
    """A rule in a root layer that concerns only one module.

    Every task loads the root. Move the rule to that module's layer, where only the tasks that
    need it pay for it.

    A rule counts when all its paths lie in one folder, and either its words confine it there
    ("when editing…") or that folder has a layer already. One that sends other work to the folder
    ("use the logger in…") belongs in the root, and so does a coupled set that spans modules.
    """
    for file in written_for_agents(context):
        if not file.is_root:
            continue
        by_module = defaultdict(list)
        for found, references in _with_references(file):
            if module := _confining_module(context, file, found, references):
                by_module[module, found.heading].append(found)
        for (module, _), rules in by_module.items():
            these = "this rule concerns" if len(rules) == 1 else f"{len(rules)} rules here concern"
            yield Finding(
                path=file.path,
                line=rules[0].line,
                column=rules[0].column,
                message=f"{these} only `{module}/`, but every task loads this file",
                help=f"move to `{_layer_for(context, file, module)}` "
                f"to save other tasks {about_tokens(file, rules)}",
                subject=rules[0].text,
            )


def _with_references(file: ContextFile) -> Iterator[tuple[Rule, list[Reference]]]:
    by_line = defaultdict(list)
    for reference in file.references:
        if reference.form in ("code", "word", "link"):
            by_line[reference.line].append(reference)
    for found in file.rules:
        lines = range(found.line, found.end_line + 1)
        if references := [reference for line in lines for reference in by_line.get(line, ())]:
            yield found, references


def _confining_module(
    context: Context, file: ContextFile, found: Rule, references: list[Reference]
) -> str:
    located = {r.text: context.locator.exact(file, r) for r in references if "/" in r.text}
    named = [path for path in located.values() if path]
    # A rule that points to the module's own layer is how the agent gets there.
    if not named or len(named) < len(located) or any(path in context.files for path in named):
        return ""
    module = commonpath([folder_of(context, path) for path in named])
    if not _is_a_small_part(context, module):
        return ""
    if any(_is_confined_to(found.text, path) for path in list(located)[:9]):
        return module
    if _reaches_further(found.text):
        return ""
    owner = next(f for f in paths.ancestors(module) if not f or f in context.mounts_by_folder)
    return owner if _is_a_small_part(context, owner) else ""


def _is_confined_to(text: str, path: str) -> bool:
    """Whether words such as "when editing" lead up to the path in a rule's text."""
    lead = fold(text.partition(path)[0][-120:])
    return bool(re.search(rf"(?<!\w){CONFINING.regex}(?: [a-z]+){{0,4}} \W*$", lead))


def _reaches_further(text: str) -> bool:
    """A long rule, or one with its path in an aside, is about more than that path."""
    if len(text) > _SHORT_RULE or "(`" in text:
        return True
    return bool(REACHING_OUT.pattern.search(fold(re.sub(CODE_SPAN, "", text))))


def folder_of(context: Context, path: str) -> str:
    """The narrowest folder that holds a file, a folder or every match of a glob."""
    if path in context.snapshot.folders:
        return path
    return paths.parent(path) if path in context.snapshot.files else fixed_folder(path)


def _is_a_small_part(context: Context, folder: str) -> bool:
    if folder.startswith(".") or folder in _NOT_MODULES:
        return False
    return context.snapshot.ask(holds_half_at_most, folder)


def _layer_for(context: Context, file: ContextFile, module: str) -> str:
    """The module's nearest layer that no agent would lose the rule in, or else a new one."""
    agents = list(filter(file.is_read_by, context.agents))
    nearby = (layer for layer in layers_at(context, module) if layer.folder)
    if local := [layer for layer in nearby if all(map(layer.is_read_by, agents))]:
        # Of one folder's files, not the one that only imports another.
        return max(
            local, key=lambda layer: (len(layer.folder), len(layer.rules), layer.tokens)
        ).path
    # Each name by which agents open the root layer is needed in the module too.
    opened = {paths.name(mount.path) for mount in file.mounts}.intersection(LAYER_NAMES)
    return "` and `".join(f"{module}/{name}" for name in sorted(opened or ["AGENTS.md"]))
