"""Judging a path that does not resolve: by what it meant when written, or else by its absence."""

from collections.abc import Iterator
from functools import cached_property

from icm.context.document import Claim, Reference
from icm.context.model import Context, ContextFile
from icm.lint.finding import Finding
from icm.lint.references import lookup, shapes
from icm.lint.references.lookup import Meaning
from icm.lint.references.repairs import repair
from icm.lint.references.spelling import nearest_neighbour
from icm.lint.references.suspect import Suspect, doubted, unproved
from icm.repository import paths, roles
from icm.repository.code import is_code
from icm.repository.globs import fixed_folder
from icm.repository.history.history import History
from icm.repository.history.mentions import Writing
from icm.repository.history.renames import fate_of, left_with_its_package
from icm.repository.history.whole_moves import is_whole

_MOST_CANDIDATES = 20


class MissingPath(Suspect):
    """A path in prose, a code span or a snippet, which may be short for a longer one."""

    may_be_short = True

    def __init__(
        self, context: Context, file: ContextFile, reference: Reference, meaning: Meaning
    ) -> None:
        super().__init__(context, file, reference)
        self.meaning = meaning

    @cached_property
    def is_loosely_there(self) -> bool:  # type: ignore[override]
        return self.may_be_short and lookup.is_shorthand(self.context, self.meaning)

    def needs_history(self, history: History) -> bool:
        return any(self._removed_meanings(history)) and not self.is_out_of_sight

    def by_history(self, history: History, writing: Writing) -> Finding | None:
        candidates = list(self._removed_meanings(history))[:_MOST_CANDIDATES]
        since = (path for path in candidates if history.removed[path] < writing.age)
        gone = next((path for path in since if history.had(writing.age, path)), None)
        if gone is None:
            return self._as_an_old_folder(history)
        if lookup.is_out_of_sight(self.snapshot, gone) or self._is_another_name(gone):
            return None
        finding = self._about_removal(history, gone, writing.age)
        self._doubt_if_the_program_names_it(history, gone)
        is_output = not fate_of(history, gone).move.is_certain and self._is_output(gone)
        is_short = self.may_be_short and self.meaning.is_bare
        if is_output or (is_short and lookup.is_among_prefixes(history, self.file, self.reference)):
            finding = doubted(finding)
        elif self._may_be_right(history, gone):
            finding = unproved(finding)
        return self.weigh(history, writing, history.removed[gone], finding)

    def by_absence(self, history: History) -> Finding | None:
        meaning, file = self.meaning, self.file
        if meaning.is_template or self.reference.claim != Claim.PLAIN or file.kind == "memory":
            return None
        path = self._rooted_reading or meaning.readings[0]
        is_ours = lookup.is_about_this_repository(file, path.removesuffix(meaning.tail))
        if (is_ours or not meaning.is_bare) and (spelled := self._other_case()):
            return self._as_misspelled(*spelled, is_ours=is_ours)
        missing = lookup.missing_part(self.snapshot, path)
        if meaning.is_bare or self._is_made(missing) or self.is_out_of_sight:
            return None
        gone = self._removed_reading(history)
        is_stated = is_ours and self._reads_as_a_path(missing) and self.wording.is_plain
        if self._rooted_reading and is_stated:
            return self._as_plainly_stated(path, missing, once_existed=gone is not None)
        if gone is None or self.wording.denies or self.wording.is_example:
            return None
        return doubted(self._about_removal(history, gone))

    def _doubt_if_the_program_names_it(self, history: History, gone: str) -> None:
        """A file that left git may still be written by code that holds its path."""
        if self.reference.form != "link" and self._could_be_the_programs(history, gone):
            text = self.reference.target.removeprefix("./").rstrip("/")
            # A script writes a path without quotes, but a single unquoted word could be prose.
            self.doubted_if_in_code = [text] if "/" in text[1:] else [f'{text}"', f"{text}'"]

    def _as_misspelled(self, path: str, spelled: str, *, is_ours: bool) -> Finding | None:
        """Judge a path that exists in another letter case. A skill may mean another project's."""
        if not self.wording.is_plain:
            return None
        finding = self._about_case(path, spelled)
        return unproved(finding) if self.file.kind == "skill" and not is_ours else finding

    def _as_plainly_stated(self, path: str, missing: str, *, once_existed: bool) -> Finding | None:
        """Judge a path that starts in a real folder, in a sentence that says it is there."""
        if once_existed:
            is_sure = not self._may_come_back(self.snapshot.history, path)
            self._doubt_if_the_program_names_it(self.snapshot.history, path)
        elif lookup.describes_another_project(self.context, self.file):
            return None
        else:
            self.dropped_if_in_code = ["/".join(path.split("/")[-2:])]
            is_sure = self._is_surely_missing(path, missing)
        finding = self._about_absence(path)
        is_clear = self.wording.is_readable and not self.wording.has_a_denial
        return finding if is_sure and is_clear else doubted(finding)

    def _is_surely_missing(self, path: str, missing: str) -> bool:
        """Whether a path that never existed is a file of a real folder, or has a near namesake."""
        # The more of a path is missing, the likelier it is to be output, or seen from elsewhere.
        if "/" in missing.partition("/*")[0] or roles.is_binary(path) or self.file.kind == "skill":
            return False
        if self._nearest(path):
            return True
        self.doubted_if_in_code = [] if is_code(path) else [paths.name(path)]
        return lookup.is_a_file(self.snapshot, path) and "*" not in path

    def _is_another_name(self, gone: str) -> bool:
        """Whether the text names a project or a library, and only looks like `gone`."""
        meaning = self.meaning
        if not self.may_be_short or self._has_a_paths_shape:
            return False
        if meaning.is_bare:
            return self.is_loosely_there and not meaning.target.startswith(".")
        if self.reference.text.startswith("@") and meaning.tail.count("/") == 1:
            return True  # a package in a scope
        return self.reference.form == "word" and gone not in meaning.readings

    def _may_be_right(self, history: History, gone: str) -> bool:
        """Whether the text may still be right, though the path that it matched has gone."""
        if self.reference.form in ("link", "wiki", "import"):
            return False
        is_run = self.reference.form == "shell" and self.reference.claim == Claim.PLAIN
        if self.may_be_short and self.meaning.is_bare and not is_run:
            if self._may_name_another_file(history, gone):
                return True
        is_loose = not (self._has_a_paths_shape or gone in self.meaning.readings)
        return (
            is_loose
            or self._may_start_elsewhere(history, gone)
            or self._may_come_back(history, gone)
        )

    def _may_start_elsewhere(self, history: History, gone: str) -> bool:
        """Whether the path may be written from its new parent folder, or in another project."""
        move = fate_of(history, gone).move
        if not move.is_certain:
            if gone not in self.meaning.readings and left_with_its_package(history, gone):
                return True
            is_its_own = paths.is_within(gone, paths.parent(self.file.path))
            return lookup.is_for_other_projects(self.file) and not is_its_own
        start = move.to.removesuffix(f"/{self.meaning.tail}")
        return start != move.to and lookup.names_the_folder(self.file, start)

    def _may_name_another_file(self, history: History, gone: str) -> bool:
        """Whether a bare name could mean some other file than the one that has gone."""
        is_common = paths.without_extension(self.meaning.tail).isalpha() and not is_code(gone)
        is_common |= len(history.removed_ending_in(self.meaning.tail)) > 1  # a kind of file
        is_by_search = self._is_found_by_name(gone) and not history.removed_under(gone)
        is_a_pattern = self.wording.is_example or (self.wording.is_to_be_made and is_by_search)
        if self.is_loosely_there or is_a_pattern or (is_common and is_by_search):
            return True
        # In a shared skill, or outside backticks, a bare name may be any project's.
        is_ours = self.file.kind == "layer" and self.reference.form != "word"
        return not (is_ours or fate_of(history, gone).move.is_certain)

    def _may_come_back(self, history: History, gone: str) -> bool:
        """Whether a removed path is a place for files to come, or a file that is made."""
        inside, move = history.removed_under(gone), fate_of(history, gone).move
        held_code = any(map(is_code, (gone, *inside)))
        # A glob empties as its last file leaves. Several modules at once are a removal.
        is_glob = "*" in self.meaning.target
        is_pattern = self.meaning.is_template or (is_glob and not self._lost_modules(history, gone))
        is_to_come = is_pattern or self.wording.is_to_be_made
        if move.is_certain:  # the last spec may move to `done/`
            is_renamed = paths.name(move.to) != paths.name(gone)
            return len(inside) == 1 and is_to_come and is_renamed and not held_code
        if inside:
            return is_to_come or not held_code
        return is_pattern or self.reference.form == "comment" or (is_to_come and not held_code)

    def _lost_modules(self, history: History, gone: str) -> bool:
        """Whether the step that removed `gone` took several files of code from the glob."""
        matched = (
            p for reading in self.meaning.readings for p in history.removed_matching(reading)
        )
        return sum(is_code(p) and history.removed[p] == history.removed[gone] for p in matched) > 1

    def _is_output(self, gone: str) -> bool:
        """Whether a path that left git may still be made, by a build or by the file's commands."""
        is_built = shapes.is_made_at_run_time(lookup.missing_part(self.snapshot, gone))
        is_written = lookup.is_written_by_a_snippet(self.file, self.reference)
        return self.reference.form != "link" and (is_built or is_written)

    @property
    def _has_a_paths_shape(self) -> bool:
        target = self.meaning.target
        return target.endswith(("/", "*")) or lookup.is_a_file(self.snapshot, target)

    def _as_an_old_folder(self, history: History) -> Finding | None:
        """Judge a folder's bare name that was written after the folder beside the file went."""
        name = self.meaning.target.removesuffix("*")
        path = paths.join(self.file.folder, name) or ""
        if not (self.may_be_short and name.endswith("/") and name.count("/") == 1):
            return None
        if path not in history.removed or len(self.snapshot.named(name[:-1])) > 1:
            return None
        is_meant = self.file.kind == "layer" and self.reference.form == "code"
        if not (is_meant and self.wording.is_plain) or self._is_made(name):
            return None
        return doubted(self._about_removal(history, path))

    def _removed_reading(self, history: History) -> str | None:
        return next((path for path in self.meaning.readings if path in history.removed), None)

    def _removed_meanings(self, history: History) -> Iterator[str]:
        """The removed paths that the reference could have meant, exact readings first."""
        meaning, removed = self.meaning, history.removed
        for path in filter(None, map(self.snapshot.follow, meaning.readings)):
            if "*" not in path:
                if path in removed and not self._matches_by_chance(path):
                    yield path
            elif (folder := fixed_folder(path)) in removed and fixed_folder(meaning.tail):
                yield folder
            elif fixed_folder(meaning.tail):
                yield from history.removed_matching(path)
        if self.may_be_short and not self.reference.target.startswith("/"):
            longer = self._removed_longer_paths(history)
            if longer and not self.is_loosely_there:
                yield from longer

    def _removed_longer_paths(self, history: History) -> list[str]:
        """The removed paths that the reference could be short for."""
        meaning, file = self.meaning, self.file
        named = history.removed_ending_in(meaning.tail)
        if not meaning.is_bare:
            return [path for path in named if path.endswith(meaning.tail) or is_code(path)]
        named = [path for path in named if path.endswith(meaning.tail)]
        is_file = not meaning.target.endswith("/")
        if is_file and file.kind == "layer" and len(named) == 1:
            return named
        is_about_subject = is_file or file.kind == "layer"
        folder = file.folder_of_subject if is_about_subject else paths.parent(file.path)
        return [path for path in named if paths.is_within(path, folder)]

    def _matches_by_chance(self, path: str) -> bool:
        """A bare name that is still in use means an old path only if that stood by the file."""
        if not (self.may_be_short and self.meaning.is_bare):
            return False
        own = paths.parent(self.file.path)
        if self.file.kind != "layer" and self.meaning.target.endswith("/"):
            is_run = self.reference.form == "shell"
            return not (is_run or paths.parent(path) == own or self.file.kind == "index")
        is_beside = paths.parent(path) in (own, self.file.folder_of_subject)
        return self.is_loosely_there and not is_beside

    def _could_be_the_programs(self, history: History, gone: str) -> bool:
        """A program may serve any address and make any folder or file, but it writes no module."""
        is_module = is_code(gone) and "/" in self.meaning.target
        is_source = is_module or fate_of(history, gone).move.is_certain
        return self.reference.target.startswith("/") or not is_source

    @cached_property
    def is_out_of_sight(self) -> bool:  # type: ignore[override]
        return any(lookup.is_out_of_sight(self.snapshot, path) for path in self.meaning.readings)

    @cached_property
    def _rooted_reading(self) -> str | None:
        """Of the readings that start in a real folder, the one that is missing the least."""
        tail = self.meaning.tail
        first = tail.partition("/")[0]
        starts = {path: path.removesuffix(tail) + first for path in self.meaning.readings}
        folders = self.snapshot.folders
        rooted = [p for p, start in starts.items() if self.snapshot.resolve(start) in folders]
        missing = {path: lookup.missing_part(self.snapshot, path).count("/") for path in rooted}
        return min(rooted, key=missing.__getitem__, default=None)

    def _reads_as_a_path(self, missing: str) -> bool:
        target, name = self.meaning.target, paths.name(self.meaning.tail)
        if self.reference.target.startswith("/"):  # or an address on a server
            return lookup.is_a_file(self.snapshot, name)
        if self._has_a_paths_shape:
            return True
        # `app/jobs/ReportJob` names a class in a package.
        is_deep = self.reference.form != "word" and target.count("/") >= 2
        return is_deep and name.islower() and "/" not in missing

    def _is_made(self, missing: str) -> bool:
        path = self._rooted_reading or self.meaning.readings[0]
        is_output = any(path.startswith(f"{s.folder}/output/") for s in self.context.stages)
        is_written = lookup.is_written_by_a_snippet(self.file, self.reference)
        return is_output or is_written or shapes.may_be_absent(path, missing)

    def _other_case(self) -> tuple[str, str] | None:
        """A reading and its real spelling, unless the line itself compares the two spellings."""
        line = self.file.document.lines[self.reference.line - 1]
        is_loose = self.reference.form == "word" and (
            self.meaning.is_bare or not lookup.is_a_file(self.snapshot, self.meaning.tail)
        )
        for path in self.meaning.readings:
            if len(spellings := self.snapshot.other_cases(path)) == 1 and not is_loose:
                if not self.meaning.is_bare or paths.name(spellings[0]) not in line:
                    return path, spellings[0]
        return None

    @property
    def _shown(self) -> str:
        return self.reference.text

    def _about_case(self, path: str, spelled: str) -> Finding:
        message = f"`{self._shown}` differs in letter case from `{spelled}`"
        return self.finding(message, fix=repair(self.file, self.reference, path, spelled))

    def _about_removal(self, history: History, gone: str, since: int | None = None) -> Finding:
        fate = fate_of(history, gone)
        told = (
            "was" if paths.name(gone) == paths.name(self.meaning.tail) else f"is gone: `{gone}` was"
        )
        to, fix = fate.move.to, None
        # A search found the old file and a likeness the new one: together they are a guess.
        old_name, new_name = (paths.name(paths.without_extension(path)) for path in (gone, to))
        is_renamed = old_name != new_name and self.reference.form != "wiki"
        is_guess = is_renamed and self._is_found_by_name(gone)
        if not is_guess and is_whole(history, fate, since):
            is_package_now = is_code(gone) and to in self.snapshot.folders
            fix = repair(self.file, self.reference, gone, f"{to}/" if is_package_now else to)
        advice = f"did you mean `{to}`?" if to else self._nearest(gone)
        finding = self.finding(f"`{self._shown}` {told} {fate}", advice, fix)
        return doubted(finding) if self._tells_of_the_move(to) else finding

    def _tells_of_the_move(self, to: str) -> bool:
        """Whether the line names the new path too, as a map from old paths to new ones does."""
        if not to or self.reference.form in ("link", "wiki", "import"):
            return False
        beside = (r for r in self.file.document.references if r.line == self.reference.line)
        return any(self.context.locator.exact(self.file, other) == to for other in beside)

    def _is_found_by_name(self, gone: str) -> bool:
        """Whether the text is a bare name, which a search took to mean that path."""
        return self.meaning.is_bare and gone not in self.meaning.readings

    def _about_absence(self, path: str) -> Finding:
        """Report a path that never resolved. History may still say where the file went."""
        history = self.snapshot.history
        if path in history.removed:
            return self._about_removal(history, path)
        return self.finding(f"`{self._shown}` does not exist", self._nearest(path))

    def _nearest(self, path: str) -> str:
        """Advice that names the path's only namesake, or its likest neighbour."""
        if len(namesakes := self.snapshot.named(paths.name(path))) == 1:
            return f"did you mean `{namesakes[0]}`?"
        missing = lookup.missing_part(self.snapshot, path)
        folder = path.removesuffix(missing)
        return self.snapshot.ask(nearest_neighbour, folder, missing.split("/")[0])


