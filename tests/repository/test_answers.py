"""A kept answer falls with each thing that it depended on, and stands through all else."""

import shutil

import pytest

from icm.repository.git import Git
from icm.repository.open import index_tree, work_tree
from icm.repository.replay.answers import file_by_file, recall, remember
from icm.repository.words import find_words
from tests.support.lint import link
from tests.support.repos import Repo

FILES = {
    "notes.md": "notes\n",
    "src/app.py": "def load_rows(): pass\n",
    "src/jobs/etl.py": "x = 1\n",
    "web/main.ts": "y\n",
    ".gitignore": "build/\n",
}
EDIT, ADD, DELETE = {"web/main.ts": "z\n"}, {"web/other.ts": ""}, {"web/main.ts": None}


def is_lock_file(path):
    return path.endswith(".lock")


def has_many_files(snapshot, many):
    return len(snapshot.files) > many


def head_by_git(snapshot):
    return snapshot.git.commit("HEAD")


def adds_a_file(diff):
    return any(path not in diff.before[0].files for path in diff.paths)


@pytest.fixture
def project(repo):
    repo.commit(FILES)
    return repo


def keep(snapshot, question):
    question(snapshot)
    remember(snapshot, "key", "answer")


def stands(snapshot):
    return recall(snapshot, "key") == "answer"


def staged(repo):
    return index_tree(Git(str(repo.root)))


