"""Names that the repository had when the text was written, and has lost."""

import re
from collections.abc import Callable, Iterator

from icm.context.document import Symbol
from icm.context.model import Context, ContextFile
from icm.lint.changes.change import Change
from icm.lint.finding import Edit, Finding
from icm.lint.references import sources
from icm.lint.references.dead import is_current, is_ignored
from icm.lint.references.suspect import standing
from icm.lint.reuse import per_file_with_repository
from icm.repository import paths
from icm.repository.code import is_code
from icm.repository.definitions import Sought, find_definers, find_loss
from icm.repository.history.mentions import Writing, find_writings, written_now
from icm.repository.history.removals import History
from icm.repository.history.renames import fate_of
from icm.repository.snapshot import Snapshot
from icm.repository.words import find_words

Mention = tuple[ContextFile, Symbol]

# Lines that make a name the repository's own. `__it__` stands for it.
_DEFINED = (
    r"\b(?:def|class|function|func|fn|fun|struct|enum|trait|interface|type|module|record|model"
    r"|const|let|static|define|(?i:procedure|view|table))[ *!]+(?:\([^()]*\) )?(?:self\.)?__it__\b"
    r"|^(?:export )?(?:(?:var|val) )?__it__(?: *:[^=]+)? = "
    r"|^\s*(?:[\w<>\[\],.?*&:]+ +)*__it__(?:<[^()]*>)?\([^;]*\)[^;=]*\{$"
    r"|^\s*__it__ (?:struct|interface|= iota)|\b(?:env|secrets|vars)\.__it__\b"
)
_DECLARED_FLAG = r"""(?:add_argument|[oO]ption|[fF]lags?\b|long\b).*["' ]-*__it__\b"""
_LISTED = r"""["']__it__ ?(?:["'] ?[:,\]]|[<>=~\[])|^\s*(?:gem ["'])?__it__ ?(?:["'<>=~\[]|$)"""
_QUOTED = r"""["']-*__it__["' ]"""
_FIELD = r"^\s*(?:pub |readonly )?__it__\??: \S"
_CALLED_BY_NAME = re.compile(r"(?:^|/)(?:skills/.*/SKILL|(?:commands|agents|prompts)/.*)\.md$")
_OF_A_PROGRAM = ("flag", "subcommand")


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
    lost = change.diff.lost_words({_core(symbol) for _, symbol in mentions}, sources.is_source)
    history = History(after.snapshot, base)
    lost |= {mention[1].name for mention in mentions if _removed_file(history, mention)}
    return _stale(after, history, mentions, lost.__contains__)


def _mentions(context: Context) -> list[Mention]:
    """A fact records the past, so its names may be gone, and a guide gets only errors."""
    files = (f for f in context.files.values() if f.kind not in ("memory", "index", "guide"))
    return [(f, name) for f in files for name in f.document.symbols if is_current(f, name.line)]


def _stale(
    context: Context,
    history: History,
    mentions: list[Mention],
    may_be_lost: Callable[[str], bool] = bool,
) -> Iterator[Finding]:
    snapshot = context.snapshot
    if not history.start_commit:
        return
    named = [m for m in mentions if may_be_lost(_core(m[1])) and not m[1].name.startswith("/")]
    programs = _own_programs(snapshot, {s.text for _, s in named if s.kind in _OF_A_PROGRAM})
    named = [m for m in named if m[1].kind != "subcommand" or m[1].text in programs]
    absent = _absent(snapshot, named, sources.is_source)
    called = [mention for mention in mentions if mention[1].kind == "word"]
    files = {id(m): gone for m in (*absent, *called) if (gone := _removed_file(history, m))}
    asked = list({id(m): m for m in (*absent, *(m for m in called if id(m) in files))}.values())
    writings = find_writings(history, [(file.path, symbol.name) for file, symbol in asked])
    sought = {
        id(m): _sought(m, programs, writings[m[0].path, m[1].name])
        for m in absent
        if id(m) not in files
    }
    definers = dict(zip(sought, find_definers(history, list(sought.values())), strict=True))
    # Files that are too many to search for every name are searched for these few.
    lost = _absent(snapshot, [m for m in absent if definers.get(id(m))], sources.may_hold_names)
    for mention in (*lost, *(m for m in asked if id(m) in files)):
        file, symbol = mention
        writing = writings[file.path, symbol.name]
        if gone := files.get(id(mention)):
            age, fate = history.removed[gone], fate_of(history, gone)
            if age >= writing.age or not history.had(writing.age, gone):
                continue
            told, new = f"is gone: `{gone}` was {fate}", _name_of(fate.move.to)
            is_certain = fate.move.is_certain
        else:
            spellings = [symbol.name, f'"{_core(symbol)}"', _core(symbol)]
            spellings = spellings[1:] if symbol.kind == "subcommand" else spellings
            loss = find_loss(history, writing.age, definers[id(mention)], *spellings)
            age, told = loss.age, f"is not in the code: {loss}"
            new = "".join(find_words(snapshot, [loss.renamed_to.lstrip("-")], sources.is_source))
            is_certain = loss.is_certain and symbol.kind != "word"
        if standing(history, file, symbol, writing, age) == "dead":
            if not is_ignored(context, symbol.name):
                yield _finding(mention, told, new, is_certain=is_certain)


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


