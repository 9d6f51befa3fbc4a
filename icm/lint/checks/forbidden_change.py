"""Changes that add forbidden text."""

from collections.abc import Iterator

from icm.context.governing import Ban
from icm.lint.changes.breaches import Place, broken_bans
from icm.lint.changes.change import Change
from icm.lint.changes.enforcing import place_of, rulebooks
from icm.lint.check import change_check
from icm.lint.finding import Finding
from icm.lint.incidents.quoting import with_reasons
from icm.text.backticks import code_span


@change_check("forbidden-change", "warning")
def forbidden_change(change: Change) -> Iterator[Finding]:
    """A change adds text that a rule forbids, in the paths that the rule governs.

    ``<!-- icm: forbid `TEXT` in PATH -->`` on a rule forbids the text on added lines. Lines that
    were there already, and context files, are left alone. Only `--staged` and `--base` report this.
    The commit trailer `Allowed: PATH reason` waives it for that file or folder.
    """
    told: set[Place] = set()
    for side, rulebook in rulebooks(change, "forbidden-change"):
        for rule, ban, place in broken_bans(change.diff, rulebook):
            path, line, column, end_column = place
            is_waived = any(w.kind == "Allowed" and w.names([path]) for w in change.waivers)
            if place not in told and not is_waived:
                told.add(place)
                yield Finding(
                    path=path,
                    line=line,
                    column=column,
                    end_line=line,
                    end_column=end_column,
                    message=f"{_described(ban)} is forbidden here: " + with_reasons(side, rule),
                    help="do as the rule says; if it does not apply this time, end the "
                    f"commit message with `Allowed: {path} REASON`",
                    related=[place_of(change, side, rule)],
                )


def _described(ban: Ban) -> str:
    return f"text that matches {code_span(ban.text)}" if ban.is_pattern else code_span(ban.text)
