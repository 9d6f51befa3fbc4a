"""What resolved when it was written, and has gone. Each case is a commit and then another."""

import json

import pytest

from tests.support.lint import findings, link, places, run
from tests.support.repos import Repo

BODY = "".join(f"step_{number} = {number}\n" for number in range(20))
OTHER = "".join(f"print('line {number}')\n" for number in range(20))


def package(**fields):
    return json.dumps({"name": "shop", **fields}, indent=2)


def skill(name):
    return f"---\nname: {name}\ndescription: Use to {name}.\n---\n" + "Do each step.\n" * 9


def moved(old, new):
    return {old: BODY}, {old: None, new: BODY}


def deleted(path, **others):
    return {path: BODY, **others}, {path: None}


def edited(path, old, new):
    return {path: old}, {path: new}


def said_in_full(repo, *arguments):
    found = findings(repo, *arguments, rule="d") + findings(repo, *arguments, rule="stale")
    return [f for f in found if f.get("reference")]


def said(repo, *arguments):
    return [f"{f['rule']} {f['reference']}" for f in said_in_full(repo, *arguments)]


DEAD = [
    ("## Adding a new job\n\nCopy `etl.py`.", deleted("jobs/etl.py"), "dead-path etl.py"),
    ("Die Last steht in jobs/etl.py.", deleted("jobs/etl.py"), "dead-path jobs/etl.py"),
    ("ロードは `etl.py` にある", deleted("jobs/etl.py"), "dead-path etl.py"),
    ("Naming follows, e.g., `jobs/etl.py`.", deleted("jobs/etl.py"), "dead-path jobs/etl.py"),
    ("Read `TOUR.md`.", moved("TOUR.md", "docs/TOUR.md"), "dead-path TOUR.md"),
    ("It is in `src/`.", moved("src/a.py", "apps/web/src/a.py"), "dead-path src/"),
    ("See `.toolrc`.", deleted(".toolrc", **{"tests/.toolrc": "x"}), "dead-path .toolrc"),
    ("Import `mail/send`.", deleted("src/mail/send.ts"), "dead-path mail/send"),
    ("All of `jobs/*.py`.", deleted("jobs/a.py", **{"jobs/b.sql": ""}), "dead-path jobs/*.py"),
    ("```go\n// As in jobs/etl.py\n```", deleted("jobs/etl.py"), "dead-path jobs/etl.py"),
    ("```\nlib/\n└── a.go, b.go\n```", deleted("lib/b.go", **{"lib/a.go": ""}), "dead-path b.go"),
    ("```sh\nnpm t -- jobs/etl.py\n```", deleted("jobs/etl.py"), "dead-path jobs/etl.py"),
    ("```\n<root>/\n├── a.go\n└── b/\n```", deleted("b/b.go", **{"a.go": ""}), "dead-path b/"),
    ("See [[queues]].", deleted("notes/queues.md"), "dead-link queues"),
    *(
        (f"Run `{command}`.", edited(path, old, new), f"dead-command {command}")
        for command, path, old, new in [
            ("make soak", "Makefile", "include $(X)\nsoak:\n%:\n", "include $(X)\n%:\n"),
            ("task docs", "Taskfile.yml", "tasks:\n  docs: {}\n", "tasks:\n  site: {}\n"),
            ("mise run docs", "mise.toml", "[tasks.docs]\nrun = 'a'\n", "[tools]\n"),
            ("tox -e docs", "tox.ini", "[testenv:docs]\n", "[testenv]\n"),
            ("nox -s docs", "noxfile.py", "@nox.session\ndef docs(s): ...\n", "import nox\n"),
            ("rake site:docs", "Rakefile", "namespace :site do\n  task :docs\nend\n", "\n"),
            ("uv run till", "pyproject.toml", "[project.scripts]\ntill = 'a:b'\n", "[project]\n"),
        ]
    ),
    (
        "Run `make -C api soak`.",
        edited("api/Makefile", "soak:\nall:\n", "all:\n"),
        "dead-command make -C api soak",
    ),
    (
        "Run `npm run pack`.",
        (
            {"package.json": package(scripts={"pack": "x"})},
            {"package.json": package(), "web/package.json": package(scripts={"pack": "x"})},
        ),
        "dead-command npm run pack",
    ),
    *(
        (text, edited(path, old, "\n"), f"stale-symbol {name}")
        for text, name, path, old in [
            ("Set `TILL_MODE=dry`.", "TILL_MODE", "a.py", "mode = os.getenv('TILL_MODE')\n"),
            ("CI needs `BOT_TOKEN`.", "BOT_TOKEN", "ci.yml", "token: ${{ secrets.BOT_TOKEN }}\n"),
            ("Call `AddTill`.", "AddTill", "A.cs", "  public static App AddTill(this App app)\n"),
            ("On `StatePaid`.", "StatePaid", "a.go", "const (\n\tStatePaid\n)\n"),
            ("Pass `--dry-till`.", "--dry-till", "a.js", "cli.option('--dry-till')\n"),
            ("Run `shop reindex`.", "reindex", "shop/cli.py", "sub.add_parser('reindex')\n"),
            ("Format with `black`.", "black", "pyproject.toml", "[a]\ndev = ['black>=24']\n"),
        ]
    ),
    ("Start with `/triage`.", deleted(".claude/commands/triage.md"), "stale-symbol /triage"),
    ("Use the `ship` skill.", deleted(".claude/skills/ship/SKILL.md"), "stale-symbol ship"),
    ("Wrap it in `CartPanel`.", deleted("ui/CartPanel.vue"), "stale-symbol CartPanel"),
]
NOT_DEAD = [
    ("We removed `jobs/etl.py`.", deleted("jobs/etl.py")),
    ("We renamed `jobs/etl.py` to `jobs/load.py`.", moved("jobs/etl.py", "jobs/load.py")),
    ("The queue replaces `jobs/etl.py`.", deleted("jobs/etl.py")),
    ("The queue, formerly `jobs/etl.py`, is slow.", deleted("jobs/etl.py")),
    ("`jobs/etl.py` no longer exists.", deleted("jobs/etl.py")),
    ("A fila substitui o `jobs/etl.py`.", deleted("jobs/etl.py")),
    ("## Change log\n\n- Wrote `jobs/etl.py`.", deleted("jobs/etl.py")),
    ("The load is `etl.py`.", moved("jobs/etl.py", "tasks/etl.py")),
    ("Types go in `Shop.Core`.", moved("Shop.Core/a.cs", "src/Shop.Core/a.cs")),
    ("We use acme/till for this.", deleted("licences/acme/till/LICENSE")),
    ("Type `/docs` for help.", deleted("docs/a.md")),
    ("They are built from the 2.x branch.", deleted("site/2.x")),
    ("It is in `out/a.js`.", ({"out/a.js": "a"}, {"out/a.js": None, ".gitignore": "out/\n"})),
    ("Use `useMemo()`.", edited("a.js", "import { useMemo } from 'react'\nuseMemo(f)\n", "\n")),
    ("Run `cargo test --bins`.", edited("a.py", "run(['cargo', 'test', '--bins'])\n", "\n")),
    ("```\nshop the list\n```", edited("shop/a.py", "print('the end')\n", "\n")),
    ("Never use `old_total()`.", edited("a.py", "def old_total(): ...\n", "\n")),
    ("Pass `--dry-till`.", edited("a.py", "add_argument('--dry-till')\n", "dry_till: bool\n")),
    ("Run `make test-unit`.", edited("Makefile", "test-unit:\n", "test-%:\n")),
    (
        "Run `make soak`.",
        ({"Makefile": "soak:\n"}, {"Makefile": "include $(ROOT)/*.mk\n", "a.mk": "soak:\n"}),
    ),
    (
        "Run `mise run test`.",
        ({"mise.toml": "[tasks.test]\n"}, {"mise.toml": "", "mise-tasks/test/_default": "x"}),
    ),
]
DOUBTFUL = [
    ("It keeps `state/at.json`.", deleted("state/at.json", **{"a.go": 'write("state/at.json")'})),
    ("If `jobs/etl.py` exists, skip this.", deleted("jobs/etl.py")),
    ("Never edit `api/generated/`.", deleted("api/generated/a.ts", **{"api/a.ts": "a"})),
    ("- `feat/` for features\n- `docs/` for pages", moved("docs/a.md", "site/a.md")),
]
MENDED = [
    ("`{}`", "shop/till.py", "shop/till/", moved("shop/till.py", "shop/till/__init__.py")),
    ("`{}`", "src/cli.rs", "src/cli/mod.rs", moved("src/cli.rs", "src/cli/mod.rs")),
    ("`{}`", "hue.js", "hue.ts", ({"a/hue.js": BODY}, {"a/hue.js": None, "a/hue.ts": OTHER})),
    ("`{}/**/*.py`", "jobs", "tasks", moved("jobs/a.py", "tasks/a.py")),
    ("`{}/<name>.py`", "jobs", "tasks", moved("jobs/a.py", "tasks/a.py")),
    (
        "`{}/`",
        "jobs",
        "tasks",
        ({"jobs/a_load.py": BODY}, {"jobs/a_load.py": None, "tasks/a_load.py": BODY[:150]}),
    ),
    ("[src/{0}](./src/{0})", "old.py", "new.py", moved("src/old.py", "src/new.py")),
    ("[{0}](src/{0})", "old.py", "new.py", moved("src/old.py", "src/new.py")),
    ("[[{}]]", "queues", "filas", moved("notes/queues.md", "notes/filas.md")),
    (
        "`npm run {}`",
        "format",
        "fmt",
        edited("package.json", *(package(scripts={name: "biome ."}) for name in ("format", "fmt"))),
    ),
    ("`make {}`", "check", "lint", edited("Makefile", "check:\n\truff\n", "lint:\n\truff\n")),
    (
        "`{}()`",
        "next_day",
        "due_day",
        edited(
            "a.py", *(f"def {name}(a):\n    return a + 1\n" for name in ("next_day", "due_day"))
        ),
    ),
    (
        "`/{}`",
        "ship",
        "ship-it",
        moved(".claude/skills/ship/SKILL.md", ".claude/skills/ship-it/SKILL.md"),
    ),
]
UNMENDED = [
    ("`up/`", {"up/.gitkeep": ""}, {"up/.gitkeep": None, "logs/.gitkeep": ""}),
    ("`a/__init__.py`", {"a/__init__.py": ""}, {"a/__init__.py": None, "b/__init__.py": ""}),
    ("`a/index.ts`", {"a/index.ts": BODY}, {"a/index.ts": None, "b/index.ts": OTHER}),
    ("`up/`", {"up/.gitignore": "*.x\n"}, {"up/.gitignore": None, "logs/.gitignore": "*.x\n"}),
    (
        "`a/LICENSE`",
        {"a/LICENSE": BODY, "a/k.py": "k"},
        {"a/LICENSE": None, "a/k.py": None, "b/LICENSE": BODY, "b/w.py": "w"},
    ),
    ("`adr/`", {"adr/1.md": BODY, "plans/a.md": "a"}, {"adr/1.md": None, "plans/1.md": BODY}),
    ("`a/conf.json`", {"a/conf.json": "[]"}, {"a/conf.json": None, "a/routes.json": "[]"}),
    (
        "`a/test_user_api.py`",
        {"a/test_user_api.py": BODY},
        {"a/test_user_api.py": None, "a/test_cart_api.py": OTHER},
    ),
    ("`specs/<name>.md`", *moved("specs/refunds.md", "done/refunds.md")),
    ("`make check`", *edited("Makefile", "check:\n\truff\n", "deploy:\n\trsync\n")),
    ("`get_a()`", *edited("a.py", "def get_a():\n    return 1\n", "def get_b():\n    return 2\n")),
]


