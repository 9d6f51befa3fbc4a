"""The same rule, twice, in what loads together."""

from collections.abc import Iterator

from icm.context.document import Rule
from icm.context.model import Context, ContextFile, Mount
from icm.lint.check import check
from icm.lint.finding import Finding, Related
from icm.repository import paths
from icm.text.language import folded_words

_FEWEST_WORDS = 4
_MOST_COPIES_COMPARED = 20


@check("duplicate-rule", "warning")
def duplicate_rule(context: Context) -> Iterator[Finding]:
    """An agent loads the same rule twice.

    Copies cost tokens and drift apart: keep the one in the wider layer. Root files that repeat each
    other for different vendors are not reported.
    """
    earlier: dict[tuple[str, str], list[tuple[ContextFile, Rule]]] = {}
    for file in sorted(context.of_kind("layer"), key=lambda file: (len(file.folder), file.path)):
        above = list(paths.ancestors(file.folder))
        for written in file.rules:
            words = folded_words(written.text)
            # A numbered step belongs to its own procedure, whatever another one says.
            if len(words) < _FEWEST_WORDS or file.document.blocks[written.block].info[:1].isdigit():
                continue
            text = " ".join(words)
            copies = (copy for folder in above for copy in earlier.get((text, folder), ()))
            first = next((c for c in copies if _load_together(context, c[0], file)), None)
            if first:
                yield Finding(
                    path=file.path,
                    message="this rule is loaded twice",
                    related=[Related(first[0].path, first[1].line, "first loaded here")],
                    help="remove this copy",
                    identity=text,
                ).on(written)
            elif len(same := earlier.setdefault((text, file.folder), [])) < _MOST_COPIES_COMPARED:
                same.append((file, written))


def _load_together(context: Context, wide: ContextFile, narrow: ContextFile) -> bool:
    pairs = ((one, other) for one in wide.mounts for other in narrow.mounts)
    return wide is narrow or any(_overlap(context, one, other) for one, other in pairs)


def _overlap(context: Context, one: Mount, other: Mount) -> bool:
    if one.on_request or other.on_request or not paths.is_within(other.folder, one.folder):
        return False
    if one.globs and other.globs and set(one.globs).isdisjoint(other.globs):
        return False
    families = {one.family, other.family} - {"context", "readme"}
    if len(families) <= 1:
        return not one.globs or not other.folder or context.applies(one, other.folder)
    is_vendor_copy = one.always and other.always and one.folder == other.folder
    readers = (context.families(agent, other.folder) for agent in context.agents)
    return not is_vendor_copy and any(families.issubset(read) for read in readers)
