"""The two sides of a change."""

from collections.abc import Callable
from functools import cached_property

from icm.context.model import Context
from icm.errors import IcmError
from icm.lint.changes.rewording import RuleMatcher
from icm.lint.finding import Related
from icm.rules.delta import DiffDelta
from icm.rules.judge import Breach, judge
from icm.rules.read import heeded_rules
from icm.rules.replayed import breaks_a_rule
from icm.rules.rulebook import Governing, Rulebook
from icm.rules.waivers import Waiver


class Change:
    """The contexts before and after, and what differs between them."""

    def __init__(
        self, before: list[Context], after: Context, waivers: tuple[Waiver, ...] = ()
    ) -> None:
        self.before = before
        """One side, or one for each parent of a merge."""
        self.after = after
        self.waivers = waivers
        self.diff = after.snapshot.diff_from([side.snapshot for side in before])

    @property
    def paths(self) -> list[str]:
        """The paths that differ from every earlier side. `diff` has narrower questions."""
        return self.diff.paths

    @cached_property
    def matchers(self) -> list[RuleMatcher]:
        return [RuleMatcher(side, self.after) for side in self.before]

    @cached_property
    def breaches(self) -> list[Breach]:
        """What `judge` finds, by the rules of every side."""
        is_broken = breaks_a_rule(self.diff, self._rulebook)
        # Asked for the record: a cached answer may outlive this commit, and the earlier rules.
        breaks_a_rule(self.diff, (own := heeded_rules(self.after)).since(own))
        bans = [ban for _, ban in self._rulebook.bans]
        self.require_earlier_versions(lambda path: any(ban.applies_to(path) for ban in bans))
        return judge(self._rulebook, DiffDelta(self.diff), self.waivers) if is_broken else []

    def require_earlier_versions(self, is_needed: Callable[[str], bool] = bool) -> None:
        """Raise if a partial clone lacks a file that was asked for, and so hides what is new."""
        for side in (context.snapshot for context in self.before):
            lacking = side.not_downloaded - self.after.snapshot.not_downloaded
            if path := min(filter(is_needed, lacking), default=""):
                raise IcmError(
                    f"this partial clone lacks the earlier version of {path}",
                    f"download it with `git show {side.head}:{path}`, or clone without `--filter`",
                )

    def place_of(self, rule: Governing) -> Related:
        """Where a breached rule is written."""
        if rule in self._rulebook.entries:
            return Related(rule.path, rule.line, "the rule")
        return Related(rule.path, rule.line, "the rule, as it stood before this change")

    @cached_property
    def _rulebook(self) -> Rulebook:
        return heeded_rules(self.after).since(*map(heeded_rules, self.before))
