"""The rules that a change leaves in place, but for other paths or for fewer agents."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from icm.context.document import Rule
from icm.context.model import ContextFile
from icm.lint.changes.change import Change
from icm.lint.changes.rewording import Placed
from icm.repository import paths
from icm.text.language import folded_words


class Reach(NamedTuple):
    """Where a rule is read, counting every copy of it."""

    scope: tuple[str, ...]
    """The folders and globs that its layers are meant for."""
    loaded: dict[str, tuple[str, ...]]
    """For each agent that loads the rule, the folders and globs in which it does."""

    def differs_from(self, earlier: "Reach") -> bool:
        """An agent that has only begun to load the rule is no news."""
        return self.scope != earlier.scope or not earlier.loaded.items() <= self.loaded.items()


class ContinuedRule(NamedTuple):
    """A rule that is on both sides of a change."""

    old: Placed
    new: Placed
    before: Reach
    after: Reach


def continued_rules(change: Change) -> Iterator[ContinuedRule]:
    before, after = change.before[0], change.after
    old_copies: dict[tuple[str, ...], list[Placed]] = {}
    for file in before.files.values():
        for rule in file.rules:
            old_copies.setdefault(_words(rule), []).append(Placed(file, rule))
    new_copies: dict[tuple[str, ...], list[Placed]] = {}
    for file in after.files.values():
        for rule in file.rules:
            if earlier := change.matchers[0].predecessor(rule):
                new_copies.setdefault(_words(earlier.rule), []).append(Placed(file, rule))
    # An agent whose last file the change deletes is still in use.
    agents = before.agents or after.agents or ("codex",)
    for words, new in new_copies.items():
        old = old_copies[words]
        yield ContinuedRule(old[0], new[0], _reach(old, agents), _reach(new, agents))
    left = remnants(change)
    for removed in change.matchers[0].removed:
        if remnant := left.get(id(removed.rule)):
            yield ContinuedRule(removed, remnant, _reach([removed], agents), Reach((), {}))


def remnants(change: Change) -> dict[int, Placed]:
    """By `id`, each removed rule that is still written in its old file, or in a skill or guide."""
    after, removed = change.after, change.matchers[0].removed
    files = [file for file in after.files.values() if _is_aside(file)] if removed else []
    for path in sorted({placed.file.path for placed in removed} - after.files.keys()):
        if after.snapshot.resolve(path) == path and (document := after.document(path)):
            files.append(ContextFile(path, "guide", document))
    # Away from a heading such as "Gotchas", the same words may not read as a rule.
    former = {_words(rule): rule for _, rule in removed}
    written = {
        words: Placed(
            file, structs.replace(former[words], line=block.line, end_line=block.end_line)
        )
        for file in files
        for block in file.document.blocks
        if (words := tuple(folded_words(block.text))) in former
    }
    placed = (Placed(file, rule) for file in files for rule in after.documents.rules(file.path))
    written |= {_words(each.rule): each for each in placed}
    return {id(rule): written[_words(rule)] for _, rule in removed if _words(rule) in written}


def _is_aside(file: ContextFile) -> bool:
    """Whether a file holds no rules, or is read only on request, as a topic page is."""
    return not file.rules or all(mount.on_request for mount in file.mounts)


def _words(rule: Rule) -> tuple[str, ...]:
    return tuple(folded_words(rule.text))


def _reach(copies: list[Placed], agents: tuple[str, ...]) -> Reach:
    mounts = [mount for file, _ in copies for mount in file.mounts if not mount.on_request]
    loaded = {}
    for agent in agents:
        own = [mount for mount in mounts if agent in mount.readers or mount.family == "context"]
        if own:
            loaded[agent] = _outermost({place for mount in own for place in mount.scope})
    return Reach(_outermost({place for file, _ in copies for place in file.scope}), loaded)


def _outermost(places: set[str]) -> tuple[str, ...]:
    def is_nested(place: str) -> bool:
        return any(paths.is_within(place, other) for other in places - {place})

    return tuple(sorted(place for place in places if not is_nested(place)))
