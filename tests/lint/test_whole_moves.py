"""`--fix` rewrites a path only if all that it held went to one place."""

import pytest

from tests.support.lint import findings, run


def code(word, count=20):
    return "".join(f"{word}_{number} = {number}\n" for number in range(count))


LOAD, TAGS, MAIL, RATES = code("load"), code("tag"), code("mail"), code("rate", 5)
FOLDER = {"src/jobs/load.py": LOAD, "src/jobs/tags.py": TAGS, "src/jobs/mail.py": MAIL}


def moving(files, old, new):
    return dict.fromkeys(files) | {path.replace(old, new): text for path, text in files.items()}


TO_APP = moving(FOLDER, "src/", "app/")
TWO = {"src/jobs/load.py": LOAD, "src/jobs/tags.py": TAGS}
MAIL_LEAVES = {"src/jobs/mail.py": None, "post/mail.py": MAIL}
MANY = {f"src/jobs/job{number}.py": code(f"job{number}") for number in range(12)}
PARTIAL = {
    "a part of a file goes elsewhere": (
        ("src/load.py", "app/load.py"),
        {"src/load.py": LOAD + RATES},
        {"src/load.py": None, "app/load.py": LOAD, "app/rates.py": RATES},
    ),
    "a part of a file joins an old one": (
        ("src/load.py", "app/load.py"),
        {"src/load.py": LOAD + RATES, "lib/tags.py": TAGS},
        {"src/load.py": None, "app/load.py": LOAD, "lib/tags.py": TAGS + RATES},
    ),
    "a file is only like the old one": (
        ("src/load.py", "app/load.py"),
        {"src/load.py": LOAD + TAGS},
        {"src/load.py": None, "app/load.py": LOAD + MAIL},
    ),
    "a file is split behind an entry": (
        ("src/load.ts", "src/load"),
        {"src/load.ts": LOAD},
        {"src/load.ts": None, "src/load/index.ts": "export {}", "src/load/all.ts": LOAD},
    ),
    "a file becomes a shim": (
        ("src/load.py", "app/load.py"),
        {"src/load.py": LOAD},
        {"src/load.py": None, "app/load.py": LOAD},
        {"app/load.py": "from app.core import *\n", "app/core.py": LOAD},
    ),
    "a file is split at its second hop": (
        ("src/load.py", "lib/load.py"),
        {"src/load.py": LOAD + RATES},
        {"src/load.py": None, "app/load.py": LOAD + RATES},
        {"app/load.py": None, "lib/load.py": LOAD, "lib/rates.py": RATES},
    ),
    "a folder gains a twin": (
        ("src/jobs/", "app/jobs"),
        MANY,
        moving(MANY, "src/", "app/") | {"next/jobs/job1.py": RATES},
    ),
    "a folder's file goes elsewhere under another name": (
        ("src/jobs/", "app/jobs"),
        FOLDER,
        moving(TWO, "src/", "app/") | {"src/jobs/mail.py": None, "post/send.py": MAIL},
    ),
    "a folder lost a file before it moved": (
        ("src/jobs/", "app/jobs"),
        FOLDER,
        MAIL_LEAVES,
        moving(TWO, "src/", "app/"),
    ),
    "a folder is emptied in steps and renamed": (
        ("src/jobs/", "src/tags"),
        FOLDER,
        {"src/jobs/mail.py": None, "post/send.py": MAIL},
        moving(TWO, "jobs/", "tags/"),
    ),
    "a folder is emptied after it moved": (
        ("src/jobs/", "app/jobs"),
        FOLDER,
        TO_APP,
        moving({"app/jobs/load.py": LOAD, "app/jobs/tags.py": TAGS}, "app/jobs", "core"),
    ),
}
WHOLE = {
    "a file moves twice": (
        ("src/load.py", "lib/load.py"),
        {"src/load.py": LOAD},
        {"src/load.py": None, "app/load.py": LOAD},
        {"app/load.py": None, "lib/load.py": LOAD + RATES},
    ),
    "a module becomes a Python package": (
        ("src/load.py", "src/load/"),
        {"src/load.py": LOAD + TAGS},
        {"src/load.py": None, "src/load/__init__.py": LOAD, "src/load/tags.py": TAGS},
    ),
    "a folder's file is renamed on the way": (
        ("src/jobs/", "app/jobs/"),
        FOLDER,
        moving(TWO, "src/", "app/") | {"src/jobs/mail.py": None, "app/jobs/send.py": MAIL},
    ),
    "a large folder once lost one file": (
        ("src/jobs/", "app/tasks/"),
        MANY | {"src/jobs/mail.py": MAIL},
        MAIL_LEAVES,
        moving(MANY, "src/jobs", "app/tasks"),
    ),
    "a namesake moves between two other folders": (
        ("src/jobs/", "app/jobs/"),
        FOLDER | {"src/web/load.py": RATES},
        TO_APP | {"src/web/load.py": None, "app/web/load.py": RATES},
    ),
}


def live_through(repo, text, steps):
    repo.commit({"AGENTS.md": text, "src/main.py": "main()\n", **steps[0]})
    for step in steps[1:]:
        repo.commit(step)


@pytest.mark.parametrize("case", PARTIAL)
def test_a_partial_move_is_advice_and_no_fix(repo, case):
    (old, new), *steps = PARTIAL[case]
    live_through(repo, f"The work is in `{old}`.\n", steps)
    [found] = findings(repo, rule="dead-path")
    assert (found["severity"], found["fixable"]) == ("error", False)
    assert found["help"] == f"did you mean `{new}`?"


@pytest.mark.parametrize("case", WHOLE)
def test_a_whole_move_is_written(repo, case):
    (old, new), *steps = WHOLE[case]
    live_through(repo, f"The work is in `{old}`.\n", steps)
    run(repo, "--fix")
    assert repo.read("AGENTS.md") == f"The work is in `{new}`.\n"


def test_what_left_a_folder_before_the_text_was_written_is_not_missed(repo):
    written = {"AGENTS.md": "The work is in `src/jobs/`.\n"}
    live_through(repo, "Shop.\n", [FOLDER, MAIL_LEAVES, written, moving(TWO, "src/", "app/")])
    run(repo, "--fix")
    assert repo.read("AGENTS.md") == "The work is in `app/jobs/`.\n"


@pytest.mark.parametrize(
    ("check", "text"),
    [
        ("broken-incident", "- Never round a rate. (incident: src/load.py)\n"),
        (
            "bad-directive",
            "- Keep both. (incident: #1) <!-- icm: together src/load.py src/main.py -->\n",
        ),
    ],
)
def test_a_citation_and_a_directive_do_not_follow_a_split(repo, check, text):
    _, *steps = PARTIAL["a part of a file goes elsewhere"]
    live_through(repo, text, steps)
    assert [found["fixable"] for found in findings(repo, rule=check)] == [False]


@pytest.mark.parametrize(
    "header",
    ["// Licensed under the terms below.\n" * 30, "/*\n" + " * All rights reserved.\n" * 30 + "*/"],
)
@pytest.mark.parametrize(("body", "now"), [(RATES, "src/made.go"), (code("a", 5), "src/create.go")])
def test_a_licence_header_is_no_sign_of_a_move(repo, header, body, now):
    change = {"src/create.go": None, "src/made.go": f"{header}\n{body}"}
    live_through(repo, "See `src/create.go`.\n", [{"src/create.go": f"{header}\n{RATES}"}, change])
    run(repo, "--fix")
    assert repo.read("AGENTS.md") == f"See `{now}`.\n"
