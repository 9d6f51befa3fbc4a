"""Commands that ask a task runner for a script that the right package does not define."""

import re
from fnmatch import fnmatchcase
from weakref import WeakKeyDictionary

from icm.context.document import Reference
from icm.context.model import Context, ContextFile
from icm.context.names import is_vendored
from icm.context.parsing.shell import OPEN_RUNNERS
from icm.lint.finding import Finding
from icm.lint.references import shapes
from icm.lint.references.invocations import Invocation, parse_invocation
from icm.lint.references.lookup import is_a_layers_guide, is_about_this_repository, names_the_folder
from icm.lint.references.manifests import RUNNERS, Manifest, parse_manifest, read_manifest
from icm.lint.references.repairs import renaming
from icm.lint.references.spelling import did_you_mean
from icm.lint.references.suspect import Suspect, doubted
from icm.lint.references.tasks import MissingTask
from icm.repository import paths
from icm.repository.definitions import find_loss
from icm.repository.history.history import History
from icm.repository.history.mentions import Writing
from icm.repository.snapshot import Snapshot

# Programs whose package has another name.
_PROGRAMS = "tsc node npx changeset biome wrangler sb ng nest svelte-kit".split()

_manifests = WeakKeyDictionary[Context, dict[str, dict[str, Manifest]]]()


class MissingScript(Suspect):
    """A script that is not defined where the command would be run."""

    def __init__(
        self, context: Context, file: ContextFile, reference: Reference, call: Invocation
    ) -> None:
        super().__init__(context, file, reference)
        by_runner = _manifests.setdefault(context, {})
        if call.runner not in by_runner:
            by_runner[call.runner] = _read_manifests(context.snapshot, call.runner)
        self.call, self.known = call, by_runner[call.runner]
        self.folders, below = self._folders()
        self.meant = [self.known[f] for f in (*self.folders, *below) if f in self.known]
        lacking = (script for script in call.scripts if not self._defines(self.folders, script))
        self.script = next((script for script in lacking if not self._runs_anyway(script)), "")
        # With no folder given, any package that the file speaks for may be meant.
        is_below = self._defines(below, self.script)
        self.is_loosely_there = is_below or any(manifest.is_open for manifest in self.meant)
        self._definers = [self.known[f] for f in below if self.known[f].defines(self.script)]
        self._earlier = self.folders if is_below else [*self.folders, *below]

    def needs_history(self, history: History) -> bool:
        if (base := history.base) is None:
            return True
        files = (path for path in self._earlier_files if path in base.files)
        earlier = (read_manifest(base, self.call.runner, path) for path in files)
        return any(manifest.is_open or self.script in manifest.scripts for manifest in earlier)

    def by_history(self, history: History, writing: Writing) -> Finding | None:
        runner, script, files = self.call.runner, self.script, self._earlier_files
        memo, key = history.memo("scripts", str), f"{writing.commit} {script} {files}"
        if writing.commit and memo.get(key) is None:
            then = history.contents(f"{writing.commit}:./{path}" for path in files)
            texts = ((name, content.decode("utf-8-sig", "replace")) for name, content in then)
            held = (name for name, text in texts if script in parse_manifest(runner, text).scripts)
            memo.put(key, next(held, "").partition(":./")[2])
        if not (path := memo.get(key)):
            return None
        history.depend_on(manifest.path for manifest in self.known.values())
        loss = find_loss(history, writing.age, path, script)
        fix, advice = None, did_you_mean(script, [s for m in self.meant for s in m.scripts])
        if self._defines(self.folders, loss.renamed_to):
            advice = f"did you mean `{loss.renamed_to}`?"
            if loss.is_certain:
                fix = renaming(self.file, self.reference, script, loss.renamed_to)
        elif self._definers:
            advice = f"`{self._definers[0].path}` defines it: say where to run it"
        finding = self.finding(f"`{script}` is not defined: {loss}", advice, fix)
        is_listed = not any(manifest.is_open for manifest in self.meant)
        # Every project has a `build`, and a skill or a subagent may be written for any project.
        is_ours = self.file.kind == "layer" or not script.isalpha()
        is_said = any(names_the_folder(self.file, paths.parent(m.path)) for m in self._definers)
        finding.is_proved = bool(fix) or (is_listed and is_ours and not is_said)
        return self.weigh(history, writing, loss.age, finding)

    def by_absence(self, history: History) -> Finding | None:
        is_made_up = self.script.isupper() or shapes.is_stand_in(self.script)
        if is_made_up or self.wording.denies or self.wording.is_example:
            return None
        homes = [paths.parent(manifest.path) for manifest in self.meant] or [""]
        is_ours = any(is_about_this_repository(self.file, folder) for folder in homes)
        if not (is_ours or is_a_layers_guide(self.context, self.file)):
            return None
        if not self.meant:
            return self._unknown_package()
        others = f" or the {len(self.meant) - 1} others" if len(self.meant) > 2 else ""
        where = " or ".join(f"`{m.path}`" for m in self.meant[: 1 if others else 2]) + others
        advice = did_you_mean(self.script, self.meant[0].scripts)
        finding = self.finding(f"`{self.script}` is not defined in {where}", advice)
        is_run = " run " in self.reference.text
        return doubted(finding) if self.call.may_be_a_program and not is_run else finding

    @property
    def _earlier_files(self) -> list[str]:
        """The manifests that could once have defined the script."""
        names = RUNNERS[self.call.runner].names.split()
        return [f"{folder}/{name}".lstrip("/") for folder in self._earlier for name in names]

    def _unknown_package(self) -> Finding | None:
        name = self.call.packages[0] if self.call.packages and len(self.known) > 1 else ""
        if not re.fullmatch(r"(?:@[\w.-]+/)?\w[\w-]*", name) or "package" in name:
            return None  # a selector, a path or a stand-in
        names = [manifest.package for manifest in self.known.values()]
        return self.finding(f"no package is named `{name}`", did_you_mean(name, names))

    def _folders(self) -> tuple[list[str], list[str]]:
        """Where the command is run, and the packages below there if it does not say."""
        call, file, known = self.call, self.file, self.known
        if call.packages:
            return [f for f, manifest in known.items() if _is_selected(call, f, manifest)], []
        if call.recursive:
            return list(known), []
        if (entered := self._entered_folders()) is not None:
            return entered, []
        bases = self.context.locator.bases(file, self.reference)
        around = {folder for base in bases for folder in paths.ancestors(base)}
        below = [f for f in paths.below(file.folder_of_subject, sorted(known)) if f not in around]
        return sorted(around, key=lambda folder: (-len(folder), folder)), below

    def _entered_folders(self) -> list[str] | None:
        """The folders that a `cd` or an option such as `-C` selects; None if neither does."""
        locator, reference = self.context.locator, self.reference
        workdirs = locator.workdirs(self.file, reference) if reference.workdir else []
        if reference.workdir and not workdirs:
            return []
        if self.call.folder:
            bases = workdirs + locator.homes(self.file)
            joined = (paths.join(base, self.call.folder) for base in bases)
            return [f for f in joined if f is not None and f in self.snapshot.folders][:1]
        if workdirs and reference.workdir_is_near:
            return [next((f for f in paths.ancestors(w) if f in self.known), w) for w in workdirs]
        return None

    def _defines(self, folders: list[str], script: str) -> bool:
        # An included file's tasks are called with its name in front.
        short = script.rpartition(":")[2] if self.call.runner == "task" else script
        manifests = (self.known[folder] for folder in folders if folder in self.known)
        return any(m.defines(script) or (m.is_open and m.defines(short)) for m in manifests)

    def _runs_anyway(self, script: str) -> bool:
        if self.call.runner == "make":
            return "." in script or "/" in script  # a file, which make has rules of its own for
        if self.call.runner == "yarn" and ":" in script:  # yarn finds it in any workspace
            return self._defines(list(self.known), script)
        if not self.call.may_be_a_program or script in ("test", "lint", "build", "dev"):
            return False
        return script in _PROGRAMS or any(
            script in re.split(r"[ /@]", manifest.programs) for manifest in self.known.values()
        )


