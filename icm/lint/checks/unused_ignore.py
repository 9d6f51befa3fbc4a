"""Directives that do nothing."""

from collections.abc import Iterator

from icm.context.document import CONSTRAINT_KEYWORDS, Directive
from icm.context.model import Context, ContextFile
from icm.lint.check import final_check
from icm.lint.finding import Finding
from icm.lint.ignores import Ignores
from icm.modules import REMOVED_CHECKS, check_names
from icm.rules.directives import ConstraintError, read_constraint
from icm.settings import suggest

_ACTIONS = ["ignore", "ignore-file", "budget", *CONSTRAINT_KEYWORDS]


@final_check("unused-ignore", "hint")
def unused_ignore(ignores: Ignores) -> Iterator[Finding]:
    """An `<!-- icm: ignore -->` comment silences nothing, or a comment is no directive icm knows.

    Remove it, before it hides a later finding.
    """
    for file in ignores.context.files.values():
        for directive in file.document.directives:
            if fault := _fault(ignores, file, directive):
                yield Finding(
                    path=file.path,
                    line=directive.line,
                    column=directive.column,
                    message=fault[0],
                    help=fault[1],
                )


def _fault(ignores: Ignores, file: ContextFile, directive: Directive) -> tuple[str, str] | None:
    if directive.action not in _ACTIONS:
        return f"`{directive.action}` is no directive", suggest(directive.action, _ACTIONS)
    if directive.action == "budget" and directive.number is None:
        return "this budget is not a number", "write it as `<!-- icm: budget 5000 -->`"
    if directive.action == "together":  # the other directives on rules are `bad-directive`'s
        return _idle_set(ignores.context, file, directive)
    if not directive.action.startswith("ignore") or ignores.is_used(directive):
        return None
    names, known = directive.arguments, check_names()
    if names and names[0] not in (*known, *REMOVED_CHECKS):
        return f"`{names[0]}` is no check, so this silences nothing", suggest(names[0], known)
    if not ignores.settled.issuperset(name for name in names if name in known):
        return None
    from icm.context.tokens import count_tokens

    tokens = count_tokens(f"<!-- icm: {' '.join([directive.action, *names])} -->")
    return "this comment silences nothing", f"remove it, which saves {tokens} tokens"


def _idle_set(context: Context, file: ContextFile, directive: Directive) -> tuple[str, str] | None:
    for rule in file.rules:
        for constraint in rule.constraints:
            if (constraint.line, constraint.column) == (directive.line, directive.column):
                try:
                    read_constraint(context, file, rule, constraint)
                except ConstraintError as error:
                    return error.args[0], error.args[1]
                return None
    return "this directive stands on no rule", "put it at the end of a rule in a layer"
