"""The trials of rules, as text for a person."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TypeVar

from icm.lint.render.plain import printable
from icm.lint.render.summary import counted
from icm.repository import paths
from icm.rules.audit.model import Audit, Line, Status, Stop, Trial
from icm.rules.audit.trial import is_noisy
from icm.rules.expiry import is_issue
from icm.text.backticks import code_span
from icm.text.listing import in_words

Item = TypeVar("Item")

_WORST_FIRST = ("broken", "noisy", "expired", "idle", "kept", "hook-only", "prose")
_WIDTH = 100
_ROWS_ON_A_SCREEN = 8
_MOST_LISTED = 5
_MOST_MATCHES = 15
_MOST_IN_A_GLANCE = 3
_ADVICE: dict[Status, str] = {
    "broken": "mend what got past the rule; if those commits were right, narrow or retire it.",
    "noisy": "narrow the directive's text or paths, or add `except`, and try it again.",
    "expired": "delete the rule, which acts until you do. That saves {tokens}.",
    "idle": "retire a rule whose cause is gone, and keep one that still holds. Idle: {tokens}.",
    "prose": "a ban on a text, path or command, or a coupling, could be a directive, and be tried.",
}


def overview_text(audit: Audit, *, lists_all: bool) -> str:
    """Each rule in two lines, worst first. Unless `lists_all`, only as many as fit a screen."""
    if not audit.rules:
        return "There is no rule to try. `icm rule add` writes one."
    trials = worst_first(audit.rules)
    counts = Counter(trial.status for trial in trials)
    tally = ", ".join(f"{count:,} {status}" for status, count in counts.items())
    lines = [
        f"{counted(len(trials), 'rule')}, tried on {counted(audit.commits, 'commit')}: {tally}."
    ]
    shown = trials if lists_all else _screenful(trials)
    lines += [""] if shown else []
    for trial in shown:
        lines.append(_cut(f"{trial.status:9} {_place(trial)}  {trial.text}"))
        if trial.status != "prose":
            lines.append(_cut(f"{'':9} {evidence(trial)}"))
    if hidden := len(trials) - len(shown) - (0 if lists_all else counts["prose"]):
        lines.append(f"And {hidden:,} more: `icm rule audit .` lists every rule.")
    steps = list(_steps(trials))
    if example := next((trial for trial in trials if trial.stopped or trial.matches), None):
        steps.insert(0, f"`icm rule audit {_argument(example)}` shows a rule's stops and matches.")
    steps += ["The `icm-tend` skill has your agent do this." if steps else "Nothing: all is well."]
    return _shown([*lines, "", "What to do", *(f"  {step}" for step in steps)])


def details_text(audit: Audit) -> str:
    return "\n\n".join(_shown(list(_details(trial, audit.commits))) for trial in audit.rules)


def new_rule_text(audit: Audit) -> str:
    """The few lines with which `icm rule add` ends."""
    (trial,) = audit.rules
    lines = [f"Trial on the last {counted(audit.commits, 'commit')}:"]
    if trial.matches:
        lines.append(f"  {breaking_today(trial)}: the same bug still live, or too wide a rule.")
        lines += _listed_lines(trial.matches, _MOST_IN_A_GLANCE, "    ")
    lines += [f"  {sentence}" for sentence in findings_of(trial)]
    if trial.stopped or len(trial.matches) > _MOST_IN_A_GLANCE:
        lines.append(f"  `icm rule audit {_argument(trial)}` shows each.")
    return _shown(["", *lines])


def evidence(trial: Trial) -> str:
    """The figures behind a rule's status, in one line."""
    if trial.status in ("expired", "idle"):
        parts = [_why_outlived(trial), f"costs {counted(trial.tokens, 'token')}"]
    elif trial.status in ("prose", "hook-only"):
        parts = [f"governs {counted(trial.touched, 'commit')}"]
    else:
        parts = [f"stops {len(trial.stopped):,} of {counted(trial.touched, 'commit')}"]
    if late := len(_since_written(trial)):
        parts.append(f"{late:,} since it was written")
    if trial.matches:
        parts.append(breaking_today(trial))
    if trial.catches_incident is False:
        parts.append("misses its incident")
    if trial.refusals:
        parts.append(f"refused {counted(trial.refusals, 'time')} here")
    return "; ".join(parts)


