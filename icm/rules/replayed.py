"""`judge` as a question to a diff, so that a commit that breaks no rule reuses the cached lint."""

import pickle

from icm.repository.diff import Diff
from icm.rules.delta import DiffDelta
from icm.rules.judge import judge
from icm.rules.rulebook import Rulebook


def breaks_a_rule(diff: Diff, rulebook: Rulebook) -> bool:
    return bool(rulebook.entries or rulebook.earlier) and diff.ask(_breaks, pickle.dumps(rulebook))


def _breaks(diff: Diff, pickled: bytes) -> bool:
    rulebook: Rulebook = pickle.loads(pickled)
    rules = [*rulebook.entries, *(rulebook.earlier or ())]
    # While these questions get no for a reply, the commit hook does not even import this module.
    triggers = [member for rule in rules for coupling in rule.couplings for member in coupling.when]
    triggers += [member for rule in rules for ban in rule.barred for member in ban.paths]
    bans = [ban for rule in rules for ban in rule.bans]
    is_suspect = (triggers and diff.within(triggers)) or any(
        diff.may_hold(ban.paths, "" if ban.is_pattern else ban.text) for ban in bans
    )
    return bool(is_suspect and judge(rulebook, DiffDelta(diff)))
