"""The map as a Mermaid flowchart, to paste into a README or a pull request."""

import re
from collections.abc import Iterator

from icm.map.model import ContextMap, MappedFile
from icm.map.tree import Branch, layer_tree, printable, short_name

_ARROWS = {"import": "-. imports .->", "input": "-. reads .->"}


def render_mermaid(context_map: ContextMap) -> str:
    """Folders, layers, imports, stage inputs and chains. Facts and skills would swamp a diagram."""
    files = [file for file in context_map.files if file.kind in ("layer", "index", "reference")]
    ids = {file.path: f"file{number}" for number, file in enumerate(files)}
    lines: list[str] = []
    if context_map.path is None:
        lines += _branch(layer_tree(context_map), "root", ids)
        lines += [_node(ids[f.path], f.path, f) for f in files if f.kind == "reference"]
    else:
        lines.append(f'root(["{_text(context_map.path or context_map.name)}"])')
        lines += [f"{_node(ids[file.path], file.path, file)} --> root" for file in files]
    lines += [
        f"{ids[link.source]} {_ARROWS[link.form]} {ids[link.target]}"
        for link in context_map.links
        if link.form in _ARROWS and link.source in ids and link.target in ids
    ]
    lines += _chains(context_map)
    lines.append("classDef over stroke:#d1242f,stroke-width:3px")
    return "\n  ".join(["flowchart LR", *lines]) + "\n"


def _branch(branch: Branch, node: str, ids: dict[str, str]) -> Iterator[str]:
    yield f'{node}(["{_text(branch.label)}"])'
    for file in branch.files:
        yield f"{node} --- {_node(ids[file.path], short_name(file), file)}"
    for number, child in enumerate(branch.branches):
        yield from _branch(child, f"{node}_{number}", ids)
        yield f"{node} --> {node}_{number}"


def _chains(context_map: ContextMap) -> Iterator[str]:
    """Each coupled path is one node, so couplings that share a path are drawn as a chain."""
    pairs = [(a, b) for chain in context_map.chains for a in chain.when for b in chain.also]
    members = dict.fromkeys(path for pair in pairs for path in pair)
    ids = {path: f"coupled{number}" for number, path in enumerate(members)}
    yield from (f'{node}[/"{_text(path or ".")}"/]' for path, node in ids.items())
    yield from (f"{ids[cause]} == needs ==> {ids[partner]}" for cause, partner in pairs)


def _node(node: str, name: str, file: MappedFile) -> str:
    facts = [
        f"{file.tokens:,} / {file.budget:,} tokens" if file.budget else f"{file.tokens:,} tokens"
    ]
    if file.rules:
        facts.append(f"{file.cited} of {file.rules} rules cited")
    label = "<br>".join([_text(name), *facts])
    style = ":::over" if file.is_over_budget else ""
    return f'{node}["{label}"]{style}'


def _text(text: str) -> str:
    """Anything that Mermaid, Markdown or HTML could read as syntax goes by its number."""
    return re.sub(r"[^\w ./-]|(?<![^\W_])_", lambda c: f"#{ord(c[0])};", printable(text))