def two_commits(repo, text, steps):
    repo.commit({"AGENTS.md": f"{text}\n", **steps[0]})
    repo.commit(steps[1])
    return repo


@pytest.mark.parametrize(("text", "steps", "expected"), DEAD)
def test_what_was_there_and_went_is_dead_in_the_change_and_after_it(repo, text, steps, expected):
    two_commits(repo, text, steps)
    assert said(repo, "--base", "HEAD^") == [expected]
    repo.commit({"later.txt": "x"})
    assert (said(repo), said(repo, "--base", "HEAD^")) == ([expected], [])


@pytest.mark.parametrize(("text", "steps"), NOT_DEAD)
def test_what_only_looks_dead_is_silent(repo, text, steps):
    assert said(two_commits(repo, text, steps)) == []


@pytest.mark.parametrize(("text", "steps"), DOUBTFUL)
def test_what_may_be_meant_is_a_hint_with_no_fix(repo, text, steps):
    [found] = findings(two_commits(repo, text, steps), rule="d")
    assert (found["rule"], found["fixable"]) == ("doubtful-reference", False)
    repo.write({"AGENTS.md": f"{text} <!-- icm: ignore dead-path -->\n"})
    assert said(repo) == []


@pytest.mark.parametrize(("form", "old", "new", "steps"), MENDED)
def test_a_fix_follows_what_the_commit_shows(repo, form, old, new, steps):
    run(two_commits(repo, f"See {form.format(old)}.", steps), "--fix")
    assert repo.read("AGENTS.md") == f"See {form.format(new)}.\n"


