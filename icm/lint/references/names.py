"""Names that the repository had when the text was written, and has lost."""

import re
from collections.abc import Callable, Iterator

from icm.context.document import Symbol
from icm.context.model import Context, ContextFile
from icm.lint.caching.reuse import per_file_with_repository
from icm.lint.changes.change import Change
from icm.lint.finding import Edit, Finding
from icm.lint.references import sources
from icm.lint.references.dead import is_current, is_ignored
from icm.lint.references.suspect import finding_at, standing
from icm.repository import paths, roles
from icm.repository.code import is_code
from icm.repository.definitions import Sought, find_definers, find_loss
from icm.repository.history.history import History
from icm.repository.history.mentions import Writing, find_writings, written_now
from icm.repository.history.renames import fate_of
from icm.repository.snapshot import Snapshot
from icm.repository.words import find_words

# Lines that make a name the repository's own. `__it__` stands for it.
_DEFINED = (
    r"\b(?:def|class|function|func|fn|fun|struct|enum|trait|interface|type|module|record|model"
    r"|const|let|static|define|(?i:procedure|view|table))[ *!]+(?:\([^()]*\) )?(?:self\.)?__it__\b"
    r"|^(?:export )?(?:(?:var|val) )?__it__(?: *:[^=]+)? = "
    r"|^\s*(?:[\w<>\[\],.?*&:]+ +)*__it__(?:<[^()]*>)?\([^;]*\)[^;=]*\{$"
    r"|^\s*(?:public|private|protected|internal) [^=(]*\b__it__ *[(<{]"
    r"|^\t__it__(?: \w+)?(?: +=.*| +//.*)?$"
    r"|^\s*__it__ (?:struct|interface|= iota)|\b(?:env|secrets|vars)\.__it__\b"
)
_DECLARED_FLAG = r"""(?:add_argument|[oO]ption|[fF]lags?\b|long\b).*["' ]-*__it__\b"""
_SUBCOMMAND = r"""(?i)(?:command|parser|cmd|use:|case|name)\W+["']__it__["' ]"""
_LISTED = r"""["']__it__ ?(?:["'] ?[:,\]]|[<>=~\[])|^\s*(?:gem ["'])?__it__ ?(?:["'<>=~\[]|$)"""
_QUOTED = r"""["']-*__it__["' ]"""
_FIELD = r"^\s*(?:pub |readonly )?__it__\??: \S"
_CALLED_BY_NAME = re.compile(r"(?:^|/)(?:skills/.*/SKILL|(?:commands|agents|prompts)/.*)\.md$")
_SPEAKS_OF_SKILLS = r"(?i)skill|agente?s?\b(?!\.)"
_OF_A_PROGRAM = ("flag", "subcommand")


def stale_names(context: Context) -> list[Finding]:
    def judge(wanted: set[str]) -> Iterator[Finding]:
        history = context.snapshot.history
        names = [name for name in _names(context) if name.file.path in wanted]
        # A name that was written just now cannot have been lost since, which spares a search.
        new = written_now(history, [name.mention for name in names])
        return _stale(context, history, [name for name in names if name.mention not in new])

    return per_file_with_repository([context], judge, "names")


def newly_stale_names(change: Change) -> Iterator[Finding]:
    """Only a name that the change took out of a file, or with a file, can have gone stale by it."""
    names = _names(change.after)
    history = History(change.after.snapshot, change.before[0].snapshot.history.start_commit)
    words = {word for name in names for word in name.spellings()}
    lost = change.diff.lost_words(words, sources.is_source)
    names = [name for name in names if lost & name.spellings() or name.removed_file(history)]
    return _stale(change.after, history, names)


