"""Changes that add forbidden text, or write a forbidden path."""

from collections.abc import Iterator
from functools import cache, partial

from icm.lint.changes.change import Change
from icm.lint.check import change_check
from icm.lint.finding import Finding
from icm.lint.incidents.quoting import with_reasons
from icm.rules.judge import ForbiddenPath, forbidden_paths, forbidden_text


@change_check("forbidden-change", "warning")
def forbidden_change(change: Change) -> Iterator[Finding]:
    """A change adds text that a rule forbids, or adds or edits a file at a forbidden path.

    ``<!-- icm: forbid `TEXT` in PATH -->`` on a rule keeps the count of that text from growing, so
    an old line may be moved or edited, and context files are left alone.
    `<!-- icm: forbid-path PATH -->` lets such a file only be removed. Only `--staged` and `--base`
    report this. The commit trailer `Allowed: PATH reason` waives it for that file or folder.
    """
    reasons = cache(partial(with_reasons, change.after))
    told = set()
    for rule, ban, match in forbidden_text(change.breaches):
        if match in told:
            continue
        told.add(match)
        yield Finding(
            path=match.path,
            line=match.line,
            column=match.column,
            end_line=match.line,
            end_column=match.column + len(match.text),
            message=f"{ban.in_words} is forbidden here: {reasons(rule)}",
            help=_remedy(match.path),
            related=[change.place_of(rule)],
        )
    barred: dict[str, ForbiddenPath] = {}
    for found in forbidden_paths(change.breaches):
        barred.setdefault(found.path, found)
    for path, found in barred.items():
        yield Finding(
            path=path,
            message=f"this file {found.ban.in_words}: {reasons(found.rule)}",
            help=_remedy(path),
            related=[change.place_of(found.rule)],
        )


def _remedy(path: str) -> str:
    return (
        "do as the rule says; if it does not apply this time, end the commit message with "
        f"`Allowed: {path} REASON`"
    )
