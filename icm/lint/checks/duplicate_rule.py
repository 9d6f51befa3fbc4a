"""The same rule, twice, in what loads together."""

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
from icm.text.pairing import unpaired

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
        # Of several alike, those in a file that the change left alone are the old ones.
        repeats.sort(key=lambda repeat: not _was_there(before, repeat))
        repeats = unpaired(repeats, _repeats(before) if repeats else (), lambda each: each.words)
    return _findings(repeats)


@check("duplicate-rule", "hint", in_change=_new_repeats)
def duplicate_rule(context: Context) -> Iterator[Finding]:
    """An agent loads the same rule twice.

    Copies cost tokens and drift apart. A copy is reported only if every agent that reads it also
    reads the other one, for the same work. A file that is mostly a copy gets one finding.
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
    for file in sorted(context.of_kind("layer"), key=_widest_first):
        above = list(paths.ancestors(file.folder))
        for rule in file.rules:
            words = folded_words(rule.text)
            # A numbered step belongs to its own procedure, whatever another one says.
            if len(words) < _FEWEST_WORDS or file.document.blocks[rule.block].info[:1].isdigit():
                continue
            text = " ".join(words)
            copies = (copy for folder in above for copy in earlier.get((text, folder), ()))
            if first := next((c for c in copies if _makes_redundant(context, c[0], file)), None):
                yield _Repeat(text, file, rule, *first)
            elif len(same := earlier.setdefault((text, file.folder), [])) < _MOST_COPIES_COMPARED:
                same.append((file, rule))


def _was_there(before: Context, repeat: _Repeat) -> bool:
    old = before.files.get(repeat.file.path)
    return bool(old and any(rule.text == repeat.rule.text for rule in old.rules))


def _widest_first(file: ContextFile) -> tuple[int, bool, int, str]:
    readers = {agent for mount in file.mounts for agent in mount.readers}
    return len(file.folder), not any(m.always for m in file.mounts), -len(readers), file.path


def _makes_redundant(context: Context, wide: ContextFile, narrow: ContextFile) -> bool:
    """Whether each agent in use that loads the narrow file loads the wide one with it."""
    if wide is narrow:
        return True
    for mount in narrow.mounts:
        covering = [other for other in wide.mounts if _covers(other, mount)]
        if not covering:
            return False
        # A CONTEXT.md or a README is for whichever agent a layer sends there.
        is_for_all = mount.family in ("context", "readme")
        if is_for_all and any(other.family == mount.family for other in covering):
            continue
        readers = [agent for agent in context.agents if is_for_all or agent in mount.readers]
        if not {agent for other in covering for agent in other.readers}.issuperset(readers):
            return False
    return True


def _covers(wide: Mount, narrow: Mount) -> bool:
    if wide.on_request or narrow.on_request or not paths.is_within(narrow.folder, wide.folder):
        return False
    if wide.always and narrow.always and wide.folder == narrow.folder:
        # Two vendors' files in one folder repeat each other on purpose.
        return wide.family == narrow.family or narrow.family in ("context", "readme")
    return not wide.globs or (bool(narrow.globs) and set(wide.globs).issuperset(narrow.globs))