class _Name:
    """One mention of a name."""

    def __init__(self, file: ContextFile, symbol: Symbol) -> None:
        self.file, self.symbol, self.kind = file, symbol, symbol.kind
        self.mention = file.path, symbol.name
        self.core = symbol.name.lstrip("-/").rpartition(":")[2]
        self.is_compound = not (self.core.isalpha() and self.core[1:].islower())

    def spellings(self) -> set[str]:
        """Command-line libraries make flags and subcommands out of the code's own names."""
        core, words = self.core, self.core.split("-")
        if self.kind not in _OF_A_PROGRAM:
            return {core}
        if len(words) == 1:
            return {f"--{core}", f'"{core}', f"'{core}", f"def {core}", f"{core}:"}
        capitals = "".join(map(str.capitalize, words))
        return {core, "_".join(words), capitals, core[0] + capitals[1:]}

    def sought(self, writing: Writing, *, is_of_own_program: bool) -> Sought:
        """A string or a field makes a name the project's own only outside its tests."""
        where = roles.is_manifest if self.kind == "word" else sources.is_source
        patterns = [(where, _LISTED if self.kind == "word" else _DEFINED)]
        if self.kind in _OF_A_PROGRAM:
            flag = _QUOTED if is_of_own_program else _DECLARED_FLAG
            patterns = [(sources.is_program_code, flag if self.kind == "flag" else _SUBCOMMAND)]
        elif self.core.isupper():
            patterns.append((sources.is_program_source, _QUOTED))
        elif self.kind == "code" and self.is_compound and self.file.kind == "layer":
            patterns.append((sources.is_program_source, f"{_QUOTED}|{_FIELD}"))
        folder = self.file.folder_of_subject
        return Sought(self.core, writing.age, writing.commit, folder, where, patterns)

    def removed_file(self, history: History) -> str | None:
        """The module, skill, slash command or subagent of that name, if no file has it now."""
        is_module = self.kind == "code" and self.is_compound
        is_called = self.kind == "word" and (
            self.symbol.name.startswith("/") or re.search(_SPEAKS_OF_SKILLS, self._near())
        )
        if not (is_module or is_called) or history.snapshot.with_stem(self.core):
            return None
        named = history.removed_ending_in(self.core)
        removed = (p for p in (*named, *(f"{p}/SKILL.md" for p in named)) if p in history.removed)
        return next(filter(is_code if is_module else _CALLED_BY_NAME.search, removed), None)

    def finding(self, told: str, new: str, *, is_certain: bool) -> Finding:
        symbol, advice, fix = self.symbol, "write its new name, or remove what is said of it", None
        if new and new != self.core:
            new = symbol.name.removesuffix(self.core) + new
            advice = f"did you mean `{new}`?"
            if is_certain:
                fix = Edit(self.file.path, symbol.line, symbol.column, symbol.name, new)
        return finding_at(self.file, symbol, f"`{symbol.name}` {told}", advice, fix)

    def _near(self) -> str:
        """The words beside it, and its heading."""
        document, symbol = self.file.document, self.symbol
        start, section = symbol.column - 1, document.blocks[symbol.block].section
        beside = document.lines[symbol.line - 1][max(start - 40, 0) : start + 60]
        heading = document.blocks[section].text if section >= 0 else ""
        return f"{heading} {beside.replace(symbol.name, '')}"


def _names(context: Context) -> list[_Name]:
    """A fact records the past, so its names may be gone, and a guide gets only errors."""
    files = (f for f in context.files.values() if f.kind not in ("memory", "index", "guide"))
    return [_Name(f, s) for f in files for s in f.document.symbols if is_current(f, s.line)]


def _stale(context: Context, history: History, names: list[_Name]) -> Iterator[Finding]:
    snapshot = context.snapshot
    if not history.start_commit:
        return
    own = _own_programs(snapshot, {n.symbol.text for n in names if n.kind in _OF_A_PROGRAM})
    named = [n for n in names if n.kind != "subcommand" or n.symbol.text in own]
    absent = _absent(snapshot, [n for n in named if n.symbol.name[0] != "/"], sources.is_source)
    words = [name for name in names if name.kind == "word"]
    files = {name: gone for name in (*absent, *words) if (gone := name.removed_file(history))}
    absent = [name for name in absent if name not in files]
    writings = find_writings(history, [name.mention for name in (*absent, *files)])
    sought = [n.sought(writings[n.mention], is_of_own_program=n.symbol.text in own) for n in absent]
    definers = {n: p for n, p in zip(absent, find_definers(history, sought), strict=True) if p}
    # Files that are too many to search for every name are searched for these few.
    for name in (*files, *_absent(snapshot, list(definers), sources.may_hold_names)):
        writing = writings[name.mention]
        if gone := files.get(name):
            age, fate = history.removed[gone], fate_of(history, gone)
            if age >= writing.age or not history.had(writing.age, gone):
                continue
            new = paths.name(fate.move.to.removesuffix("/SKILL.md")).partition(".")[0]
            told, is_certain = f"is gone: `{gone}` was {fate}", fate.move.is_certain
        else:
            as_a_string = [f"--{name.core}", f'"{name.core}"'] if name.kind in _OF_A_PROGRAM else []
            loss = find_loss(history, writing.age, definers[name], *as_a_string, name.core)
            new = "".join(find_words(snapshot, [loss.renamed_to.lstrip("-")], sources.is_source))
            age, told = loss.age, f"is not in the code: {loss}"
            is_certain = loss.is_certain and name.kind != "word"
        is_dead = standing(history, name.file, name.symbol, writing, age) == "dead"
        if is_dead and not is_ignored(context, name.symbol.name):
            yield name.finding(told, new, is_certain=is_certain)


def _absent(snapshot: Snapshot, names: list[_Name], where: Callable[[str], bool]) -> list[_Name]:
    present = find_words(snapshot, {word for name in names for word in name.spellings()}, where)
    unheld = (name for name in names if present.isdisjoint(name.spellings()))
    return [name for name in unheld if not snapshot.with_stem(name.core)]


def _own_programs(snapshot: Snapshot, programs: set[str]) -> set[str]:
    """Those that the repository, a file or a manifest's entry is named after."""
    entries = {entry: p for p in programs for entry in (f"{p} =", f'"{p}": ".')}
    listed = {entries[entry] for entry in find_words(snapshot, entries, roles.is_manifest)}
    return listed | {p for p in programs if p == snapshot.project_name or snapshot.with_stem(p)}