@pytest.mark.parametrize(("text", "before", "after"), UNMENDED)
def test_what_the_commit_does_not_show_is_no_fix(repo, text, before, after):
    two_commits(repo, f"See {text}.", (before, after))
    assert [found["fixable"] for found in said_in_full(repo)] == [False]


def test_history_that_the_text_never_matched_proves_nothing(repo):
    repo.commit({"jobs/etl.py": BODY, "Alpine.js": "x"})
    repo.commit({"jobs/etl.py": None, "Alpine.js": None})
    repo.commit({"AGENTS.md": "Built on `Alpine.js`.\n\nThe load is `jobs/etl.py`.\n"})
    assert said(repo) == ["doubtful-reference jobs/etl.py"]


def test_a_folder_that_had_already_gone_is_only_doubted(repo):
    repo.commit({"plugins/a.py": BODY})
    repo.commit({"plugins/a.py": None})
    assert said(repo.write({"AGENTS.md": "- `plugins/`: extras\n"})) == [
        "doubtful-reference plugins/"
    ]


def test_a_tree_of_which_little_exists_is_only_doubted(repo):
    repo.commit({"AGENTS.md": "```\ndocs/\n├── audit/\n└── tour.md\n```\n", "docs/a.md": "A.\n"})
    assert said(repo) == ["doubtful-reference audit/", "doubtful-reference tour.md"]


