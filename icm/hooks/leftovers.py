"""The couplings that a turn kept only in part, and the forbidden text that it wrote."""

from collections.abc import Iterator

from msgspec import msgpack

from icm.cache import digest
from icm.context.governing import Rulebook
from icm.hooks.wording import breach_in_words, key_of, listed, rule_in_words
from icm.lint.changes.breaches import broken_bans, broken_couplings
from icm.lint.changes.waivers import Waiver, read_waivers
from icm.repository.globs import is_glob
from icm.repository.snapshot import Snapshot


def broken_rules(
    now: Snapshot,
    then: Snapshot,
    committed: Snapshot,
    rulebooks: list[tuple[bytes, bytes]],
    messages: str,
) -> list[tuple[str, str]]:
    """Each fault's key and words. `messages` are those of the turn's commits."""
    change, faults = _Change(now, then, committed, read_waivers(messages)), list[tuple[str, str]]()
    for coupled, banned in dict.fromkeys(rulebooks):
        faults += change.missing_partners(msgpack.decode(coupled, type=Rulebook))
        faults += change.forbidden_text(msgpack.decode(banned, type=Rulebook))
    return faults


class _Change:
    def __init__(
        self, now: Snapshot, then: Snapshot, committed: Snapshot, waivers: tuple[Waiver, ...]
    ) -> None:
        self.now, self.committed, self.waivers = now, committed, waivers
        self.diff = now.diff_from([then])

    def missing_partners(self, rulebook: Rulebook) -> Iterator[tuple[str, str]]:
        gaps = broken_couplings(self.diff, rulebook)
        # The commit will also hold what was changed before the prompt, and nothing that was undone.
        uncommitted = self.now.diff_from([self.committed]).paths if gaps else []
        for gap in gaps:
            touched = [path for path in gap.touched if path in uncommitted]
            missing = [m for m in gap.coupling.untouched(uncommitted) if self._exists(m)]
            if touched and missing and not self._is_waived("Uncoupled", touched + missing):
                yield (
                    f"left {key_of(gap.rule)}",
                    f"You changed {listed(touched)} but not {listed(missing)}. "
                    f"Rule: {rule_in_words(gap.rule)}",
                )

    def forbidden_text(self, rulebook: Rulebook) -> Iterator[tuple[str, str]]:
        for rule, ban, (path, line, *_) in broken_bans(self.diff, rulebook):
            if not self._is_waived("Allowed", [path]):
                # Another line in a later turn is news, so the key holds the line's text.
                written = digest(self.now.text(path).split("\n")[line - 1].strip())
                yield (
                    f"wrote {key_of(rule)} {path} {written}",
                    f"{path}:{line}: you added {breach_in_words(rule, ban)}",
                )

    def _exists(self, member: str) -> bool:
        found = self.now.first_match(member) if is_glob(member) else self.now.resolve(member)
        return found is not None

    def _is_waived(self, kind: str, members: list[str]) -> bool:
        return any(waiver.kind == kind and waiver.names(members) for waiver in self.waivers)
