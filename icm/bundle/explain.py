"""`--explain`: why each thing is in or out, and what that saves."""

from collections import Counter
from collections.abc import Iterator

from icm.bundle.model import Bundle, Item
from icm.lint.render.plain import printable

_MOST_ALIKE = 12


def explain(bundle: Bundle) -> str:
    return "".join(f"{printable(line)}\n" for line in _lines(bundle))


def _lines(bundle: Bundle) -> Iterator[str]:
    if bundle.scope_reasons:
        width = max(len(entry.path) for entry in bundle.scope_reasons)
        yield "Scope"
        yield from (f"  {e.path or '.':{width}}  {e.reason}" for e in bundle.scope_reasons)
        yield ""
    thread = [Item("thread", "", bundle.thread_tokens, "what people wrote")]
    included = bundle.items + (thread if bundle.thread_tokens else [])
    for title, items in (
        ("In", included),
        ("In part", bundle.excerpts),
        ("Left out", bundle.omitted),
    ):
        if items:
            yield from (title, *_rows(items), "")
    if bundle.commits:
        yield from ("Past commits", *(f"  {c.id[:9]}  {c.title}" for c in bundle.commits), "")
    yield f"{bundle.tokens:,} tokens of a budget of {bundle.budget:,}."
    if unaided := bundle.unaided_tokens:
        sent = sum(item.tokens for item in bundle.items + bundle.excerpts)
        effect = "saves" if sent <= unaided else "adds"
        yield (
            f"By itself, an agent would load {unaided:,} tokens of context for these paths. "
            f"The bundle has {sent:,}: it {effect} {abs(unaided - sent) * 100 // unaided}%."
        )


def _rows(items: list[Item]) -> Iterator[str]:
    """Many facts or skills with one reason fold into a line; the JSON has each."""
    alike = Counter((item.kind, item.reason) for item in items if item.kind != "layer")
    folded = [group for group, count in alike.items() if count > _MOST_ALIKE]
    rows = [item for item in items if (item.kind, item.reason) not in folded]
    for kind, reason in folded:
        tokens = sum(item.tokens for item in items if (item.kind, item.reason) == (kind, reason))
        rows.append(Item(kind, f"{alike[kind, reason]:,} files", tokens, reason))
    width = min(max(len(row.path) for row in rows), 60)
    return (f"  {r.tokens:>7,}  {r.kind:9}  {r.path:{width}}  {r.reason}" for r in rows)
