"""The evidence sets the level of a finding about a reference."""

import json

import pytest

from tests.lint.test_history_of_references import (
    BODY,
    deleted,
    edited,
    moved,
    said_in_full,
    skill,
    two_commits,
)
from tests.support.lint import findings, run

PRUNE = "<?php\nclass Prune {\n    protected $signature = 'carts:prune {--all}';\n}\n"
TASKS = [
    ("php artisan carts:prune", "app/Console/Commands/Prune.php", PRUNE),
    ("bin/console app:prune", "src/Command/Prune.php", "#[AsCommand(name: 'app:prune')]\n"),
    ("bundle exec rake db:prune", "lib/tasks/db.rake", "namespace :db do\n  task :prune\nend\n"),
    ("./gradlew clean :app:coverAll", "app/build.gradle.kts", 'tasks.register<Exec>("coverAll")\n'),
    ("docker exec app php artisan a:b", "routes/console.php", "Artisan::command('a:b', $f);\n"),
    ("gradle coverAll", "build.gradle", "task coverAll(type: Exec) {}\n"),
    ("mix shop.seed_all", "lib/mix/tasks/seed.ex", "defmodule Mix.Tasks.Shop.SeedAll do\nend\n"),
    ("mix db.reset", "mix.exs", '    [\n      "db.reset": ["db.drop"]\n    ]\n'),
    ("bazel run //tools:seed", "tools/BUILD.bazel", 'py_binary(\n    name = "seed",\n)\n'),
    ("cmake --build build --target api-docs", "CMakeLists.txt", "add_custom_target(api-docs)\n"),
    ("python manage.py seed_all", "shop/management/commands/seed_all.py", BODY),
]
PACKAGE = {"tool/pyproject.toml": "[project]\n", "tool/src/board.py": "def flash_board(): ...\n"}
PACKAGE_LEAVES = PACKAGE, dict.fromkeys(PACKAGE)
STOPS = [
    ("It is in `tool/src/board.py`.", PACKAGE_LEAVES),
    (
        "The jobs are `a/j_*.py`.",
        ({"a/j_1.py": "1", "a/j_2.py": "2"}, {"a/j_1.py": None, "a/j_2.py": None}),
    ),
    ("It is slow. We timed it on 2025-03-04. The load is `jobs/etl.py`.", deleted("jobs/etl.py")),
    ("Read `fromCache`.", edited("a.ts", "type A = {\n  fromCache: boolean;\n}", "\n")),
    ("Run `./gradlew coverAll`.", edited("build.gradle", "tasks.register('coverAll')\n", "\n")),
    ("The load is `jobs/etl.py`.", deleted("jobs/etl.py")),
    ("Call `flash_board()`.", ({"tool/a.py": "def flash_board(): ...\n"}, {"tool/a.py": None})),
    ("The load is `etl.py`.", deleted("jobs/etl.py")),
    ("The loads are in `jobs/`.", deleted("jobs/etl.py")),
    ("A load, such as `jobs/etl.py`.", moved("jobs/etl.py", "tasks/etl.py")),
    ("```sh\npython etl.py\n```", moved("etl.py", "jobs/etl.py")),
    ("- Never edit `jobs/etl.py`. (incident: outage of 2025-03-04)", deleted("jobs/etl.py")),
    ("Call `old_total()`.", edited("a.py", "def old_total(): ...\n", "\n")),
]
HINTS = [
    ("Create helpers in `helpers.go`.", deleted("env/helpers.go")),
    ("`jobs/etl.py` → `tasks/etl.py`", moved("jobs/etl.py", "tasks/etl.py")),
    ("Call `flash_board()`.", PACKAGE_LEAVES),
    ("It is in `src/board.py`.", PACKAGE_LEAVES),
    ("Edit `tools.adoc`.", moved("docs/tools.adoc", "docs/tools/page.adoc")),
    ("Scratch is in lib/tmp1.", deleted("lib/tmp1/a.ts", **{"tsconfig.json": '["lib/tmp1/**"]'})),
    ("The views are `db/*.sql`.", deleted("db/a.sql", **{"db/a.py": ""})),
    (
        "Pass `firstData`.",
        edited("a.ts", "use({\n  firstData: [],\n})", "use({\n  noData: [],\n})"),
    ),
    ("Read `data/last.json`.", deleted("data/last.json", **{"a.sh": "date > data/last.json"})),
    (
        "Run `php artisan carts:prune`.",
        ({"app/Console/A.php": PRUNE}, {"app/Console/A.php": None, "app/A.php": PRUNE}),
    ),
    ("```sh\ncurl -o get.sh https://example.com\n./get.sh\n```", deleted("get.sh")),
    ("Read `TOUR.md`.", moved("TOUR.md", "docs/TOUR.md")),
    ("A load, such as `jobs/etl.py`.", deleted("jobs/etl.py")),
    ("Specs are named `docs/specs/<slug>.md`.", deleted("docs/specs/a.md")),
    ("Specs wait in `docs/specs/`.", deleted("docs/specs/a.md")),
    ("Write each migration in `db/pending/`.", deleted("db/pending/a.sql")),
    ("- 2025-03-04: wrote `jobs/etl.py`", moved("jobs/etl.py", "tasks/etl.py")),
    ("## Sprint of 2025-03-04\n\nThe load is `jobs/etl.py`.", deleted("jobs/etl.py")),
    ("- [x] Finish `jobs/etl.py`", deleted("jobs/etl.py")),
    ("- [x] Finish `old_total()`", edited("a.py", "def old_total(): ...\n", "\n")),
    ("Format with `black`.", edited("pyproject.toml", "dev = ['black>=24']\n", "\n")),
    ("Run `make soak`.", edited("Makefile", "include $(X)\nsoak:\n", "include $(X)\n")),
    ("Run `./gradlew clean`.", edited("build.gradle", "task clean(type: Delete)\n", "\n")),
    ("Run `./gradlew lintAll`.", edited("build.gradle", "task lintAll\n", "plugins { id 'a' }\n")),
]