class MissingLink(MissingPath):
    """A link or an import, which a program follows and so must be exact."""

    may_be_short = False

    def by_absence(self, history: History) -> Finding | None:
        path = self.meaning.readings[0]
        if self.meaning.is_template or self.is_out_of_sight or self.wording.says_gone:
            return None
        if self._is_a_page_of_a_site():
            return None
        if spelled := self._other_case():
            return self._about_case(*spelled)
        missing = lookup.missing_part(self.snapshot, path)
        if not self._names_a_file(missing) or shapes.is_made_at_run_time(missing):
            return None
        gone = self._removed_reading(self.snapshot.history)
        if gone is None and self.file.kind != "index":
            if "path/to" in missing or self.wording.is_example or self.wording.denies:
                return None
            if lookup.describes_another_project(self.context, self.file):
                return None
        finding = self._about_absence(gone or path)
        # Web pages in a folder that was never committed are what a documentation build writes.
        is_built = gone is None and "/" in missing and missing.endswith(".html")
        return doubted(finding) if is_built else finding

    def _is_a_page_of_a_site(self) -> bool:
        """A site serves `guide.md` as `guide` or `guide.html`, and a README as `index.html`."""
        tail = self.meaning.tail
        if paths.name(tail) == "index.html":
            folders = map(paths.parent, self.meaning.readings)
            if any(paths.join(folder, "README.md") in self.snapshot.files for folder in folders):
                return True
        is_route = tail.endswith(".html") or not lookup.is_a_file(self.snapshot, tail)
        return is_route and lookup.names_a_module(self.snapshot, tail.removesuffix(".html"))

    def _names_a_file(self, missing: str) -> bool:
        """Whether the link leads into the repository, and not to a site or another machine."""
        written, is_file = self.reference.target, lookup.is_a_file(self.snapshot, self.meaning.tail)
        if written.startswith("/"):
            return is_file and missing != self.meaning.tail
        return is_file or written.startswith(("./", "../")) or written.endswith("/")
