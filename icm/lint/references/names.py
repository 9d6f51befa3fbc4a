"""Names that the repository had when the text was written, and has lost."""

import re
from collections.abc import Callable, Iterator

from icm.context.document import Symbol
from icm.context.model import Context, ContextFile
from icm.lint.changes.change import Change
from icm.lint.finding import Edit, Finding
from icm.lint.references import shapes
from icm.lint.references.dead import is_current, is_ignored
from icm.lint.references.suspect import is_reworded
from icm.lint.references.wording import Wording
from icm.lint.reuse import per_file_with_repository
from icm.repository import paths
from icm.repository.definitions import Sought, find_definers, find_loss
from icm.repository.history.mentions import Writing, find_writings, written_now
from icm.repository.history.removals import History
from icm.repository.history.renames import fate_of
from icm.repository.snapshot import Snapshot
from icm.repository.words import find_words

Mention = tuple[ContextFile, Symbol]

# Lines that make a name the repository's own, for each kind of name. `__it__` stands for it.
_DEFINITIONS = {
    "code": (
        r"\b(?:def|class|function|func|fn|fun|struct|enum|trait|interface|type|module|record|model"
        r"|const|let|static|define|(?i:procedure|view|table))[ *!]+"
        r"(?:\([^()]*\) )?(?:self\.)?__it__\b"
        r"|^(?:export )?(?:(?:var|val) )?__it__ *(?::[^=]+)?=[^=]"
        r"|^\s*(?:[\w<>\[\],.?*&:]+ +)*__it__(?:<[^()]*>)?\([^;]*\)[^;=]*\{$"
        r"|^\s*(?:pub |readonly )?__it__\??: [A-Za-z]|^\s*__it__ (?:struct|interface|= iota)"
        r"""|["']__it__["']|\b(?:env|secrets|vars)\.__it__\b"""
    ),
    "flag": r"""(?i)(?:arg|opt|flag|case).*["' ]-*__it__\b|^\s*["']-*__it__["' ]|^\s*-*__it__\)""",
    "subcommand": r"""(?i)(?:command|parser|cmd|use:|case|name).*["']__it__["' ]""",
    "word": r"""["']__it__ ?(?:["'] ?[:,\]]|[<>=~\[])|^\s*(?:gem ["'])?__it__ ?(?:["'<>=~\[]|$)""",
}
_CALLED_BY_NAME = re.compile(
    r"(?:^|/)(?:skills/(?P<skill>[^/]+)/SKILL|(?:commands|agents|prompts)/(?:.*/)?(?P<file>[^/.]+))"
    r"(?:\.prompt|\.agent)?\.md$"
)


def stale_names(context: Context) -> list[Finding]:
    def judge(wanted: set[str]) -> Iterator[Finding]:
        history = context.snapshot.history
        mentions = [mention for mention in _mentions(context) if mention[0].path in wanted]
        # A name that was written just now cannot have been lost since, which spares a search.
        new = written_now(history, [(file.path, symbol.name) for file, symbol in mentions])
        return _stale(context, history, [m for m in mentions if (m[0].path, m[1].name) not in new])

    return per_file_with_repository([context], judge, "names")


def newly_stale_names(change: Change) -> Iterator[Finding]:
    """Only a name that the change took out of a file can have gone stale by it."""
    after, base = change.after, change.before[0].snapshot.history.start_commit
    mentions = _mentions(after)
    lost = change.diff.lost_words({_core(symbol) for _, symbol in mentions}, shapes.is_source)
    return _stale(after, History(after.snapshot, base), mentions, lost.__contains__)


def _mentions(context: Context) -> list[Mention]:
    """A fact records the past, so its names may be gone."""
    files = (file for file in context.files.values() if file.kind not in ("memory", "index"))
    return [
        (f, symbol) for f in files for symbol in f.document.symbols if is_current(f, symbol.line)
    ]


