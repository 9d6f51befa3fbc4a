"""What a rule demands, in words."""

from collections.abc import Iterable, Iterator

from icm.rules.rulebook import Governing
from icm.text.backticks import code_span


def demands_of(entry: Governing) -> Iterator[str]:
    """Each of a rule's directives, in words."""
    for coupling in entry.couplings:
        if coupling.is_set:
            yield f"change together: {paths_in_words(coupling.also)}"
        else:
            cause = "a new file in" if coupling.added else "a change to"
            yield (
                f"{cause} {paths_in_words(coupling.when, coupling.excepted)} "
                f"needs a change to {paths_in_words(coupling.also)}"
            )
    for ban in entry.bans:
        what = "the pattern" if ban.is_pattern else "the text"
        yield f"forbids {what} {code_span(ban.text)} in {paths_in_words(ban.paths, ban.excepted)}"
    for barred in entry.barred:
        what = "an agent's edits to" if barred.only_tools else "adding or editing"
        yield f"forbids {what} {paths_in_words(barred.paths, barred.excepted)}"
    for command in entry.commands:
        yield f"{'asks before' if command.asks else 'forbids'} the command {command.in_words}"
    if entry.until:
        yield f"until {entry.until}"


def paths_in_words(members: Iterable[str], excepted: Iterable[str] = ()) -> str:
    listed = ", ".join(code_span(member or ".") for member in members)
    return f"{listed} (except {paths_in_words(excepted)})" if excepted else listed