def levels(repo, *arguments):
    return ["hint" if f["severity"] == "hint" else "stop" for f in said_in_full(repo, *arguments)]


@pytest.mark.parametrize(("text", "steps"), STOPS)
def test_what_the_repository_proves_stops(repo, text, steps):
    assert levels(two_commits(repo, text, steps)) == levels(repo, "--base", "HEAD^") == ["stop"]


@pytest.mark.parametrize(("text", "steps"), HINTS)
def test_what_is_likely_is_a_hint_that_only_its_own_change_cannot_hide(repo, text, steps):
    two_commits(repo, text, steps)
    assert levels(repo) == levels(repo, "--base", "HEAD^", "--hide-hints") == ["hint"]
    assert levels(repo, "--hide-hints") == []
    assert run(repo, "--diff").out == ""
    assert levels(repo.stage({"other.txt": "x"}), "--staged", "--hide-hints") == []


@pytest.mark.parametrize(("command", "path", "definition"), TASKS)
def test_a_task_of_any_runner_is_dead_once_its_definition_has_gone(repo, command, path, definition):
    repo.commit({"AGENTS.md": f"```sh\n{command}\n```\n", path: definition})
    assert levels(repo) == []
    repo.stage({path: None})
    assert [f["rule"] for f in findings(repo, "--staged")] == ["dead-command"]
    repo.commit()
    assert [f["rule"] for f in findings(repo)] == ["dead-command"]


def test_a_task_that_moved_or_shares_only_its_last_word_is_alive(repo):
    tasks = {"a.rake": "task :seed_all\n", "b.rake": "namespace :data do\n  task :migrate\nend\n"}
    repo.commit({"AGENTS.md": "Run `rake seed_all` and `rake db:migrate`.\n", **tasks})
    repo.commit({"a.rake": None, "b.rake": None, "c.rake": "%w[seed_all].each { task _1 }\n"})
    assert levels(repo) == []


def test_a_skill_that_still_declares_its_name_is_alive(repo):
    repo.commit({"CLAUDE.md": "Run `/kit:ship`.\n", ".claude/commands/kit/ship.md": BODY})
    repo.move(".claude/commands/kit/ship.md", ".claude/skills/ship-it/SKILL.md")
    repo.commit(
        {
            ".claude/skills/ship-it/SKILL.md": skill(
                "kit:ship",
            )
            + BODY
        }
    )
    assert levels(repo) == []


def test_a_renamed_task_is_mended(repo):
    old, new = (f'tasks.register("{name}") {{\n    run()\n}}\n' for name in ("cover", "coverAll"))
    run(two_commits(repo, "Run `./gradlew :cover`.", edited("build.gradle", old, new)), "--fix")
    assert repo.read("AGENTS.md") == "Run `./gradlew :coverAll`.\n"


