"""What a layer gives when it is not sent whole: cited rules first, then what the task is about."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from icm.bundle.model import Piece, Rank
from icm.bundle.passages import Passage, Passages, text_of
from icm.bundle.scope.infer import Scope
from icm.bundle.search.matches import Matches, leaders
from icm.context.document import Rule
from icm.context.model import Context, ContextFile
from icm.repository import paths
from icm.repository.globs import is_glob
from icm.rules.read import read_rule

# Beside its cited rules, the tokens of a layer that does not fit, and of one that is unlikely.
_ROOM_IF_WANTED, _ROOM_IF_UNLIKELY = 1200, 400
_MOST_SECTIONS = 3
_LONGEST_SECTION = 1500


class Bearing(Struct):
    """A cited or enforced rule that bears on the task."""

    rule: Rule
    reason: str
    is_particular: bool
    """The rule would not bear on just any task."""


def bearing_rules(context: Context, scope: Scope, layer: ContextFile) -> Iterator[Bearing]:
    is_over_scope = scope.first_governed([layer.folder], inside_folders=False) or not layer.folder
    for rule in layer.rules:
        if incident := scope.incident_among(rule.incidents + rule.decisions):
            yield Bearing(rule, f"cites {incident}", True)
        elif rule.constraints or (rule.cited and (is_over_scope or _may_name(scope, layer, rule))):
            read = read_rule(context, layer, rule)
            # Neither a command nor a file that must not come to be is among the paths in scope.
            is_anywhere = read.commands or (read.barred and is_over_scope)
            if read.governs == ("",) or is_anywhere:
                yield Bearing(rule, "governs everything", False)
            elif path := scope.first_governed(read.governs, inside_folders=read.is_specific):
                yield Bearing(rule, f"governs {path}", True)


def _may_name(scope: Scope, layer: ContextFile, rule: Rule) -> bool:
    """A quick test: resolving the paths of every rule in a large repository would be felt."""
    targets = (reference.target for reference in layer.document.references_in(rule))
    return any(is_glob(t) or paths.name(t.rstrip("/")) in scope.segments for t in targets)


def excerpt_pieces(scope: Scope, layer: Piece, bearing: list[Bearing]) -> Iterator[Piece]:
    """A piece for each rule or section, to be sent only if the whole layer is not."""
    file = layer.layer
    if not file or layer.rank is Rank.REQUIRED:
        return
    places = [p for m in file.mounts if not m.on_request for p in m.globs or [m.folder]]
    is_in_play = layer.rank < Rank.UNRELATED or scope.first_governed(places, inside_folders=False)
    if not (is_in_play or bearing):
        return
    passages = Passages(file)

    def excerpt(lines: frozenset[int], rank: Rank, worth: float, reason: str) -> Piece:
        text = text_of(file, lines)
        tokens = 1 + len(text) * file.tokens // len(file.text)  # exact only once it is chosen
        changes = {"text": text, "tokens": tokens, "rank": rank, "worth": worth, "reason": reason}
        return replace(layer, kind="excerpt", lines=lines, **changes)

    for each in bearing:
        worth = each.is_particular + (layer.rank is Rank.CERTAIN)
        yield excerpt(passages.lines_of(each.rule), Rank.RULE, worth, f"a rule {each.reason}")
    if is_in_play:
        # What the task probably needs comes before other layers that it only may.
        rank = layer.rank if layer.rank <= Rank.LIKELY else Rank.EXCERPT
        room = _ROOM_IF_WANTED if layer.rank < Rank.UNRELATED else _ROOM_IF_UNLIKELY
        for lines, reason in _parts(scope, file, passages, [each.rule for each in bearing]):
            if (part := excerpt(lines, rank, layer.worth, reason)).tokens <= room:
                room -= part.tokens
                yield part


def _parts(
    scope: Scope, file: ContextFile, passages: Passages, sent: list[Rule]
) -> Iterator[tuple[frozenset[int], str]]:
    """The lines of a layer's rules and sections, each with a reason, the most telling first."""
    fits, matching = _fits(scope, passages)
    fit_at = {line: fit for at, fit in fits.items() for line in passages.all[at].lines}
    matching_lines = {line for at in matching for line in passages.all[at].lines}
    rules = [rule for rule in file.rules if rule not in sent]
    rules.sort(key=lambda rule: -fit_at.get(rule.line, 0))
    close = [rule for rule in rules if rule.cited or rule.line in matching_lines]
    yield from ((passages.lines_of(rule), "its rules") for rule in close)
    for passage in (passages.all[at] for at in matching[:_MOST_SECTIONS]):
        if len(passage.text) <= _LONGEST_SECTION:
            yield _with_its_section(passage, passages), "what matches the task"
    yield from ((passages.lines_of(rule), "its rules") for rule in rules if rule not in close)


def _with_its_section(passage: Passage, passages: Passages) -> frozenset[int]:
    """The lines of a passage's whole section if that is short, or else of the passage alone."""
    section = [other for other in passages.all if other.section == passage.section]
    if sum(len(other.text) for other in section) > _LONGEST_SECTION:
        section = [passage]
    return frozenset().union(*(each.lines | each.frame for each in section))


def _fits(scope: Scope, passages: Passages) -> tuple[dict[int, float], list[int]]:
    """By position, each passage's fit, and those that surely bear on the task, best first."""
    names = {paths.name(entry.path) for entry in scope.entries if paths.extension(entry.path)}
    words = (re.findall(r"[\w.-]*\w", passage.text) for passage in passages.all)
    naming = [at for at, each in enumerate(words) if not names.isdisjoint(each)]
    if not scope.places:
        return dict.fromkeys(naming, 1), naming
    query = scope.places.wording
    matches = Matches(query, enumerate(passage.text for passage in passages.all))
    fits = matches.scores(rarity=scope.places.search.in_texts.rarity)
    commonplace = scope.places.search.commonplace_terms()
    matching = (
        at
        for at in leaders(fits, len(fits))
        if at in naming or query.is_significant_match(set(matches.terms_at(at)) - commonplace)
    )
    return fits, list(dict.fromkeys([*matching, *naming]))