def findings_of(trial: Trial) -> Iterator[str]:
    """What the history says of a rule, in sentences."""
    commits = counted(trial.touched, "commit")
    if not trial.is_judged:
        yield f"It has no directive that history can try, and governs {commits}."
        if trial.demands:
            yield f"The agent hook holds it as written: {'; '.join(trial.demands)}."
    elif trial.touched:
        yield f"It would have stopped {len(trial.stopped):,} of the {commits} in its paths."
    else:
        yield "No commit changed its paths."
    if trial.is_judged and trial.incidents:
        yield _on_the_incident(trial)
    if is_noisy(len(trial.stopped), trial.touched):
        yield "It looks noisy: a rule that stops a quarter of its commits mostly stops honest work."
    if names := Counter(line.word for line in _all_lines(trial) if line.in_longer_name):
        commonest = (code_span(name[:_WIDTH]) for name, _ in names.most_common())
        yield f"It matches inside longer names: {in_words(commonest, _MOST_IN_A_GLANCE)}."
    if trial.status == "expired":
        yield f"It has expired: {_why_outlived(trial)}."


def _on_the_incident(trial: Trial) -> str:
    cited = in_words(trial.incidents, conjunction="or")
    if trial.catches_incident is None:
        return f"No fix for {cited} is in this clone, so it was not tried on its incident."
    if trial.catches_incident:
        return f"It catches its incident: the fix for {cited} mended a breach of it."
    return f"It misses its incident: the fix for {cited} removed no match, and added no partner."


def _details(trial: Trial, commits: int) -> Iterator[str]:
    yield f"{_place(trial)}: {trial.status}, on the last {counted(commits, 'commit')}"
    yield f"  {trial.text}"
    yield from (f"    {demand}" for demand in trial.demands)
    written = trial.written
    when = f"on {written.date} in {written.id[:7]}" if written else "by no commit in this clone"
    yield f"  Written {when}. It costs {counted(trial.tokens, 'token')}."
    yield from (f"  {sentence}" for sentence in findings_of(trial))
    if trial.refusals:
        yield f"  The agent hook has stopped an agent {counted(trial.refusals, 'time')} for it."
    if trial.stopped:
        yield from ("", "Stops, newest first")
        for stop in trial.stopped:
            yield from _stop(stop)
    if trial.matches:
        yield from ("", breaking_today(trial))
        yield from _listed_lines(trial.matches, _MOST_MATCHES, "  ")
    yield from _tallies(trial)
    if steps := list(_steps([trial])):
        yield from ("", "What to do", *(f"  {step}" for step in steps))


def _stop(stop: Stop) -> Iterator[str]:
    mark = "[waived] " if stop.waived else "[since written] " if stop.since_written else ""
    yield _cut(f"  {stop.id[:7]} {stop.date} {mark}{stop.title}")
    if stop.lines:
        first, *others = stop.lines
        more = f" (and {len(others):,} more)" if others else ""
        yield f"      {first.path}:{first.line}{more}  {first.text}"
    else:
        left_out = f" but not {in_words(stop.missing, 2, 'or')}" if stop.missing else ""
        yield f"      changed {in_words(stop.paths, 1)}{left_out}"


