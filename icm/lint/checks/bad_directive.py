"""Directives that cannot check anything."""

import re
from collections.abc import Iterator

from icm.context.document import CONSTRAINT_KEYWORDS, Constraint, Rule
from icm.context.model import Context, ContextFile
from icm.lint.check import check
from icm.lint.finding import Edit, Finding
from icm.repository.globs import fixed_folder, is_glob
from icm.repository.history.renames import fate_of
from icm.repository.history.whole_moves import is_whole
from icm.rules.directives import ConstraintError, read_constraint, resolve_path, unknown_paths


@check("bad-directive", "error", reads_history=True)
def bad_directive(context: Context) -> Iterator[Finding]:
    """A directive on a rule, such as `when`, `forbid` or `until`, cannot do its work.

    It stands on no rule, its pattern or command cannot be used, a part is missing, or a path that
    must exist is not in the repository. The rule looks enforced, and is not. `--fix` follows a
    renamed path.
    """
    for file in context.files.values():
        for rule in file.rules:
            for constraint in rule.constraints:
                yield from _faults(context, file, rule, constraint)
                yield from _left_behind(context, file, constraint)
        yield from _on_no_rule(file)


def _on_no_rule(file: ContextFile) -> Iterator[Finding]:
    for directive in file.document.directives:
        if directive.action in CONSTRAINT_KEYWORDS and directive.action != "together":
            place = directive.line, directive.column
            if not any((c.line, c.column) == place for r in file.rules for c in r.constraints):
                yield Finding(
                    path=file.path,
                    line=directive.line,
                    column=directive.column,
                    end_line=directive.line,
                    message="this directive stands on no rule, so nothing checks it",
                    help="put it at the end of a rule in a layer",
                )


def _left_behind(context: Context, file: ContextFile, constraint: Constraint) -> Iterator[Finding]:
    """A barred path that has moved. That is only a hint: the rule may bar its return."""
    is_barring = constraint.action in ("forbid-path", "forbid-edit")
    for word in constraint.parts.get(constraint.action, ()) if is_barring else ():
        path = resolve_path(context, file, word.text)
        path = fixed_folder(path) if is_glob(path) else path
        if context.snapshot.resolve(path) is None and path in context.snapshot.history.removed:
            fate = fate_of(context.snapshot.history, path)
            if fate.move.is_certain:
                yield Finding(
                    path=file.path,
                    line=word.line,
                    column=word.column,
                    message=f"`{path}` was {fate}, and this directive does not hold there",
                    reference=word.text,
                    help="name the new place, unless the rule is about the old one",
                    identity=word.text,
                    is_proved=False,
                )


def _faults(
    context: Context, file: ContextFile, rule: Rule, constraint: Constraint
) -> Iterator[Finding]:
    unknown = unknown_paths(context, file, constraint)
    for word in unknown:
        finding = Finding(
            path=file.path,
            line=word.line,
            column=word.column,
            message=f"this directive names `{word.text}`, which is not in the repository",
            reference=word.text,
            help="correct the path, or remove it",
            identity=word.text,
        )
        history, path = context.snapshot.history, resolve_path(context, file, word.text)
        if path in history.removed:
            fate = fate_of(history, path)
            finding.message = f"this directive names `{word.text}`, which was {fate}"
            if is_whole(history, fate) and not re.search(r"[\s`\"]|-->", fate.move.to):
                finding.fix = Edit(file.path, word.line, word.column, word.text, fate.move.to)
        yield finding
    if unknown or constraint.action == "together":  # a set of one is only `unused-ignore`'s hint
        return
    try:
        read_constraint(context, file, rule, constraint)
    except ConstraintError as error:
        fault, remedy = error.args
        yield Finding(
            path=file.path,
            line=constraint.line,
            column=constraint.column,
            end_line=constraint.line,
            message=fault,
            help=remedy,
        )