# A question, changes that it does not notice, and one that it does.
QUESTIONS = {
    "content": (lambda s: s.read("notes.md"), EDIT | ADD, {"notes.md": "other\n"}),
    "content, gone": (lambda s: s.read("notes.md"), DELETE, {"notes.md": None}),
    "streamed": (lambda s: list(s.stream(["notes.md"])), EDIT, {"notes.md": "other\n"}),
    "blob id": (lambda s: s.files["notes.md"], EDIT, {"notes.md": "other\n"}),
    "missing content": (lambda s: s.read("new.md"), ADD, {"new.md": ""}),
    "missing file": (lambda s: "new.md" in s.files, ADD, {"new.md": ""}),
    "present file": (lambda s: "notes.md" in s.files, {"notes.md": "x"}, {"notes.md": None}),
    "missing folder": (lambda s: "lib" in s.folders, ADD, {"lib/deep/x.py": ""}),
    "present folder": (lambda s: s.resolve("web"), ADD, DELETE | {"web/other.ts": None}),
    "name": (lambda s: s.named("go.mod"), ADD, {"a/b/go.mod": ""}),
    "folder's name": (lambda s: s.named("views"), ADD, {"a/views/x.py": ""}),
    "stem": (lambda s: s.with_stem("api.v1"), ADD, {"a/api.v1.test.ts": ""}),
    "other case": (lambda s: s.other_cases("src/Cli.py"), ADD, {"src/cli.py": ""}),
    "under": (lambda s: s.under("src"), ADD | {"src/app.py": ""}, {"src/jobs/load.py": ""}),
    "children": (lambda s: s.children("src"), {"src/jobs/load.py": ""}, {"src/new/x.py": ""}),
    "glob": (lambda s: s.first_match("**/*.sql"), ADD, {"db/view.sql": ""}),
    "test": (lambda s: s.matching(is_lock_file), ADD, {"a/uv.lock": ""}),
    "nameless test": (lambda s: s.matching(lambda path: False), EDIT, ADD),
    "iteration": (lambda s: [path for path in s.files if False], EDIT, ADD),
    "count": (lambda s: len(s.files), EDIT, DELETE),
    "keys": (lambda s: s.files.keys() & {"new.md"}, EDIT, {"new.md": ""}),
    "folders": (lambda s: list(s.folders), EDIT, {"lib/x.py": ""}),
    "every id": (lambda s: dict(s.files.items()), {}, EDIT),
    "ignored": (lambda s: s.is_ignored("src/out/x"), ADD, {"src/.gitignore": "out/\n"}),
    "asked": (lambda s: s.ask(has_many_files, 6), ADD, {"a": "", "b": ""}),
    "word, lost": (lambda s: find_words(s, ["load_rows"]), EDIT, {"src/app.py": "load_rows2\n"}),
    "word, moved": (
        lambda s: find_words(s, ["load_rows"]),
        {"src/app.py": None, "src/jobs/etl.py": "load_rows()\n"},
        {"src/jobs/etl.py": None},
    ),
    "word, gained": (
        lambda s: find_words(s, ["dry-run"]),
        {"web/main.ts": "run dry dry-running\n", "notes.md": "dry-run\n"},
        {"web/main.ts": "--dry-run\n"},
    ),
    "word, elsewhere": (lambda s: find_words(s, ["x"], is_lock_file), EDIT, {"uv.lock": "x"}),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_an_answer_depends_on_what_was_asked(project, name):
    question, harmless, telling = QUESTIONS[name]
    keep(work_tree(project.root), question)
    assert stands(work_tree(project.write(harmless).root))
    project.commit()
    assert stands(work_tree(project.root))
    assert not stands(work_tree(project.write(telling).root))


def test_a_word_that_an_untouched_file_also_holds_is_not_lost(project):
    project.commit({"web/late.py": "load_rows()\n"})
    keep(work_tree(project.root), lambda s: find_words(s, ["load_rows"]))
    assert stands(work_tree(project.write({"src/app.py": None}).root))
    assert not stands(work_tree(project.write({"web/late.py": ""}).root))


def test_a_new_symlink_disturbs_every_answer(project):
    keep(work_tree(project.root), lambda s: s.resolve("lib/app.py"))
    link(project, "lib", "src")
    assert not stands(work_tree(project.root))


@pytest.mark.parametrize(
    "question",
    [head_by_git, lambda s: s.ask(head_by_git), lambda s: s.root, lambda s: s.location("notes.md")],
)
def test_nothing_is_kept_that_went_around_the_record(project, question):
    keep(work_tree(project.root), question)
    assert not stands(work_tree(project.root))


@pytest.mark.parametrize("question", [lambda s: s.head, lambda s: s.history.log()])
def test_an_answer_that_used_the_head_falls_with_the_next_commit(project, question):
    keep(work_tree(project.root), question)
    assert stands(work_tree(project.write(EDIT).root))
    project.commit()
    assert not stands(work_tree(project.root))


# Two commits that leave the files as they were.
HISTORIES = {
    "a path": (lambda s: s.resolve("old.py"), {"old.py": ""}, {"old.py": None}),
    "a folder": (lambda s: s.resolve("old"), {"old/a.py": ""}, {"old/a.py": None}),
    "a name": (lambda s: s.named("old.py"), {"a/old.py": ""}, {"a/old.py": None}),
    "a removal": (lambda s: "old.py" in s.history.removed, {"old.py": ""}, {"old.py": None}),
    "a removed name": (
        lambda s: s.history.removed_ending_in("old"),
        {"old.c": ""},
        {"old.c": None},
    ),
    "removed under": (lambda s: s.history.removed_under("src"), {"src/a": ""}, {"src/a": None}),
    "a glob": (lambda s: s.history.removed_matching("web/*.c"), {"web/a.c": ""}, {"web/a.c": None}),
    "a text": (lambda s: s.read("notes.md"), {"notes.md": "x"}, {"notes.md": FILES["notes.md"]}),
    "a word": (lambda s: find_words(s, ["old"]), {"a.py": "def old(): 1"}, {"a.py": "new = 1"}),
}


@pytest.mark.parametrize("name", HISTORIES)
def test_the_past_of_what_was_asked_about_counts(project, name):
    question, there, back = HISTORIES[name]
    keep(work_tree(project.root), lambda s: (s.past, question(s)))
    project.commit(EDIT | ADD)
    assert stands(work_tree(project.root))
    project.commit(there)
    project.commit(back)
    assert not stands(work_tree(project.root))


def test_a_past_that_is_taken_back_counts(project):
    project.commit({"old.py": ""})
    project.commit({"old.py": None})
    keep(work_tree(project.root), lambda s: (s.past, s.resolve("old.py")))
    project.git("reset", "-q", "--hard", "HEAD~2")
    assert not stands(work_tree(project.root))


@pytest.mark.parametrize("place", ["top", "subfolder", "other work tree"])
def test_a_deepened_clone_is_noticed(project, tmp_path, place):
    project.commit({"src/icm.toml": ""})
    project.git("clone", "-q", "--depth=1", project.root.as_uri(), str(tmp_path / "clone"))
    clone = Repo(tmp_path / "clone")
    clone.git("worktree", "add", "-q", str(tmp_path / "other"))
    start = {"top": clone.root, "subfolder": clone.root / "src"}.get(place, tmp_path / "other")
    keep(work_tree(start), lambda s: s.past)
    assert work_tree(start).past.is_shallow and stands(work_tree(start))
    clone.git("fetch", "-q", "--unshallow")
    assert not work_tree(start).past.is_shallow and not stands(work_tree(start))


def test_a_folder_without_git_is_answered_too(project):
    shutil.move(project.root / ".git", project.root.parent / "git")
    keep(work_tree(project.root), lambda s: s.read("notes.md"))
    assert stands(work_tree(project.write(EDIT).root))
    assert not stands(work_tree(project.write({"notes.md": "other\n"}).root))


# A question about the staged change, a change that it does not notice, and one that it does.
CHANGES = {
    "paths": (lambda d: d.paths, {}, EDIT),
    "emptiness": (lambda d: d.is_empty, EDIT, {"start.txt": None, "web/main.ts": "y\n"}),
    "file": (lambda d: d.within(["src/app.py"]), EDIT, {"src/app.py": ""}),
    "folder": (lambda d: d.within(["src"]), ADD, {"src/jobs/etl.py": None}),
    "glob": (lambda d: d.within(["**/*.sql"]), ADD, {"db/view.sql": ""}),
    "text": (lambda d: d.may_hold(["web"], "eval("), EDIT, {"web/main.ts": "eval(x)"}),
    "word": (lambda d: d.lost_words(["load_rows"]), DELETE, {"src/app.py": "def load(): 1\n"}),
    "asked": (lambda d: d.ask(lambda d: d.after.read("notes.md")), EDIT, {"notes.md": "x"}),
    "earlier side": (lambda d: d.before[0].read("notes.md"), {"notes.md": "x"}, None),
}


@pytest.mark.parametrize("name", CHANGES)
def test_an_answer_on_the_index_depends_on_what_was_asked_of_the_change(project, name):
    question, harmless, telling = CHANGES[name]
    project.stage({"start.txt": ""})
    keep(staged(project), lambda s: question(s.diff_from(s.parents)))
    assert stands(staged(project.stage(harmless)))
    if telling:
        project.stage(telling)
    else:
        project.commit()
    assert not stands(staged(project))


def test_only_the_answer_to_a_question_on_the_change_counts(project):
    keep(staged(project), lambda s: s.diff_from(s.parents).ask(adds_a_file))
    assert stands(staged(project.stage(EDIT)))
    assert not stands(staged(project.stage(ADD)))


def test_unsaved_text_builds_on_unsaved_text(project):
    edited = work_tree(project.root).edited({"notes.md": b"a"}).edited({"new.md": b"b"})
    assert (edited.read("notes.md"), edited.read("new.md")) == (b"a", b"b")


def test_an_answer_that_is_built_on_a_kept_one_falls_with_it(project):
    keep(work_tree(project.root), lambda s: s.read("notes.md"))
    snapshot = work_tree(project.root)
    remember(snapshot, "outer", recall(snapshot, "key"))
    assert recall(work_tree(project.write(EDIT).root), "outer") == "answer"
    assert recall(work_tree(project.write({"notes.md": "x"}).root), "outer") is None


def worked_out(repo, question=lambda snapshot: snapshot.resolve("web/main.ts")):
    """The files that `file_by_file` had no answer for."""
    snapshot, asked = work_tree(repo.root), []
    versions = {path: snapshot.text(path) for path in ("notes.md", "src/app.py")}

    def work_out(files):
        asked.extend(files)
        return {
            path: (versions[path], snapshot.past and bool(question(snapshot))) for path in files
        }

    answers = file_by_file(snapshot, "key", versions, work_out)
    assert {path: answer[0] for path, answer in answers.items()} == versions
    assert snapshot.record.read.keys() >= versions.keys() and snapshot.record.past
    return asked


def test_only_a_file_with_a_new_version_or_history_is_worked_out_again(project):
    assert worked_out(project) == ["notes.md", "src/app.py"]
    assert worked_out(project.write({"notes.md": "x"} | ADD)) == ["notes.md"]
    assert worked_out(project) == []
    project.commit()
    assert worked_out(project) == ["notes.md"]
    assert worked_out(project.write(DELETE)) == ["notes.md", "src/app.py"]


def test_all_files_fall_with_one_whose_text_was_asked_for(project):
    worked_out(project, lambda snapshot: snapshot.read("notes.md"))
    assert worked_out(project.write({"notes.md": "x"})) == ["notes.md", "src/app.py"]


def test_an_unusual_change_does_not_cost_the_next_one_its_answer(project):
    def question(snapshot):
        return snapshot.diff_from(snapshot.parents).within(["src"])

    keep(staged(project), question)
    assert not stands(staged(project.stage({"src/app.py": ""})))
    keep(staged(project), question)
    project.commit()
    assert stands(staged(project.stage(EDIT)))


@pytest.mark.parametrize("change", [{"src/app.py": ""}, {"web/main.ts": "absent"}])
def test_words_are_checked_alike_when_many_files_are_edited(project, monkeypatch, change):
    monkeypatch.setattr("icm.repository.replay.since._FEW_FILES", 0)
    keep(work_tree(project.root), lambda s: find_words(s, ["load_rows", "absent"]))
    assert stands(work_tree(project.write(EDIT | {"src/app.py": "load_rows"}).root))
    assert not stands(work_tree(project.write(change).root))