def _tallies(trial: Trial) -> Iterator[str]:
    """The matched words and their folders, which show where to narrow a rule."""
    files = [path for stop in trial.stopped for path in stop.paths if not stop.lines]
    files += [line.path for line in _all_lines(trial)]
    tallies = {
        "Words": Counter(code_span(line.word[:_WIDTH]) for line in _all_lines(trial)),
        "Folders": Counter(f"{paths.parent(path) or '.'}/" for path in files),
        "Left out": Counter(member for stop in trial.stopped for member in stop.missing),
    }
    if files:
        yield ""
    for title, counts in tallies.items():
        if counts:
            ranked = (f"{name} ({count:,})" for name, count in counts.most_common())
            yield f"{title + ':':9} {in_words(ranked, _MOST_LISTED)}"


def _steps(trials: list[Trial]) -> Iterator[str]:
    """What to do about each status among the trials."""
    for status, advice in _ADVICE.items():
        if own := [trial for trial in trials if trial.status == status]:
            tokens = counted(sum(trial.tokens for trial in own), "token")
            yield f"{status}: {advice.format(tokens=tokens)}"


def _screenful(trials: list[Trial]) -> list[Trial]:
    """The worst of each status, and then, if there is room, the rules that are fine."""
    tried = [trial for trial in trials if trial.status != "prose"]
    fine = [t for t in tried if t.status in ("kept", "hook-only") and not t.matches]
    troubled = [trial for trial in tried if trial not in fine]
    worst = _in_turns(troubled, lambda trial: trial.status, _ROWS_ON_A_SCREEN)
    return (worst + fine)[:_ROWS_ON_A_SCREEN]


def _in_turns(items: list[Item], group: Callable[[Item], str], most: int) -> list[Item]:
    """At most so many items, in their order, taken from each group in turn."""
    seen, turns = Counter[str](), []
    for item in items:
        turns.append(seen[group(item)])
        seen[group(item)] += 1
    chosen = sorted(range(len(items)), key=turns.__getitem__)[:most]
    return [items[at] for at in sorted(chosen)]


def worst_first(trials: list[Trial]) -> list[Trial]:
    def rank(trial: Trial) -> tuple[int, ...]:
        sizes = len(_since_written(trial)), len(trial.matches), len(trial.stopped), trial.tokens
        return _WORST_FIRST.index(trial.status), *(-size for size in sizes)

    return sorted(trials, key=rank)


def _since_written(trial: Trial) -> list[Stop]:
    return [stop for stop in trial.stopped if stop.since_written and not stop.waived]


def _all_lines(trial: Trial) -> list[Line]:
    """The lines of past stops, and those of today that no stop shows."""
    past = [line for stop in trial.stopped for line in stop.lines]
    known = {(line.path, line.text) for line in past}
    return past + [line for line in trial.matches if (line.path, line.text) not in known]


def _why_outlived(trial: Trial) -> str:
    if trial.status == "idle":
        places = (place for place in trial.governs if place != ".")
        return f"no commit changed {in_words(places, 1, 'or') or 'any of its files'}"
    until = trial.until or ""
    return f"{until} is closed" if is_issue(until) else f"its last day was {until}"


def breaking_today(trial: Trial) -> str:
    count = len(trial.matches)
    return f"{counted(count, 'line')} {'breaks' if count == 1 else 'break'} it today"


def _listed_lines(lines: list[Line], most: int, indent: str) -> Iterator[str]:
    """The first line of each file before the second of any, so that one file hides no other."""
    shown = _in_turns(lines, lambda line: line.path, most)
    yield from (f"{indent}{line.path}:{line.line}  {line.text}" for line in shown)
    if len(lines) > most:
        yield f"{indent}and {len(lines) - most:,} more"


def _argument(trial: Trial) -> str:
    """A rule's place, quoted if a shell would split or expand it."""
    return shlex.quote(_place(trial))


def _place(trial: Trial) -> str:
    return f"{trial.path}:{trial.line}"


def _cut(line: str) -> str:
    """Masking comes first, since half of a credential would not be recognised."""
    line = printable(line)
    return line if len(line) <= _WIDTH else f"{line[: _WIDTH - 1]}…"


def _shown(lines: list[str]) -> str:
    return "\n".join(map(printable, lines))
