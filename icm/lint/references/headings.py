"""A page's anchors, read without the parser. The commit hook runs this, so it imports little."""

import html
import re
from functools import lru_cache
from unicodedata import category, normalize

from icm.repository.snapshot import Snapshot

_EXPLICIT_ID = re.compile(r"""\b(?:id|name)=["']([^"'\n]+)["']|\{:? ?#([\w-]+) ?\}""")
# A comment of several lines counts as a fence that is never closed.
_HEADING_OR_FENCE = r"(?m)^(?:#{1,6} |[ \t]*+(```+|~~~+|<!--(?!.*-->)))(.*)"


def plainly_has(snapshot: Snapshot, path: str, anchor: str) -> bool:
    """Whether a `#` line or an explicit id gives the anchor. This spares most pages the parser."""
    page, longest = snapshot.text(path), max(anchor.split("-"), key=len)
    likely = (heading for heading in _plain_headings(page) if longest in heading.lower())
    return anchor in map(slug, likely) or anchor in explicit_ids(page)


@lru_cache(maxsize=30)  # many links lead to one page
def _plain_headings(page: str) -> list[str]:
    headings, fence = [], ""
    for mark, text in re.findall(_HEADING_OR_FENCE, page):
        if not (fence or mark):
            headings.append(text)
        elif not fence:
            fence = mark
        elif mark.startswith(fence) and not text.strip():
            fence = ""
    return headings


@lru_cache(maxsize=30)
def explicit_ids(page: str) -> tuple[str, ...]:
    return tuple((match[1] or match[2]).lower() for match in _EXPLICIT_ID.finditer(page))


def slug(heading: str) -> str:
    """A heading's anchor as GitHub makes it, from the rendered text in any script."""
    parts = heading[:1000].split("`")
    for index in range(0, len(parts), 2):
        prose = re.sub(r"!\[[^\[\]]*\]\([^()]*\)|(?<=\])\([^()]*\)|<[^<>]*>", "", parts[index])
        parts[index] = html.unescape(re.sub(r"\b_+(\S.*?)_+\b", r"\1", prose))
    text = normalize("NFC", "".join(parts)).strip().lower()
    kept = (c for c in text if c in " -_" or category(c)[0] in "LM" or category(c) in ("Nd", "Nl"))
    return "".join(kept).replace(" ", "-")