def test_a_file_that_came_after_the_text_proves_nothing(repo):
    repo.commit({"AGENTS.md": "A run leaves `trace.json`.\n"})
    repo.commit({"trace.json": "{}"})
    repo.commit({"trace.json": None})
    assert said(repo) == []


@pytest.mark.parametrize("home", ["AGENTS.md", ".claude/rules/jobs.md"])
@pytest.mark.parametrize("is_committed", [True, False])
def test_text_is_followed_through_a_move_and_a_rewording(repo, home, is_committed):
    repo.commit({"CLAUDE.md": "The load is `etl.py`.\n", "jobs/etl.py": BODY})
    repo.commit({"jobs/etl.py": None})
    repo.write({"CLAUDE.md": "Shop.\n", home: "All loading happens in `etl.py`.\n"})
    if is_committed:
        repo.commit()
    assert places(repo, rule="dead") == [f"dead-path {home}:1"]


def test_text_is_followed_when_its_file_becomes_a_symlink(repo):
    repo.commit({"CLAUDE.md": "The load is `etl.py`.\n", "jobs/etl.py": BODY})
    repo.commit({"jobs/etl.py": None})
    link(repo.move("CLAUDE.md", "AGENTS.md"), "CLAUDE.md", "AGENTS.md")
    repo.commit()
    assert places(repo, rule="dead") == ["dead-path AGENTS.md:1"]


def test_words_written_with_the_removal_may_tell_of_it_in_any_language(repo):
    repo.commit({"AGENTS.md": "Die Last ist `etl.py`.\n", "jobs/etl.py": BODY})
    repo.commit({"AGENTS.md": "Wir haben `etl.py` entfernt.\n", "jobs/etl.py": None})
    assert said(repo) == ["doubtful-reference etl.py"]


def test_a_change_is_judged_without_history_and_a_shallow_clone_says_less(repo):
    two_commits(repo, "The load is `etl.py`.", deleted("jobs/etl.py", **{"b.py": "b"}))
    repo.commit({"AGENTS.md": "The load is `etl.py`.\n\nAnd `b.py`.\n"})
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), "../clone")
    shallow = Repo(repo.root.with_name("clone"))
    assert (said(repo), said(shallow)) == (["dead-path etl.py"], [])
    assert said(shallow.stage({"b.py": None}), "--staged") == ["dead-path b.py"]


