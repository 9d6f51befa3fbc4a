"""Which findings are new."""

from collections import Counter
from collections.abc import Collection, Iterator

from icm.context.model import Context
from icm.lint.changes.change import Change
from icm.lint.changes.coupled import partial_changes
from icm.lint.changes.growth import new_excesses
from icm.lint.checks.incidents import uncited
from icm.lint.engine import Engine, in_order, lint
from icm.lint.finding import Finding
from icm.lint.references.dead import dead_references
from icm.lint.references.symbols import stale_symbols
from icm.lint.registry import RULES
from icm.lint.rewording import Succession
from icm.repository.code import is_code, words_in


def new_findings(change: Change, names: Collection[str] = RULES) -> list[Finding]:
    after, engine = change.after, Engine(change.after)
    # These rules have their own idea of what is new; the rest are compared finding by finding.
    own_comparison = {
        "over-budget": new_excesses(change.before, after),
        "missing-incident": _newly_uncited(change),
        "coupled-change": partial_changes(change),
        "stale-symbol": _newly_stale(change),
    }
    findings = lint(after, [name for name in names if name not in own_comparison])
    for before, succession in zip(change.before, change.successions, strict=True):
        findings = _absent_from(before, succession, change, findings)
    for name, found in own_comparison.items():
        if name in names and engine.is_on(name):
            findings += engine.admit(name, found)
    after.snapshot.save()
    return in_order(findings)


def _absent_from(
    before: Context, succession: Succession, change: Change, findings: list[Finding]
) -> list[Finding]:
    if not findings:
        return []
    continued = {
        rule.text
        for file in change.after.files.values()
        for rule in file.rules
        if succession.predecessor(rule)
    }
    findings = [finding for finding in findings if finding.subject not in continued]
    old = lint(before, {finding.rule for finding in findings})
    renamed = _renamed_files(before, change.after)
    for finding in old:
        finding.identity = _identity(finding, renamed)
    allowance = Counter((_family(finding), finding.identity) for finding in old)
    for text in {finding.identity for finding in findings if _family(finding) == "dead"}:
        missing = dead_references(before).count_missing(text)
        allowance["dead", text] = max(allowance["dead", text], missing)
    lines = {(f.path, f.identity, _line(before, f)) for f in old}

    def is_on_a_new_line(finding: Finding) -> bool:
        return (finding.path, _identity(finding, {}), _line(change.after, finding)) not in lines

    new = []
    # Of several alike, those on a line that was already there are the old ones.
    for finding in sorted(findings, key=is_on_a_new_line):
        key = _family(finding), _identity(finding, {})
        allowance[key] -= 1
        if allowance[key] < 0:
            new.append(finding)
    return new


def _family(finding: Finding) -> str:
    """A dead path that is rewritten as a link is the same dead path."""
    return "dead" if finding.rule.startswith("dead-") else finding.rule


def _identity(finding: Finding, renamed: dict[str, str]) -> str:
    identity = finding.identity or f"{finding.path} {finding.message}"
    if finding.path in renamed and _family(finding) != "dead":
        return identity.replace(finding.path, renamed[finding.path])
    return identity


def _line(context: Context, finding: Finding) -> str:
    file = context.files.get(finding.path)
    return file.document.excerpt(finding.line, finding.line) if file else ""


def _renamed_files(before: Context, after: Context) -> dict[str, str]:
    arrived = {f.document.text: path for path, f in after.files.items() if path not in before.files}
    left = (file for path, file in before.files.items() if path not in after.files)
    return {file.path: arrived[text] for file in left if (text := file.document.text) in arrived}


def _newly_uncited(change: Change) -> Iterator[Finding]:
    """A citation that was already on a heading does not cover a rule added below it."""
    written, old_citations = _citations(change.after), list(map(_citations, change.before))
    fresh = {ref for ref in written if all(written[ref] > old[ref] for old in old_citations)}
    for file in change.after.of_kind("layer"):
        for rule in file.rules:
            if rule.citations or file.is_private:
                continue
            earlier = [found[1] for s in change.successions if (found := s.predecessor(rule))]
            if earlier:
                is_uncited = not rule.cited and all(old.cited for old in earlier)
            else:
                is_uncited = not any(c.kind != "none" and c.ref in fresh for c in rule.inherited)
            if is_uncited:
                finding = uncited(file, rule)
                if rule.cited:
                    finding.message = "this rule is new, and its section's incident is older"
                yield finding


def _citations(context: Context) -> Counter[str]:
    return Counter(c.ref for file in context.files.values() for c in file.document.citations)


def _newly_stale(change: Change) -> Iterator[Finding]:
    """Only a name that the change wrote, or took out of a file, can have gone stale by it."""
    after = change.after
    suspects = {symbol.name for _, symbol in after.named_symbols}
    for before in change.before:
        old, new = before.snapshot, after.snapshot
        edited = [path for path in change.paths if is_code(path) and path in old.files]
        remaining = dict(new.stream(path for path in edited if path in new.files))
        lost = set[str]()
        for path, content in old.stream(edited):
            lost |= (words_in(content) & suspects) - words_in(remaining.get(path))
        suspects -= {symbol.name for _, symbol in before.named_symbols} - lost
    if suspects:
        yield from stale_symbols(after, suspects, change.before[0].snapshot.head)
