"""The map in a terminal. The figures come first, so that a long path cannot push them away."""

from collections.abc import Iterator

from msgspec.structs import replace
from rich.console import Console
from rich.text import Text

from icm.map.model import ContextMap, Load, MappedFile, Place
from icm.map.tree import Branch, layer_tree, printable, short_name
from icm.repository import paths
from icm.text.listing import in_words

_BAR_CELLS = 10
_NEAR_BUDGET = 0.8
_MOST_GLOBS = 2
_HEADER = f"{'':{_BAR_CELLS}} {'tokens':>7} {'budget':>7} {'rules cited':>12}"
_BLANK = Text()


def print_map(context_map: ContextMap) -> None:
    if not context_map.files:
        where = "here; `icm init` starts one" if context_map.path is None else "that applies there"
        print(f"There is no context file {where}.")
        return
    if context_map.path is None:
        lines = [*_whole(context_map), *_couplings(context_map), *_summary(context_map)]
    else:
        lines = [*_at_path(context_map), *_couplings(context_map)]
    console = Console()
    for line in lines:
        if console.is_terminal:
            console.print(line, soft_wrap=True)
        else:
            print(line.plain)


def _whole(context_map: ContextMap) -> Iterator[Text]:
    tree = layer_tree(context_map)
    yield Text(f"{_HEADER}  ", "dim") + Text(printable(tree.label), "bold not dim")
    yield from _branch(tree, "")
    yield from _listed("Skills", [f for f in context_map.files if f.kind == "skill"])
    yield from _listed("Commands", [f for f in context_map.files if f.kind == "command"])
    yield from _listed("Subagents", [f for f in context_map.files if f.kind == "subagent"])
    yield from _listed("Stage inputs", [f for f in context_map.files if f.kind == "reference"])
    yield from (_BLANK, _title("", "The most loaded in one folder"))
    for column, _ in enumerate(tree.place.loads):
        place = max(context_map.places, key=lambda place: place.loads[column].tokens)
        where = f"in {place.path}/" if place.path else "at the root"
        yield _load_line("  ", place.loads[column], where, place.chain_budget)


def _branch(branch: Branch, indent: str) -> Iterator[Text]:
    children: list[MappedFile | Branch] = [*branch.files, *branch.branches]
    for child in children:
        twig, below = ("└─ ", "   ") if child is children[-1] else ("├─ ", "│  ")
        if isinstance(child, MappedFile):
            yield _file_line(indent + twig, short_name(child), child)
        elif len(child.files) == 1 and not child.branches:
            [file] = child.files
            yield _file_line(indent + twig, child.label + short_name(file), file)
        else:
            yield _title(indent + twig, child.label)
            yield from _branch(child, indent + below)


def _at_path(context_map: ContextMap) -> Iterator[Text]:
    [place] = context_map.places
    files = {file.path: file for file in context_map.files}
    title = printable(f"What applies at {place.path or 'the root'}")
    yield Text(f"{_HEADER}  ", "dim") + Text(title, "bold not dim")
    for load in _alike_together(place):
        yield from (_BLANK, _load_line("", load, "", place.chain_budget))
        yield from (_file_line("  ", path, files[path]) for path in load.files)
        yield from (_file_line("+ ", path, files[path]) for path in load.conditional)
    yield from _listed("Stage inputs", [f for f in context_map.files if f.kind == "reference"])


def _alike_together(place: Place) -> Iterator[Load]:
    groups: dict[tuple[str, ...], list[Load]] = {}
    for load in place.loads:
        groups.setdefault((*sorted(load.files), *load.conditional), []).append(load)
    for loads in groups.values():
        yield replace(loads[0], agent=", ".join(load.agent for load in loads))


def _listed(title: str, files: list[MappedFile]) -> Iterator[Text]:
    if files:
        yield from (_BLANK, _title("", title))
        yield from (_file_line("  ", file.path, file) for file in files)


def _title(indent: str, title: str) -> Text:
    return _line(Text(), indent, title, style="bold")


def _load_line(indent: str, load: Load, note: str, budget: int) -> Text:
    return _line(_gauge(load.tokens, budget), indent, load.agent, note, "" if indent else "bold")


def _file_line(indent: str, name: str, file: MappedFile) -> Text:
    share = f"{file.cited}/{file.rules} {file.cited / file.rules:4.0%}" if file.rules else ""
    return _line(_gauge(file.tokens, file.budget) + f" {share:>12}", indent, name, _note(file))


def _line(figures: Text, indent: str, name: str, note: str = "", style: str = "") -> Text:
    padding = " " * max(len(_HEADER) - len(figures), 0)
    tail = printable(f"  {note}") if note else ""
    return Text.assemble(
        figures, f"{padding}  ", (indent, "dim"), (printable(name), style), (tail, "dim")
    )


def _note(file: MappedFile) -> str:
    globs = in_words(file.globs, _MOST_GLOBS)
    aliases = ", ".join(dict.fromkeys(map(paths.name, file.aliases)))
    notes = {
        file.problem: file.problem,
        f"also {aliases}": aliases,
        f"for {globs}": globs,
        "on request": file.loading == "on request" and file.kind == "layer",
        "rules sections": file.is_excerpt,
        "memory index": file.kind == "index",
    }
    return "; ".join(note for note, applies in notes.items() if applies)


def _gauge(tokens: int, budget: int | None) -> Text:
    if not budget:
        return Text(f"{'':{_BAR_CELLS}} {tokens:7,}")
    if tokens > budget:
        used = Text.assemble((f"{'over ':■<{_BAR_CELLS}} {tokens:7,}", "red"))
    else:
        filled = max(round(_BAR_CELLS * tokens / budget), 1)
        color = "yellow" if tokens > budget * _NEAR_BUDGET else "green"
        bar = (("■" * filled, color), ("·" * (_BAR_CELLS - filled), "dim"))
        used = Text.assemble(*bar, f" {tokens:7,}")
    return used.append(f" {budget:7,}", "dim")


def _couplings(context_map: ContextMap) -> Iterator[Text]:
    for coupling in context_map.coupled:
        yield from (_BLANK, Text(printable(f"Change together ({coupling.file}:{coupling.line})")))
        yield from (Text(printable(f"  {path}")) for path in coupling.paths)
    for chain in context_map.chains:
        cause = f"{'A new file in' if chain.added else 'A change to'} {', '.join(chain.when)}"
        yield from (_BLANK, Text(printable(f"{cause} needs ({chain.file}:{chain.line})")))
        yield from (Text(printable(f"  {path}")) for path in chain.also)
        yield from (Text(printable(f"    in turn: {path}")) for path in chain.in_turn)


def _summary(context_map: ContextMap) -> Iterator[Text]:
    files = context_map.files
    parts = []
    for kind, noun in (("layer", "layer"), ("skill", "skill"), ("memory", "memory fact")):
        if sizes := [file.tokens for file in files if file.kind == kind]:
            parts.append(
                f"{len(sizes):,} {noun}{'s' if len(sizes) > 1 else ''} ({sum(sizes):,} tokens)"
            )
    over = sum(file.is_over_budget for file in files)
    yield from (_BLANK, Text(f"{', '.join(parts) or 'No layers'}; {over or 'none'} over budget."))
    if rules := sum(file.rules for file in files):
        cited = sum(file.cited for file in files)
        yield Text(f"Rules that cite an incident: {cited:,} of {rules:,} ({cited / rules:.0%}).")
        if decided := sum(file.decided for file in files):
            yield Text(f"Rules that cite a decision: {decided:,}.")