def test_a_moved_submodule_is_new(repo, tmp_path):
    inner = Repo.create(tmp_path / "inner")
    inner.commit({"x.py": ""})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", inner.root.as_uri(), "lib")
    repo.commit({"AGENTS.md": "See [the load](lib/x.py).\n"})
    repo.git("mv", "lib", "engine")
    assert said(repo, "--staged") == said(repo, "--base", "HEAD") == ["dead-link lib/x.py"]


@pytest.mark.parametrize(
    "path", [".claude/commands/a.md", ".claude/agents/a.md", ".claude/skills/a/SKILL.md"]
)
def test_what_is_shared_between_projects_needs_history(repo, path):
    text = skill("a") + "\nRead `src/a.py` and `src/theirs.py`. Run `make theirs`.\n"
    repo.commit({path: text, "Makefile": "all:\n", "src/a.py": BODY, "src/b.py": "b"})
    repo.commit({"src/a.py": None})
    assert said(repo) == ["dead-path src/a.py"]


def test_a_guide_gets_no_doubts(repo):
    guide = (
        "Run `make lint`.\n\nIf `a.py` exists, stop.\n\nThen `src/new_block.py` and `src/b.py`.\n"
    )
    files = {"GUIDE.md": guide, "Makefile": "all:\n", "a.py": "a", "src/c.py": "c"}
    repo.commit({"AGENTS.md": "See [the guide](GUIDE.md).\n", **files})
    repo.commit({"a.py": None})
    assert said(repo) == ["dead-command make lint"]


def test_a_hooks_script_must_exist(repo):
    hook = {"type": "command", "command": '"$CLAUDE_PROJECT_DIR"/tools/check.sh'}
    settings = json.dumps({"hooks": {"Stop": [{"hooks": [hook]}]}}, indent=2)
    repo.commit({".claude/settings.json": settings, "CLAUDE.md": "A.\n", "tools/check.sh": BODY})
    run(repo.move("tools/check.sh", "tools/verify.sh"), "--fix")
    assert repo.read(".claude/settings.json") == settings.replace("check.sh", "verify.sh")


def said_after(repo, text, files, change):
    repo.commit({"AGENTS.md": text, **files})
    repo.commit(change)
    found = findings(repo, rule="dead-path")
    return [(each["severity"], each["fixable"]) for each in found]


MODULE = "".join(f"export const step{number} = {number}\n" for number in range(9))


def test_a_bare_name_that_several_files_had_is_only_a_hint(repo):
    files = {"a/hooks.ts": MODULE, "b/hooks.ts": "let b\n", "b/k.ts": ""}
    change = {"a/hooks.ts": None, "b/hooks.ts": None, "a/client.ts": MODULE}
    assert said_after(repo, "State lives in `hooks.ts`.\n", files, change) == [("hint", False)]


def test_a_bare_name_is_not_rewritten_to_another_name(repo):
    change = {"a/hooks.ts": None, "a/client.ts": MODULE}
    said = said_after(repo, "State lives in `hooks.ts`.\n", {"a/hooks.ts": MODULE}, change)
    assert said == [("error", False)]


def test_a_scoped_package_is_not_the_folder_of_that_name(repo):
    files = {"shop/testing/a.ts": MODULE, "shop/k.ts": ""}
    change = {"shop/testing/a.ts": None, "packages/testing/a.ts": MODULE}
    assert said_after(repo, "Helpers are in `@shop/testing`.\n", files, change) == []


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("", ("error", True)),
        ("Paths are from `app/`.\n\n## Code\n\nIt is small.\n\n", ("hint", False)),
    ],
)
def test_a_path_may_be_written_from_a_folder_that_the_file_names(repo, opening, expected):
    change = {"src/till.ts": None, "app/src/till.ts": MODULE}
    text = f"{opening}Start in `src/till.ts`.\n"
    assert said_after(repo, text, {"src/till.ts": MODULE, "app/a.ts": ""}, change) == [expected]


@pytest.mark.parametrize(("home", "level"), [("skills", "hint"), (".claude/skills", "error")])
def test_a_published_skill_may_speak_of_its_user_s_files(repo, home, level):
    skill = "---\nname: api\ndescription: An API.\n---\nThe client is `src/client.ts`.\n"
    files = {f"{home}/api/SKILL.md": skill, "src/client.ts": MODULE, "src/a.ts": ""}
    assert said_after(repo, "Shop.\n", files, {"src/client.ts": None}) == [(level, False)]
