"""All the suggestions for a repository."""

from icm.context.model import Context
from icm.repository.history.log import COMMITS_READ, Log
from icm.suggest.couplings.find import CouplingFinder
from icm.suggest.model import Suggestions

_FEWEST_COMMITS = 50


def suggest(context: Context) -> Suggestions:
    """The couplings to offer, with a note if the history at hand hides some."""
    snapshot = context.snapshot
    if not (snapshot.git and snapshot.head):
        return Suggestions([], ["there is no git history here, so no couplings were looked for"])
    log = snapshot.history.log()
    note = _limit_of(log)
    couplings = CouplingFinder(context, snapshot.git, log.commits).find()
    return Suggestions(couplings, [note] if note else [])


def _limit_of(log: Log) -> str | None:
    commits = "1 commit" if len(log.commits) == 1 else f"{len(log.commits):,} commits"
    if not log.is_whole:
        return f"this partial clone shows the files of only {commits}; clone it without `--filter`"
    if log.is_shallow and len(log.commits) < COMMITS_READ:
        return f"this clone is shallow, with {commits}; `git fetch --unshallow` may show more"
    if len(log.commits) < _FEWEST_COMMITS:
        return f"with {commits}, the history is too short to show many couplings"
    return None
