"""Tasks of the runners that also take names from plug-ins or code, so that none can be listed.

Such a task is dead only if the repository defined it when the line was written, and has lost it.
"""

import re
from weakref import WeakKeyDictionary

from icm.context.document import Reference
from icm.context.model import Context, ContextFile
from icm.context.parsing.shell import OPEN_RUNNERS
from icm.lint.finding import Finding
from icm.lint.references.manifests import parse_tasks, read_tasks, task_key
from icm.lint.references.repairs import renaming
from icm.lint.references.suspect import Suspect
from icm.repository import roles
from icm.repository.definitions import find_loss
from icm.repository.git import decoded
from icm.repository.history.history import History
from icm.repository.history.mentions import Writing
from icm.repository.snapshot import Snapshot

_VERBS = ("run", "task", "build", "exec")
_TAKE_SEVERAL = "bazel bazelisk cmake gradle gradlew ninja nox rake sbt tox".split()

_defined = WeakKeyDictionary[Snapshot, dict[str, dict[str, str]]]()


class MissingTask(Suspect):
    """A command with a word that the runner's files do not define now."""

    def __init__(
        self, context: Context, file: ContextFile, reference: Reference, runner: str
    ) -> None:
        super().__init__(context, file, reference)
        self._pattern = OPEN_RUNNERS[runner]
        self._files = self.snapshot.matching(roles.matches_regex, self._pattern)
        self._defined = _defined_in(self.snapshot, self._pattern)
        self._tasks = [t for t in _called(runner, reference.text) if not _find(self._defined, t)]

    def needs_history(self, history: History) -> bool:
        if (base := history.base) is None:
            return bool(self._tasks)
        return any(_find(_defined_in(base, self._pattern), task) for task in self._tasks)

    def by_history(self, history: History, writing: Writing) -> Finding | None:
        defined = self._defined_then(history, writing) if writing.commit else {}
        for task in self._tasks:
            name = _find(defined, task)
            if not name or self._is_still_named(name):
                continue
            path = defined[task_key(name)]
            # `db:migrate` is not the `migrate` that another namespace or package defined.
            home = f"{path} {decoded(history.content_after(writing.age, path))}"
            if all(word in home for word in re.findall(r"\w+", task.removesuffix(name))):
                return self._about_loss(history, writing, task, name, path)
        return None

    def by_absence(self, history: History) -> Finding | None:
        return None

    def _about_loss(
        self, history: History, writing: Writing, task: str, name: str, path: str
    ) -> Finding | None:
        loss = find_loss(history, writing.age, path, *_spellings(name))
        advice, fix = "", None
        if _find(self._defined, loss.renamed_to):
            advice = f"did you mean `{loss.renamed_to}`?"
            if loss.is_certain and name in self.reference.text and loss.renamed_to[0].islower():
                fix = renaming(
                    self.file, self.reference, task, task[: -len(name)] + loss.renamed_to
                )
        finding = self.finding(f"`{task}` is not defined: {loss}", advice, fix)
        # A plain word may also be the runner's own task, which the repository had only overridden.
        is_own = not (task.isalpha() and task.islower())
        self.doubted_if_in_code = [task.lstrip(":")] if is_own else []  # it may have moved
        finding.is_proved = bool(fix) or (is_own and not self._may_be_replaced(history, loss.age))
        return self.weigh(history, writing, loss.age, finding)

    def _defined_then(self, history: History, writing: Writing) -> dict[str, str]:
        """The tasks in the commit that wrote the command, each with the file that defined it."""
        memo, key = history.memo("tasks", dict[str, str]), f"{writing.commit} {self._pattern}"
        if (known := memo.get(key)) is not None:
            return known
        changed = [p for p in history.changed_since(writing.age) if re.search(self._pattern, p)]
        blobs = {path: history.since(writing.age, path)[-1].blob for path in changed}
        contents = dict(history.contents(blobs.values()))
        tasks = {p: self.snapshot.ask(read_tasks, p) for p in self._files if p not in blobs}
        tasks |= {
            p: parse_tasks(p, decoded(contents[b])) for p, b in blobs.items() if b in contents
        }
        return memo.put(key, _by_task(tasks))

    def _is_still_named(self, name: str) -> bool:
        """Whether the runner's files hold the name, and so may define it in some other way."""
        whole = rf"(?<![\w./-]){re.escape(name)}(?![\w/-]|\.\w)"
        is_named = any(re.search(whole, self.snapshot.text(path)) for path in self._files)
        return is_named or not self.snapshot.not_downloaded.isdisjoint(self._files)

    def _may_be_replaced(self, history: History, age: int) -> bool:
        """Whether that step added a line to a build file, which may have brought in a plug-in."""
        for version in history.step(age):
            if re.search(self._pattern, version.path) or roles.is_manifest(version.path):
                old = dict(history.contents([version.blob])).get(version.blob, b"")
                if set(history.content_after(age, version.path).split()) - set(old.split()):
                    return True
        return False


def _called(runner: str, command: str) -> list[str]:
    """The words of a command line that may be tasks."""
    words = re.split(r"[\s,=]+", command.partition(" -- ")[0])[1:]
    tasks = [w for w in words if re.fullmatch(r"[\w:/][\w:./-]*", w) and w not in _VERBS]
    return tasks if runner in _TAKE_SEVERAL else tasks[:1]


def _find(defined: dict[str, str], task: str) -> str:
    """The name under which a task is defined: whole, or less its namespace or package; or ""."""
    return next((n for n in (task, task.rpartition(":")[2]) if task_key(n) in defined), "")


def _defined_in(snapshot: Snapshot, pattern: str) -> dict[str, str]:
    """For each task that some file of a runner defines, one such file."""
    by_pattern = _defined.setdefault(snapshot, {})
    if pattern not in by_pattern:
        files = snapshot.matching(roles.matches_regex, pattern)
        snapshot.preload(files)
        by_pattern[pattern] = _by_task({path: snapshot.ask(read_tasks, path) for path in files})
    return by_pattern[pattern]


def _by_task(tasks: dict[str, str]) -> dict[str, str]:
    return {task: path for path, listed in tasks.items() for task in listed.split("\n") if task}


def _spellings(name: str) -> tuple[str, str, str]:
    """A task's name as it is typed, as a function has it, and as a module has it."""
    return name, name.replace("-", "_"), name.title().replace("_", "")