def _stale(
    context: Context,
    history: History,
    mentions: list[Mention],
    may_be_lost: Callable[[str], bool] = bool,
) -> Iterator[Finding]:
    snapshot = context.snapshot
    if not history.start_commit:
        return
    skills = [(m, gone) for m in mentions if (gone := _removed_skill(history, m[1]))]
    absent = [m for m in mentions if may_be_lost(_core(m[1])) and _may_be_own(snapshot, m[1])]
    absent = _absent(snapshot, absent, shapes.is_source)
    texts = [(file.path, symbol.name) for file, symbol in (*absent, *(m for m, _ in skills))]
    writings = find_writings(history, texts)
    for (file, symbol), gone in skills:
        writing = writings[file.path, symbol.name]
        if history.removed[gone] < writing.age and history.had(writing.age, gone):
            fate = fate_of(history, gone)
            new = _name_of_skill(fate.move.to)
            told = f"is gone: `{gone}` was {fate}"
            if _is_meant(context, history, (file, symbol), writing, history.removed[gone]):
                yield _finding((file, symbol), told, new, is_certain=fate.move.is_certain)
    absent = [(f, symbol) for f, symbol in absent if writings[f.path, symbol.name].commit]
    asked = [(_sought(symbol), writings[file.path, symbol.name]) for file, symbol in absent]
    definers = dict(zip(map(id, absent), find_definers(history, asked), strict=True))
    # Files that are too many to search for every name are searched for these few.
    lost = _absent(snapshot, [m for m in absent if definers[id(m)]], shapes.may_hold_names)
    for mention in lost:
        file, symbol = mention
        writing = writings[file.path, symbol.name]
        loss = find_loss(history, writing.age, definers[id(mention)], _core(symbol))
        new = loss.renamed_to if find_words(snapshot, [loss.renamed_to], shapes.is_source) else ""
        if _is_meant(context, history, mention, writing, loss.age):
            is_certain = loss.is_certain and symbol.kind != "word"
            yield _finding(mention, f"is not in the code: {loss}", new, is_certain=is_certain)


def _absent(
    snapshot: Snapshot, mentions: list[Mention], where: Callable[[str], bool]
) -> list[Mention]:
    spellings = [_spellings(symbol) for _, symbol in mentions]
    present = find_words(snapshot, {word for words in spellings for word in words}, where)
    return [
        mention
        for mention, words in zip(mentions, spellings, strict=True)
        if present.isdisjoint(words) and not snapshot.with_stem(mention[1].name)
    ]


def _core(symbol: Symbol) -> str:
    return symbol.name.lstrip("-/")


def _spellings(symbol: Symbol) -> set[str]:
    """Command-line libraries make flags and subcommands out of the code's own names."""
    name = _core(symbol)
    if symbol.kind not in ("flag", "subcommand"):
        return {name}
    if "-" not in name:
        return {f"--{name}", f'"{name}', f"'{name}", f"def {name}", f"{name}:"}
    words = name.split("-")
    capitals = [word.capitalize() for word in words]
    return {name, "_".join(words), "".join(capitals), "".join([words[0], *capitals[1:]])}


def _may_be_own(snapshot: Snapshot, symbol: Symbol) -> bool:
    """A subcommand is this project's only if the program is."""
    if symbol.kind != "subcommand":
        return not symbol.name.startswith("/")
    program = symbol.text
    if program == snapshot.project_name or snapshot.with_stem(program):
        return True
    return bool(find_words(snapshot, [f'"{program}"', f"{program} ="], shapes.is_manifest))


def _sought(symbol: Symbol) -> Sought:
    where = shapes.is_manifest if symbol.kind == "word" else shapes.is_source
    return Sought(_core(symbol), _DEFINITIONS[symbol.kind], where)


def _removed_skill(history: History, symbol: Symbol) -> str | None:
    """The file of a skill, slash command or subagent of that name, if none is left."""
    if symbol.kind != "word" or not re.search("[/-]", symbol.name):
        return None
    name = _core(symbol).rpartition(":")[2]
    for path in history.snapshot.with_stem(name):
        if _name_of_skill(path) or f"{path}/SKILL.md" in history.snapshot.files:
            return None
    removed = (f"{p}{end}" for p in history.removed_ending_in(name) for end in ("", "/SKILL.md"))
    return next((p for p in removed if p in history.removed and _name_of_skill(p) == name), None)


def _name_of_skill(path: str) -> str:
    found = _CALLED_BY_NAME.search(path)
    return found["skill"] or found["file"] if found else ""


def _is_meant(
    context: Context, history: History, mention: Mention, writing: Writing, age: int
) -> bool:
    file, symbol = mention
    wording = Wording(file.document, symbol)
    if wording.says_gone or is_ignored(context, symbol.name):
        return False
    if is_reworded(history, file, symbol.line, writing, age):
        return wording.is_readable and not wording.denies
    return True


def _finding(mention: Mention, told: str, new: str, *, is_certain: bool) -> Finding:
    file, symbol = mention
    finding = Finding(
        path=file.path,
        line=symbol.line,
        column=symbol.column,
        message=f"`{symbol.name}` {told}",
        reference=symbol.name,
        help="write its new name, or remove what is said about it",
        identity=symbol.name,
    )
    if new:
        new = symbol.name.removesuffix(paths.name(_core(symbol)).rpartition(":")[2]) + new
        finding.help = f"did you mean `{new}`?"
    if new and is_certain:
        finding.help = f"write `{new}`; `icm lint --fix` does it"
        finding.fix = Edit(file.path, symbol.line, symbol.column, symbol.name, new)
    return finding
