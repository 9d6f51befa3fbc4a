"""Names that the repository had when the text was written, and has lost."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import structs

from icm.context.document import Symbol
from icm.context.model import Context, ContextFile
from icm.lint.caching.reuse import per_file_with_repository
from icm.lint.changes.change import Change
from icm.lint.finding import Edit, Finding
from icm.lint.references import sources
from icm.lint.references.dead import is_ignored
from icm.lint.references.records import is_current, is_instruction
from icm.lint.references.suspect import finding_at, standing, unproved
from icm.lint.references.wording import Wording
from icm.repository import paths, roles
from icm.repository.code import is_code
from icm.repository.definitions import Sought, find_definers, find_loss
from icm.repository.history.history import History
from icm.repository.history.mentions import Writing, find_writings, written_now
from icm.repository.history.renames import fate_of, left_with_its_package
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
_DECLARED_FIELD = r"^\s*(?:(?:pub |readonly )__it__\??: |__it__\??: .*;$)"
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
    history = History(change.after.snapshot, change.before[0].snapshot)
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
        """How the code may write the name: libraries derive flags from functions and fields."""
        core, words = self.core, self.core.split("-")
        if self.kind not in _OF_A_PROGRAM:
            return {core}
        if len(words) == 1:
            return {f"--{core}", f'"{core}', f"'{core}", f"def {core}", f"{core}:"}
        capitals = "".join(map(str.capitalize, words))
        return {core, "_".join(words), capitals, core[0] + capitals[1:]}

    @property
    def may_be_a_key(self) -> bool:
        """Whether a string or a key that spelled the name counts as having had it."""
        is_code_name = self.kind == "code" and self.is_compound and not self.core.isupper()
        return is_code_name and self.file.kind == "layer"

    def may_be_in_code(self, own_programs: set[str]) -> bool:
        """False for a slash command, which is a file, and for another program's subcommand."""
        is_foreign = self.kind == "subcommand" and self.symbol.text not in own_programs
        return not (is_foreign or self.symbol.name.startswith("/"))

    def sought(self, writing: Writing, *, is_of_own_program: bool) -> Sought:
        """How to find the name's old definition. A string or a field counts only outside tests."""
        where = roles.is_manifest if self.kind == "word" else sources.is_source
        patterns = [(where, _LISTED if self.kind == "word" else _DEFINED)]
        if self.kind in _OF_A_PROGRAM:
            flag = _QUOTED if is_of_own_program else _DECLARED_FLAG
            patterns = [(sources.is_program_code, flag if self.kind == "flag" else _SUBCOMMAND)]
        elif self.core.isupper():
            patterns.append((sources.is_program_source, _QUOTED))
        elif self.may_be_a_key:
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
            if is_certain and ":" not in new:  # a namespace may have changed with the name
                fix = Edit(self.file.path, symbol.line, symbol.column, symbol.name, new)
        return finding_at(self.file, symbol, f"`{symbol.name}` {told}", advice, fix)

    def _near(self) -> str:
        """The words beside the name, and its heading."""
        document, symbol = self.file.document, self.symbol
        start, section = symbol.column - 1, document.blocks[symbol.block].section
        beside = document.lines[symbol.line - 1][max(start - 40, 0) : start + 60]
        heading = document.blocks[section].text if section >= 0 else ""
        return f"{heading} {beside.replace(symbol.name, '')}"


def _names(context: Context) -> list[_Name]:
    """The names to check. Facts and guides may record the past, so theirs are left out."""
    files = (f for f in context.files.values() if f.kind not in ("memory", "index", "guide"))
    return [name for file in files for name in _names_in(file)]


def _names_in(file: ContextFile) -> Iterator[_Name]:
    commands = {found.text for found in file.document.references if found.form == "command"}
    for symbol in file.document.symbols:
        is_a_task = symbol.text in commands and not symbol.name.isupper()  # for `dead-command`
        if is_current(file, symbol.line) and not is_a_task:
            yield _Name(file, symbol)


class _Evidence(NamedTuple):
    """When and how the repository lost a name."""

    age: int
    told: str
    new_name: str
    is_certain: bool
    was_a_file: bool = False
    was_declared: bool = True
    """False if the code only had it as a key or a string, which may be a library's option."""
    left_with_its_package: bool = False
    """Whether a whole package went with it, which may live on in a repository of its own."""


def _stale(context: Context, history: History, names: list[_Name]) -> Iterator[Finding]:
    if not history.start_commit:
        return
    for name, writing, lost in _losses(history, names):
        is_dead = standing(history, name.file, name.symbol, writing, lost.age) == "dead"
        if is_dead and not (is_ignored(context, name.symbol.name) or _is_offered(context, name)):
            finding = name.finding(lost.told, lost.new_name, is_certain=lost.is_certain)
            yield finding if _is_proof(name, lost) else unproved(finding)


