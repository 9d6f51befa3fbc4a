"""Where a diff breaks couplings and forbidden text. Lint and the agents' hook both ask here."""

from collections import Counter
from collections.abc import Iterator

from icm.context.governing import Ban, Governing, MissingPartners, Rulebook, added_lines
from icm.repository.diff import Diff

Place = tuple[str, int, int, int]
"""A path, a line, and the columns where a match starts and ends."""


def broken_couplings(diff: Diff, rulebook: Rulebook) -> list[MissingPartners]:
    members = [m for _, found in rulebook.couplings for m in found.when + found.also]
    return rulebook.missing_partners(*diff.ask(_edits, tuple(members))) if members else []


def broken_bans(diff: Diff, rulebook: Rulebook) -> Iterator[tuple[Governing, Ban, Place]]:
    for rule in rulebook.entries:
        for ban in rule.bans:
            found = diff.ask(_added_matches, ban.text, ban.is_pattern, ban.paths, ban.excepted)
            for place in found:
                if (rule, ban) in rulebook.bans_on(place[0]):
                    yield rule, ban, place


def text_of(content: bytes | None) -> str:
    """A file's text; "" for a binary or missing file."""
    if content is None or b"\0" in content:
        return ""
    return content.decode(errors="replace")


def _edits(diff: Diff, members: tuple[str, ...]) -> tuple[list[str], list[str], list[str]]:
    """The changed, added and removed files among the members. A pure rename is none of them."""
    if not (changed := diff.within(members)):
        return [], [], []
    old, new = diff.before[0], diff.after
    added = {path for path in diff.paths if path not in old.files and path in new.files}
    removed = {path for path in diff.paths if path not in new.files and path in old.files}
    renamed = set[str]()
    if added and removed and not (added | removed).isdisjoint(changed):
        left = {hash(content): path for path, content in old.stream(removed) if content}
        for path, content in new.stream(added):
            if content and hash(content) in left:
                renamed |= {path, left[hash(content)]}
    changed = [path for path in changed if path not in renamed]
    return changed, [p for p in changed if p in added], [p for p in changed if p in removed]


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
