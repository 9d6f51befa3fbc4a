"""The same rule, twice, in what loads together."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from icm.context.copies import MOSTLY, copied_share
from icm.context.document import Rule
from icm.context.model import Context, ContextFile, Mount
from icm.lint.changes.change import Change
from icm.lint.check import check
from icm.lint.finding import Finding, Related
from icm.repository import paths
from icm.text.language import folded_words

_FEWEST_WORDS = 4
_MOST_COPIES_COMPARED = 20
_MOST_LISTED_APART = 2


class _Repeat(Struct):
    words: str
    file: ContextFile
    rule: Rule
    first_file: ContextFile
    first_rule: Rule


def _new_repeats(change: Change) -> Iterator[Finding]:
    repeats = list(_repeats(change.after))
    for before in change.before:
        known = Counter(repeat.words for repeat in _repeats(before)) if repeats else Counter()
        new = []
        # Of several alike, those in a file that the change left alone are the old ones.
        for repeat in sorted(repeats, key=lambda repeat: not _was_there(before, repeat)):
            known[repeat.words] -= 1
            if known[repeat.words] < 0:
                new.append(repeat)
        repeats = new
    return _findings(repeats)


@check("duplicate-rule", "warning", in_change=_new_repeats)
def duplicate_rule(context: Context) -> Iterator[Finding]:
    """An agent loads the same rule twice.

    Copies cost tokens and drift apart: keep the one in the wider layer. A file that is mostly a
    copy of another gets one finding.
    """
    return _findings(_repeats(context))


def _findings(repeats: Iterable[_Repeat]) -> Iterator[Finding]:
    by_files: dict[tuple[str, str], list[_Repeat]] = {}
    for repeat in repeats:
        by_files.setdefault((repeat.file.path, repeat.first_file.path), []).append(repeat)
    for (path, first_path), group in by_files.items():
        file, first_file = group[0].file, group[0].first_file
        is_many = len(group) > _MOST_LISTED_APART and path != first_path
        if is_many and (share := copied_share(file.text, first_file.text)) >= MOSTLY:
            yield Finding(
                path=path,
                message=f"{share:.0%} of this file is a copy of `{first_path}`, "
                f"so {len(group)} rules are loaded twice",
                related=[Related(first_path, group[0].first_rule.line, "first loaded here")],
                help="keep only what the other file does not say",
                identity=f"{path} {first_path}",
            )
            continue
        for repeat in group:
            yield Finding(
                path=path,
                message="this rule is loaded twice",
                related=[Related(first_path, repeat.first_rule.line, "first loaded here")],
                help="remove this copy",
                identity=repeat.words,
            ).on(repeat.rule)


def _repeats(context: Context) -> Iterator[_Repeat]:
    earlier: dict[tuple[str, str], list[tuple[ContextFile, Rule]]] = {}
    for file in sorted(context.of_kind("layer"), key=lambda file: (len(file.folder), file.path)):
        above = list(paths.ancestors(file.folder))
        for rule in file.rules:
            words = folded_words(rule.text)
            # A numbered step belongs to its own procedure, whatever another one says.
            if len(words) < _FEWEST_WORDS or file.document.blocks[rule.block].info[:1].isdigit():
                continue
            text = " ".join(words)
            copies = (copy for folder in above for copy in earlier.get((text, folder), ()))
            if first := next((c for c in copies if _load_together(context, c[0], file)), None):
                yield _Repeat(text, file, rule, *first)
            elif len(same := earlier.setdefault((text, file.folder), [])) < _MOST_COPIES_COMPARED:
                same.append((file, rule))


def _was_there(before: Context, repeat: _Repeat) -> bool:
    old = before.files.get(repeat.file.path)
    return bool(old and any(rule.text == repeat.rule.text for rule in old.rules))


def _load_together(context: Context, wide: ContextFile, narrow: ContextFile) -> bool:
    pairs = ((one, other) for one in wide.mounts for other in narrow.mounts)
    return wide is narrow or any(_overlap(context, one, other) for one, other in pairs)


def _overlap(context: Context, one: Mount, other: Mount) -> bool:
    if one.on_request or other.on_request or not paths.is_within(other.folder, one.folder):
        return False
    if one.globs and other.globs and set(one.globs).isdisjoint(other.globs):
        return False
    if one.globs and other.folder and not one.applies_to(other.folder):
        return False
    families = {one.family, other.family}
    if one.path == other.path or not families.isdisjoint(("context", "readme")):
        return True  # one leads to the other, or every agent is meant to read it
    if len(families) > 1 and one.always and other.always and one.folder == other.folder:
        return False
    return not set(one.readers).intersection(other.readers).isdisjoint(context.agents)