def missing_script(context: Context, file: ContextFile, reference: Reference) -> Suspect | None:
    runner = paths.name(reference.text.split()[0])
    if runner in OPEN_RUNNERS:
        return MissingTask(context, file, reference, runner)
    call = parse_invocation(reference.text)
    if call is None or _reads_as_prose(file, reference, call):
        return None
    suspect = MissingScript(context, file, reference, call)
    return suspect if suspect.script else None


def _read_manifests(snapshot: Snapshot, runner: str) -> dict[str, Manifest]:
    """A runner's manifests, by the folder that the runner is started in."""
    found: dict[str, Manifest] = {}
    for name in RUNNERS[runner].names.split():
        listed = [p for p in snapshot.named(name) if p in snapshot.files and not is_vendored(p)]
        snapshot.preload(listed)
        for path in listed:
            manifest = read_manifest(snapshot, runner, path)
            first = found.setdefault(path.removesuffix(name).rstrip("/"), manifest)
            if first is not manifest:
                first.scripts += manifest.scripts
    return found


def _is_selected(call: Invocation, folder: str, manifest: Manifest) -> bool:
    names = (manifest.package, paths.name(manifest.package), folder, paths.name(folder))
    patterns = (written.strip(".^{}").strip("/") for written in call.packages)
    return any(fnmatchcase(name, pattern) for pattern in patterns for name in names)


def _reads_as_prose(file: ContextFile, reference: Reference, call: Invocation) -> bool:
    """Whether a line of an unlabelled block is a sentence: "make sure that…", "just the header"."""
    block = file.document.blocks[reference.block]
    words = [word for word in reference.text.split() if word.isalpha()]
    is_a_word = call.runner in ("make", "just", "task")
    return is_a_word and block.kind == "code" and not block.info and len(words) > 3