def _own_programs(snapshot: Snapshot, programs: set[str]) -> set[str]:
    """Those that the repository, a file or a manifest's entry is named after."""
    entries = {f"{program} =": program for program in programs}
    entries |= {f'"{program}": ".': program for program in programs}
    listed = {entries[entry] for entry in find_words(snapshot, entries, sources.is_manifest)}
    return listed | {p for p in programs if p == snapshot.project_name or snapshot.with_stem(p)}


def _sought(mention: Mention, own_programs: set[str], writing: Writing) -> Sought:
    """A string or a field makes a name the project's own only outside its tests."""
    file, symbol = mention
    name, blocks = _core(symbol), file.document.blocks
    heading = blocks[symbol.block].section
    near = f"{file.document.lines[symbol.line - 1]} {blocks[heading].text if heading >= 0 else ''}"
    where = sources.is_manifest if symbol.kind == "word" else sources.is_source
    sought = Sought(name, writing.age, writing.commit, file.folder_of_subject, where, near)
    if symbol.kind == "word":
        sought.patterns = [(where, _LISTED)]
    elif symbol.kind in _OF_A_PROGRAM:
        is_own = symbol.text in own_programs
        sought.patterns = [(sources.is_program_code, _QUOTED if is_own else _DECLARED_FLAG)]
    else:
        sought.patterns = [(where, _DEFINED)]
        if name.isupper() or (file.kind == "layer" and not _is_a_word(name)):
            loosely = _QUOTED if name.isupper() else f"{_QUOTED}|{_FIELD}"
            sought.patterns.append((sources.is_program_source, loosely))
    return sought


def _is_a_word(name: str) -> bool:
    return name.isalpha() and name[1:].islower()


def _is_called_by_name(mention: Mention) -> bool:
    """Whether it is written as a slash command, or on a line that speaks of skills or agents."""
    file, symbol = mention
    if symbol.kind != "word" or symbol.name.startswith("/"):
        return symbol.kind == "word"
    line, start = file.document.lines[symbol.line - 1], symbol.column - 1
    beside = line[max(start - 40, 0) : start + len(symbol.name) + 20].replace(symbol.name, "")
    heading = file.document.blocks[max(file.document.blocks[symbol.block].section, 0)].text
    return re.search(r"(?i)skill|agentes?\b|agents?\b(?!\.)", f"{beside} {heading}") is not None


def _removed_file(history: History, mention: Mention) -> str | None:
    """The skill, slash command, subagent or module that had that name, if no file has it now."""
    symbol = mention[1]
    name = _core(symbol).rpartition(":")[2]
    is_module = symbol.kind == "code" and not _is_a_word(name)
    if not (is_module or _is_called_by_name(mention)) or history.snapshot.with_stem(name):
        return None
    removed = (f"{p}{end}" for p in history.removed_ending_in(name) for end in ("", "/SKILL.md"))
    is_its_kind = is_code if is_module else _CALLED_BY_NAME.search
    return next((p for p in removed if p in history.removed and is_its_kind(p)), None)


def _name_of(path: str) -> str:
    return paths.name(path.removesuffix("/SKILL.md")).partition(".")[0]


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
    if new and new != _core(symbol):
        new = symbol.name.removesuffix(paths.name(_core(symbol)).rpartition(":")[2]) + new
        finding.help = f"did you mean `{new}`?"
        if is_certain:
            finding.help = f"write `{new}`; `icm lint --fix` does it"
            finding.fix = Edit(file.path, symbol.line, symbol.column, symbol.name, new)
    return finding
