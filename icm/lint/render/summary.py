"""The last line of a report."""


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def nothing_new(files: int, *, is_empty: bool) -> str:
    if is_empty:
        return "The comparison is empty: no file differs, so nothing was checked."
    return f"No new findings in {counted(files, 'context file')}."


def tally(severities: list[str], files: int, *, are_new: bool) -> str:
    if not severities:
        return f"No findings in {counted(files, 'context file')}."
    counts = [(severities.count(level), level) for level in ("error", "warning", "hint")]
    parts = [
        counted(count, f"new {level}" if are_new else level) for count, level in counts if count
    ]
    return f"{', '.join(parts)} in {counted(files, 'context file')}."
