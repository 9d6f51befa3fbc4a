"""Folder trees drawn in code blocks."""

import re

from icm.context.document import Claim, Reference

_BRANCH = re.compile(r"[\s│┃|]*+(?:[├└┣┗╰][─━—-]*>?|[+\\`]-{1,3}|(?<=\|)-{1,3})\s*")
_NAME = re.compile(r"(?:[^\w\s.@\[<{(*$/#]{1,2} )?([\w.@\[<{(*$/][^\s,#←→]*)")
_NEXT_NAME = re.compile(r"(?:, *| +(?:[/|+] )?)(\w[\w.-]*\.[a-z]\w*)(?![^\s,])")
_LISTED_FOLDER = re.compile(r"\s*[\w./@\[\]-]+/(?:\s|$)")
_MOST_LINE_CHARACTERS = 500


def tree_references(lines: list[str], first_line: int, block: int) -> list[Reference]:
    """One reference for each entry, or none if the block is no tree."""
    lines = [line[:_MOST_LINE_CHARACTERS] for line in lines]
    drawn = any(map(_BRANCH.match, lines))
    if not drawn and not _is_indented_listing(lines):
        return []
    entries: list[Reference] = []
    above: list[tuple[int, str]] = []
    for number, line in enumerate(lines, first_line):
        branch = _BRANCH.match(line)
        start = branch.end() if branch else len(line) - len(line.lstrip())
        found = _NAME.match(line, start)
        # A line with no branch and more words is the tail of the comment above it.
        if not found or not (branch or _stands_alone(line, found)):
            continue
        while above and above[-1][0] >= start:
            above.pop()
        text = _whole_name(line, found)
        folder = above[-1][1] if above else ""
        path = f"{folder}{text.lstrip('/')}"
        above.append((start, f"{path.rstrip('/')}/"[-_MOST_LINE_CHARACTERS:]))
        # In a diagram, a branch may hold any word.
        claim = Claim.PLAIN if "." in text or "/" in text else Claim.WEAK
        if text.strip("./…"):
            entries.append(Reference("tree", text, path, number, found.start(1) + 1, block, claim))
        end = found.start(1) + len(text)
        while "." in text and (other := _NEXT_NAME.match(line, end)):
            column, end = other.start(1) + 1, other.end()
            entries.append(
                Reference("tree", other[1], folder + other[1], number, column, block, Claim.WEAK)
            )
    return entries


def _whole_name(line: str, found: re.Match[str]) -> str:
    """An entry's name, which may hold single spaces if it ends as a file or a folder does."""
    if "." not in found[1] and "/" not in found[1]:
        spaced = re.match(r"\w[\w-]*(?: \w[\w-]*){1,4}(?:\.\w+|/)(?=$|\s)", line[found.start(1) :])
        if spaced:
            return spaced[0]
    return found[1].rstrip(":")


def _stands_alone(line: str, found: re.Match[str]) -> bool:
    rest = line[found.end() :]
    is_pathlike = "." in found[1].strip(".") or "/" in found[1]
    return not rest.strip() or (is_pathlike and not re.match(r" \w", rest))


def _is_indented_listing(lines: list[str]) -> bool:
    written = [line for line in lines if line.strip() and not line.lstrip().startswith("#")]
    if len(written) < 2 or not any(_LISTED_FOLDER.match(line) for line in written):
        return False
    names = ((line, _NAME.match(line, len(line) - len(line.lstrip()))) for line in written)
    alone = sum(bool(found and _stands_alone(line, found)) for line, found in names)
    return alone >= 0.8 * len(written)
