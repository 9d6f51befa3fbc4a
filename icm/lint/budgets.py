"""How much an agent is given to read, against the budgets."""

from collections.abc import Iterator
from itertools import accumulate

from icm.context.document import Heading
from icm.context.loading import Load, loads
from icm.context.model import Context, ContextFile
from icm.lint.finding import Finding
from icm.repository import paths

_MOST_SECTIONS_NAMED = 3
_MOST_TITLE_CHARACTERS = 60


def file_finding(context: Context, file: ContextFile) -> Finding | None:
    budget = context.budget(file)
    if budget is None or file.tokens <= budget:
        return None
    return Finding(
        path=file.path,
        message=f"{file.tokens:,} tokens, against a budget of {budget:,}",
        help=_what_to_cut(file),
        is_proved=not file.mounts or any(mount.family != "readme" for mount in file.mounts),
    )


def _what_to_cut(file: ContextFile) -> str:
    advice = "move module detail to that module, history to memory, and cut what the code shows"
    named = [
        f'"{heading.text[:_MOST_TITLE_CHARACTERS]}" (line {heading.line}, about {tokens:,} tokens)'
        for heading, tokens in _largest_sections(file)
    ]
    return f"the largest sections: {', '.join(named)}; {advice}" if named else advice


def _largest_sections(file: ContextFile) -> list[tuple[Heading, int]]:
    """Sections that do not overlap, each with its share of the file's tokens."""
    document = file.document
    offsets = [0, *accumulate(len(line) + 1 for line in document.lines)]

    def size(heading: Heading) -> int:
        return offsets[heading.end_line] - offsets[heading.line - 1]

    def holds(outer: Heading, inner: Heading) -> bool:
        return outer.line < inner.line <= outer.end_line

    headings = sorted((h for h in document.headings if file.holds(h.line)), key=size, reverse=True)
    chosen: list[Heading] = []
    for heading in headings:
        # A title, or a heading over most of the file, says less than its subsections do.
        is_wrapper = 2 * size(heading) > len(file.text) and any(holds(heading, h) for h in headings)
        if not is_wrapper and not any(holds(outer, heading) for outer in chosen):
            chosen.append(heading)
        if len(chosen) == _MOST_SECTIONS_NAMED:
            break
    return [(heading, file.tokens * size(heading) // len(file.text)) for heading in chosen]


def excessive_loads(context: Context) -> list[Load]:
    """The loads over their chain budget, outer folders first. Nobody works in a fixture."""
    return [
        load
        for load in loads(context)
        if load.tokens > context.chain_budget(load.path)
        and not any(file.is_inert for file in load.files)
    ]


def load_findings(context: Context) -> Iterator[Finding]:
    """One finding for each outermost folder that is over its chain budget, on its largest file."""
    over: set[tuple[str, str]] = set()
    told: set[str] = set()  # several agents often read the same files
    for load in excessive_loads(context):
        if any((load.agent, folder) in over for folder in paths.ancestors(load.path)):
            continue
        over.add((load.agent, load.path))
        own = [file for file in load.files if file.folder == load.path] or load.files
        largest = max(own, key=lambda file: file.tokens)
        if largest.path not in told and (len(load.files) > 1 or not file_finding(context, largest)):
            told.add(largest.path)
            yield load_finding(context, load, largest)


def load_finding(context: Context, load: Load, file: ContextFile) -> Finding:
    largest = sorted(load.files, key=lambda part: -part.tokens)[:4]
    return Finding(
        path=file.path,
        message=f"{load.agent} loads {load.tokens:,} tokens in `{load.path or '.'}/`, "
        f"against a budget of {context.chain_budget(load.path):,}",
        help="the largest: " + ", ".join(f"{part.path} ({part.tokens:,})" for part in largest),
    )
