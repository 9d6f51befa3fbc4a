"""Changes that add forbidden text."""

from collections import Counter
from collections.abc import Iterator

from icm.context.governing import Ban, Governing, Rulebook, added_lines
from icm.lint.changes.change import Change
from icm.lint.changes.enforcing import place_of, rulebooks, text_of
from icm.lint.check import change_check
from icm.lint.finding import Finding
from icm.lint.quoting import with_reasons
from icm.repository.diff import Diff
from icm.text.backticks import code_span

Place = tuple[str, int, int, int]
"""A path, a line, and the columns where a match starts and ends."""


@change_check("forbidden-change", "warning")
def forbidden_change(change: Change) -> Iterator[Finding]:
    """A change adds text that a rule forbids, in the paths that the rule governs.

    ``<!-- icm: forbid `TEXT` in PATH -->`` on a rule forbids the text on added lines. Lines that
    were there already, and context files, are left alone. Only `--staged` and `--base` report this.
    The commit trailer `Allowed: PATH reason` waives it for that file or folder.
    """
    told: set[Place] = set()
    for side, rulebook in rulebooks(change, "forbidden-change"):
        for rule in rulebook.entries:
            for ban in rule.bans:
                for place in _places(change, rulebook, rule, ban):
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
                            message=f"{_described(ban)} is forbidden here: "
                            + with_reasons(side, rule),
                            help="do as the rule says; if it does not apply this time, end the "
                            f"commit message with `Allowed: {path} REASON`",
                            related=[place_of(change, side, rule)],
                        )


def _places(change: Change, rulebook: Rulebook, rule: Governing, ban: Ban) -> list[Place]:
    found = change.diff.ask(_added_matches, ban.text, ban.is_pattern, ban.paths, ban.excepted)
    return [place for place in found if (rule, ban) in rulebook.bans_on(place[0])]


def _added_matches(
    diff: Diff, text: str, is_pattern: bool, paths: tuple[str, ...], excepted: tuple[str, ...]
) -> list[Place]:
    """A line that came from another governed file, as in a rename, is not added."""
    if not (is_pattern or diff.holding(paths, text)):
        return []  # the warm hook can tell this much without importing the check
    ban = Ban(text, is_pattern, paths, excepted)
    changed = [path for path in diff.within(paths) if ban.applies_to(path)]
    found: dict[str, str] = {}
    for path, content in diff.after.stream([path for path in changed if path in diff.after.files]):
        if matching := _matching_lines(ban, content):
            found[path] = matching
    if not found:
        return []
    each_side = []
    for before in diff.before:
        had = before.stream([path for path in changed if path in before.files])
        old = {path: _matching_lines(ban, content) for path, content in had}
        lost = Counter(
            line.strip() for path in old for _, line in added_lines(found.get(path, ""), old[path])
        )
        places = set()
        for path in sorted(found):
            for number, line in added_lines(old.get(path, ""), found[path]):
                lost[line.strip()] -= 1
                if lost[line.strip()] < 0 and (span := ban.span_in(line)):
                    places.add((path, number, span[0] + 1, span[1] + 1))
        each_side.append(places)
    return sorted(set.intersection(*each_side))


def _matching_lines(ban: Ban, content: bytes | None) -> str:
    """The text with every other line emptied; "" if no line matches."""
    text = text_of(content).removeprefix("\ufeff")
    if not ban.is_pattern and ban.text not in text:
        return ""
    lines = (line.removesuffix("\r") for line in text.split("\n"))
    return "\n".join(line if ban.span_in(line) else "" for line in lines).rstrip("\n")


def _described(ban: Ban) -> str:
    return f"text that matches {code_span(ban.text)}" if ban.is_pattern else code_span(ban.text)