def _is_offered(context: Context, name: _Name) -> bool:
    """Whether a skill or a subagent declares the name in its frontmatter, wherever it lies."""
    files = context.of_kind("skill", "subagent") if name.kind == "word" else []
    declared = (context.documents.peek(file.path).field("name") for file in files)
    return name.symbol.name.lstrip("/") in declared


def _is_proof(name: _Name, lost: _Evidence) -> bool:
    """Whether the text surely means the name that the repository lost."""
    if not (lost.was_declared and is_instruction(name.file, name.symbol)):
        return False
    if lost.is_certain:
        return True
    if lost.left_with_its_package or Wording(name.file.document, name.symbol).is_example:
        return False
    # A dropped dependency still exists, and a shared skill may mean another project's name.
    return lost.was_a_file if name.kind == "word" else name.file.kind == "layer"


def _losses(history: History, names: list[_Name]) -> Iterator[tuple[_Name, Writing, _Evidence]]:
    """The names that a file's name or a definition gave when they were written, and none has."""
    snapshot = history.snapshot
    own = _own_programs(snapshot, {n.symbol.text for n in names if n.kind in _OF_A_PROGRAM})
    in_code = [name for name in names if name.may_be_in_code(own)]
    absent = _absent(snapshot, in_code, sources.is_source)
    words = [name for name in names if name.kind == "word"]
    files = {name: gone for name in (*absent, *words) if (gone := name.removed_file(history))}
    absent = [name for name in absent if name not in files]
    writings = find_writings(history, [name.mention for name in (*absent, *files)])
    for name, gone in files.items():
        writing = writings[name.mention]
        if history.removed[gone] < writing.age and history.had(writing.age, gone):
            yield name, writing, _lost_with_file(history, gone)
    sought = {
        name: name.sought(writings[name.mention], is_of_own_program=name.symbol.text in own)
        for name in absent
    }
    definers = _definers(history, sought)
    # Files that are too many to search for every name are searched for these few.
    missing = _absent(snapshot, list(definers), sources.may_hold_names)
    declarations = [(sources.is_source, f"{_DEFINED}|{_DECLARED_FIELD}")]
    keys = {n: structs.replace(sought[n], patterns=declarations) for n in missing if n.may_be_a_key}
    declared = _definers(history, keys)
    for name in missing:
        writing = writings[name.mention]
        lost = _lost_from_file(history, name, writing.age, definers[name])
        yield name, writing, lost._replace(was_declared=name not in keys or name in declared)


def _definers(history: History, sought: dict[_Name, Sought]) -> dict[_Name, str]:
    """The names that a file once defined, each with that file."""
    found = find_definers(history, list(sought.values()))
    return {name: path for name, path in zip(sought, found, strict=True) if path}


def _lost_with_file(history: History, gone: str) -> _Evidence:
    fate = fate_of(history, gone)
    new = paths.name(fate.move.to.removesuffix("/SKILL.md")).partition(".")[0]
    told = f"is gone: `{gone}` was {fate}"
    lost = _Evidence(history.removed[gone], told, new, fate.move.is_certain, was_a_file=True)
    return lost._replace(left_with_its_package=left_with_its_package(history, gone))


def _lost_from_file(history: History, name: _Name, age: int, definer: str) -> _Evidence:
    as_a_string = [f"--{name.core}", f'"{name.core}"'] if name.kind in _OF_A_PROGRAM else []
    loss = find_loss(history, age, definer, *as_a_string, name.core)
    new = "".join(find_words(history.snapshot, [loss.renamed_to.lstrip("-")], sources.is_source))
    is_certain = loss.is_certain and name.kind != "word"
    lost = _Evidence(loss.age, f"is not in the code: {loss}", new, is_certain)
    return lost._replace(left_with_its_package=left_with_its_package(history, loss.path))


def _absent(snapshot: Snapshot, names: list[_Name], where: Callable[[str], bool]) -> list[_Name]:
    present = find_words(snapshot, {word for name in names for word in name.spellings()}, where)
    unheld = (name for name in names if present.isdisjoint(name.spellings()))
    return [name for name in unheld if not snapshot.with_stem(name.core)]


def _own_programs(snapshot: Snapshot, programs: set[str]) -> set[str]:
    """The programs that the repository, a file or a manifest's entry is named after."""
    entries = {entry: p for p in programs for entry in (f"{p} =", f'"{p}": ".')}
    listed = {entries[entry] for entry in find_words(snapshot, entries, roles.is_manifest)}
    return listed | {p for p in programs if p == snapshot.project_name or snapshot.with_stem(p)}