@pytest.mark.parametrize(
    ("layer", "page"), [("Read `docs/a.md`.\n", "docs/a.md"), ("@CHANGELOG.md\n", "CHANGELOG.md")]
)
def test_only_a_link_is_proof_in_a_guide_or_an_imported_record(repo, layer, page):
    text = "See `jobs/etl.py`, [it](/jobs/etl.py) and [this](#gone).\n"
    repo.commit({"CLAUDE.md": layer, page: text, "jobs/etl.py": BODY})
    repo.commit({"jobs/etl.py": None})
    found = {f["rule"]: f["severity"] for f in said_in_full(repo)}
    assert found == {"dead-path": "hint", "dead-link": "error", "dead-anchor": "error"}


def test_a_skills_common_names_may_be_any_projects(repo):
    text = skill("a") + "\nRun `npm run build`, read `main.py` and call `load_all()`.\n"
    files = {
        "package.json": json.dumps({"scripts": {"build": "x"}}),
        "main.py": "def load_all(): 1",
    }
    repo.commit({".claude/skills/a/SKILL.md": text, **files})
    repo.commit({"package.json": "{}", "main.py": None})
    assert levels(repo) == ["hint"] * 3


@pytest.mark.parametrize("listed", ["[jobs/etl.py, 'api/**']", "\n  - jobs/etl.py\n  - api/**"])
def test_a_facts_paths_follow_a_rename(repo, listed):
    fact = f"---\npaths: {listed}\n---\nIt is slow.\n"
    memory = {"memory/MEMORY.md": "- [Load](load.md) — it is slow\n", "memory/load.md": fact}
    repo.commit({**memory, "jobs/etl.py": BODY, "api/routes.py": "up = find(1)\n"})
    repo.move("jobs/etl.py", "jobs/load.py").move("api", "server")
    assert levels(repo, "--staged") == ["stop", "stop"]
    run(repo, "--fix")
    assert repo.read("memory/load.md") == fact.replace("etl", "load").replace("api", "server")


def test_a_fix_leaves_a_change_that_passes(repo):
    rules = "- Never edit `jobs/etl.py`.\n- Always run `make check`.\n- Never call `get_a()`.\n"
    code = {"Makefile": "check:\n\truff\n", "jobs/etl.py": BODY}
    repo.commit({"AGENTS.md": rules, **code})
    repo.move("jobs/etl.py", "apps/till/src/nightly/import_orders.py")
    repo.stage({"Makefile": "verify-everything:\n\truff\n"})
    assert [found["fixable"] for found in said_in_full(repo)] == [True, True]
    run(repo, "--fix")
    assert findings(repo, "--base", "HEAD") == []


def test_a_task_with_hyphens_is_dated_by_its_function(repo):
    repo.commit({"AGENTS.md": "Run `inv seed-all`.\n", "tasks.py": "def seed_all(c): ...\n"})
    lost = repo.commit({"tasks.py": "\n"})
    (found,) = said_in_full(repo)
    assert found["message"].endswith(f"lost it in {lost[:7]}")


def test_a_file_that_a_script_writes_is_doubted_though_named_after_it_left_git(repo):
    repo.commit({"data/names.json": "[1]", "data/a.txt": "", "make.sh": "ls > data/names.json\n"})
    repo.commit({"data/names.json": None})
    repo.commit({"AGENTS.md": "The list is in `data/names.json`.\n"})
    assert levels(repo) == ["hint"]
    assert levels(repo.write({"make.sh": "ls\n"})) == ["stop"]


def test_a_web_page_in_a_folder_that_never_existed_may_be_built(repo):
    text = "See [Till](./classes/till.html).\n\nSee [the tour](./docs/tour.html).\n"
    repo.commit({"AGENTS.md": text, "docs/a.md": "More.\n"})
    assert sorted(levels(repo)) == ["hint", "stop"]


def test_a_site_serves_a_readme_as_its_folders_index(repo):
    text = "See [the tour](tour/index.html) and [the rest](rest/index.html).\n"
    repo.commit({"AGENTS.md": text, "tour/README.md": "A tour.\n", "rest/a.md": "More.\n"})
    assert [found["reference"] for found in said_in_full(repo)] == ["rest/index.html"]
