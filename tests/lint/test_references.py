"""Dead references: each case is the whole of one layer, in the same small repository."""

import json

import pytest

from tests.support.lint import findings, link, places

CODE = {
    ".gitignore": "dist/\n.env\nsrc/generated/\n",
    "Makefile": "lint:\n\truff check\n",
    "justfile": "serve port='80':\n  echo\n",
    "composer.json": json.dumps({"scripts": {"analyse": "x"}}),
    "package.json": json.dumps({"workspaces": ["apps/*"], "scripts": {"build": "x"}}),
    "pnpm-workspace.yaml": "packages:\n  - apps/*\n",
    "api/Makefile": "test:\n\tpytest\n",
    "apps/web/package.json": json.dumps({"name": "web", "scripts": {"dev": "x"}}),
    "apps/web/src/services/mail.ts": "send();\n",
    "apps/web/src/[id]/page.tsx": "page();\n",
    "src/app.py": "def main(): ...\n" * 50,
    "scripts/setup.sh": "echo\n",
    "tests/test_a.py": "def test_b(): ...\n",
    "docs/guide.md": "# Setup\n\n## Configuração & uso\n\n## Setup\n\n<a id='old'></a>\n",
    "docs/My Notes/a.md": "Notes.\n",
    "docs/relatório.md": "Notas.\n",
    "flow.md": "Flow.\n",
    "src/__init__.py": "",
    "docs/R&D.md": "Notes.\n",
}
NOT_PATHS = (
    "10.0.0.0/24 read/write origin/main application/json @types/node /api/users Vue.js "
    "~/.config/x src/<name>/ src/{name}.py src/$NAME.py https://example.com/src/x.py"
).split()
SILENT = [
    *(f"The value is `{text}`." for text in NOT_PATHS),
    "It has read/write access to origin/main and is built on Vue.js.",
    "Do not create `utils.py`.",
    "Do not create `src/utils.py`.",
    "We removed `old.js` and `src/old.js`.",
    "Add a module, for example `src/foo.ts`.",
    "Create `src/plugin.py` to add a plugin.",
    "Não crie `src/utils.py`.",
    "Removemos `src/antigo.js`.",
    "Adicione um módulo, por exemplo `src/foo.ts`.",
    "`src/old.py` was renamed to `src/app.py`.",
    "`src/velho.py` foi renomeado para `src/app.py`.",
    "~~`src/old.py`~~",
    "Never commit `src/secrets.json`.",
    "Nunca versione `src/segredo.json`.",
    "Name tests like `tests/test_thing.py`.",
    "Nomeie os testes como `tests/test_algo.py`.",
    "If `src/local.py` exists, it is loaded.",
    "Se `src/local.py` existir, ele é carregado.",
    "In the `acme/infra` repository, see `scripts/deploy.sh`.",
    "No repositório `acme/infra`, veja `scripts/deploy.sh`.",
    "Do not run `npm run deploy`; there is no such script.",
    "Run `docker compose exec app make migrate`, `yarn tsc` and `npm run <script>`.",
    "O arquivo `src/antigo.js` não existe mais.",
    "The bundle is `dist/app.js`, the types are in `src/generated/api.ts`; see [it](.env).",
    "<!-- [guide](docs/gone.md) -->",
    "Run one test with `rspec tests/test_a.py:42`.",
    "See `docs/My-\nnotes.md`.",
    "```sh\nwget https://example.com/get.sh\n./scripts/get.sh\n```",
    "Run `./gradlew spotlessApply`, `php artisan make:model` and `mix deps.get`.",
    "```md\n[guide](docs/gone.md)\n```",
    "See `src/app.py:42`, `src/app.py:4-9`, `tests/test_a.py::test_b` and `docs/guide.md#setup`.",
    "See [a](docs/guide.md#configuração--uso), [b](docs/guide.md#setup-1), [c](docs/guide.md#old).",
    "See [a](docs/guide.md#configura%C3%A7%C3%A3o--uso) and [b](src/app.py#L1).",
    "See [a](src/\\_\\_init\\_\\_.py), [b](docs/R&amp;D.md) and #[[file:docs/guide.md]].",
    "See [a](docs/My%20Notes/a.md), [b](<docs/My Notes/a.md>) and `docs/My Notes/a.md`.",
    'See [a](/docs/guide.md "Guide"), [b](./docs/) and [c](mailto:a@example.com).',
    "Veja `docs/relato\u0301rio.md` e [o relatório](docs/relato\u0301rio.md).",
    "Mail is in `services/mail.ts`, the page in `apps/web/src/[id]/page.tsx`.",
    "The code is `src/**/*.py` and `{src,tests}/*.py`.",
    "The entry point is `src\\app.py`.",
    "```\nsrc/\n└── app.py\ndocs/\n├── guide.md\n└── ...\n```",
    "```sh\ncd apps/web\nnpm run dev\n```",
    "```sh\nmkdir -p src/new\necho hi > src/out.txt\n```",
    "Run `pnpm install`, `npm ci`, `yarn add left-pad`, `bun test` and `composer install`.",
    "Run `pnpm --filter web dev`, `npm run dev -w apps/web` and `yarn workspace web dev`.",
    "Run `make -C api test`, `cd api && make test` and `make lint FIX=1`.",
    "Run `just serve 8080`, `composer analyse` and `npm run build -- --watch`.",
    "Please make sure that it works, and just try it.",
    "Write to team@example.com, and document each @param in `@gone.md` style.",
    "@flow.md\n@docs/My\\ Notes/a.md",
]
DEAD = [
    ("The job is in `src/etl.py`.", "dead-path", "src/etl.py"),
    ("A rotina fica em `src/carga.py`.", "dead-path", "src/carga.py"),
    ("Never edit `src/etl.py` by hand.", "dead-path", "src/etl.py"),
    ("Não altere `src/carga.py` sem avisar.", "dead-path", "src/carga.py"),
    ("The plan is in `docs/My Notes/b.md`.", "dead-path", "docs/My Notes/b.md"),
    ("The site is in `apps/webs/`.", "dead-path", "apps/webs/"),
    ("The job is in `src/etl.py:42`.", "dead-path", "src/etl.py:42"),
    ("The entry point is `src/App.py`.", "dead-path", "src/App.py"),
    ("| Job | `src/etl.py` |\n|---|---|", "dead-path", "src/etl.py"),
    ("```sh\n./scripts/deploy.sh --prod\n```", "dead-path", "./scripts/deploy.sh"),
    ("Ação 🎉: read the\n  [guide](docs/gone.md).", "dead-link", "docs/gone.md"),
    ("Read the [guide][g].\n\n[g]: docs/gone.md", "dead-link", "docs/gone.md"),
    ("![map](docs/map.png)", "dead-link", "docs/map.png"),
    ("Read the [guide](docs/Guide.md).", "dead-link", "docs/Guide.md"),
    ("Read [this](docs/guide.md#install).", "dead-anchor", "docs/guide.md#install"),
    (
        "Leia [isto](docs/guide.md#configuracao--uso).",
        "dead-anchor",
        "docs/guide.md#configuracao--uso",
    ),
    ("Read [this](#nowhere).", "dead-anchor", "#nowhere"),
    ("The proof is `tests/test_a.py::test_c`.", "dead-anchor", "tests/test_a.py::test_c"),
    ("It starts at `src/app.py:900`.", "dead-anchor", "src/app.py:900"),
    ("It starts [here](src/app.py#L900).", "dead-anchor", "src/app.py#L900"),
    ("Follow #[[file:docs/gone.md]] too.", "dead-link", "docs/gone.md"),
    ("@docs/gone.md", "dead-import", "@docs/gone.md"),
    *(
        (f"Run `{command}` first.", "dead-command", command)
        for command in (
            "npm run check",
            "pnpm run check",
            "yarn run check",
            "bun run check",
            "make check",
            "just check",
            "composer run-script check",
            "make -C api lint",
            "pnpm --filter web run build",
        )
    ),
    ("Rode `make testes` antes.", "dead-command", "make testes"),
]


@pytest.fixture
def project(repo):
    repo.commit(CODE)
    return repo


def test_what_is_alive_or_claims_nothing_is_silent(project):
    """One layer for each case, so that no case's sentence can excuse another's."""
    layers = {f".claude/rules/{number}.md": text for number, text in enumerate(SILENT[:-1])}
    project.write({"CLAUDE.md": SILENT[-1], **layers})
    found = findings(project, rule="dead")
    assert [(project.read(f["path"]), f["message"]) for f in found] == []
    assert project.icm("lint", "--diff").stdout == ""


@pytest.mark.parametrize(("text", "rule", "reference"), DEAD)
def test_a_dead_reference_is_reported_where_it_stands(project, text, rule, reference):
    [found] = findings(project.write({"CLAUDE.md": text}), rule="dead")
    assert (found["rule"], found["severity"], found["reference"]) == (rule, "error", reference)
    assert text.split("\n")[found["line"] - 1][found["column"] - 1 :].startswith(reference)


@pytest.mark.parametrize(
    "text",
    [
        "The jobs are in `src/jobs/`.",
        "The queries are in `src/sql/*.sql`.",
        "```\nsrc/\n├── app.py\n└── etl.py  # the job\n```",
        "Run `composer link ../x`.",
        "The job is `src/etl.py`, which git does not have.",
        "<!-- BEGIN:kit -->\n\nThe job is in `src/etl.py`.\n\n<!-- END:kit -->",
        "- 2025-03-04: the job is `src/etl.py`",
        "## 作業\n\n`src/etl.py`",
    ],
)
def test_what_never_existed_and_may_not_be_meant_is_a_hint(project, text):
    project.write({"CLAUDE.md": text})
    assert [
        found["severity"] for found in findings(project, rule="do") + findings(project, rule="dead")
    ] == ["hint"]


def test_a_rule_file_that_names_more_than_was_ever_here_is_doubted(project):
    text = "See `src/etl.py`, and run `npm run check`.\n"
    assert places(project.write({".claude/rules/kit.md": text})) == []
    project.write({".claude/rules/kit.md": f"{text}\nSee `src/app.py` and `docs/guide.md`.\n"})
    assert len(places(project, rule="dead")) == 2


def test_an_import_that_only_some_of_an_agents_programs_follow_is_a_mention(repo):
    repo.write({".github/copilot-instructions.md": "@docs/a.md\n", "docs/a.md": "A.\n"})
    assert places(repo) == []


def test_a_wiki_link_may_give_a_facts_name(repo):
    index = "- [A](a.md) — about a\n- [B](b.md) — about b\n"
    facts = {"memory/a.md": "See [[locks]].\n", "memory/b.md": "---\nname: locks\n---\nB.\n"}
    repo.commit({"memory/MEMORY.md": index, "locks.md": "Locks.\n", **facts})
    assert places(repo.write({"locks.md": None}), rule="d") == []


def test_a_guide_with_many_broken_links_is_still_this_projects(repo):
    repo.write({"AGENTS.md": "Read `docs/a.md`.\n", "docs/a.md": "See [b](b.md) and [c](c.md).\n"})
    assert places(repo) == ["dead-link docs/a.md:1"] * 2


def test_pointing_to_an_old_page_does_not_make_its_links_new(repo):
    repo.commit({"AGENTS.md": "Shop.\n", "docs/a.md": "See [b](b.md).\n"})
    repo.stage({"AGENTS.md": "Read `docs/a.md`.\n"})
    assert (places(repo, "--staged"), places(repo)) == ([], ["dead-link docs/a.md:1"])


@pytest.mark.parametrize(
    ("path", "text"),
    [(".claude/CLAUDE.md", "@flow.md"), ("CLAUDE.md", "@docs/My Notes/a.md")],
)
def test_an_import_that_the_agent_skips_is_reported(project, path, text):
    assert places(project.write({path: text})) == [f"dead-import {path}:1"]


def test_an_import_may_start_with_a_spaced_folder(repo):
    repo.write({"CLAUDE.md": "@My Notes/a.md\n", "My Notes/a.md": "Notes.\n"})
    assert places(repo) == ["dead-import CLAUDE.md:1"]


def test_only_gemini_takes_a_bare_tag_for_an_import(repo):
    repo.write(dict.fromkeys(["CLAUDE.md", "GEMINI.md"], "Each @param has a type.\n"))
    assert places(repo, rule="dead") == ["dead-import GEMINI.md:1"]


@pytest.mark.parametrize("mark", ",:")
def test_only_gemini_takes_punctuation_for_part_of_an_import(project, mark):
    project.write(dict.fromkeys(["CLAUDE.md", "GEMINI.md"], f"Follow @flow.md{mark} now.\n"))
    assert places(project, rule="dead") == ["dead-import GEMINI.md:1"]


def test_a_layer_that_was_copied_in_without_its_code_is_not_judged(project):
    text = "See `src/load.py`, `src/till.py` and [the tour](TOUR.md).\n"
    project.write({"pages/other/AGENTS.md": text})
    assert places(project, rule="d") == []
    project.write({"pages/other/src/main.py": "pass\n"})
    assert len(places(project, rule="dead")) == 3


def test_paths_resolve_from_the_folder_its_ancestors_and_symlinked_folders(project):
    link(project, "lib", "src")
    text = "See `src/services/mail.ts`, `docs/guide.md`, `../../flow.md` and `lib/app.py`.\n"
    assert (
        places(
            project.write({"apps/web/AGENTS.md": text + "Scripts: `npm run dev`.\n"}), rule="dead"
        )
        == []
    )


def test_history_gives_the_evidence(project):
    project.commit({"AGENTS.md": "Setup is `scripts/setup.sh`.\n\nThe flow is in `flow.md`.\n"})
    moved = project.move("scripts/setup.sh", "tools/scripts/setup.sh").commit()
    deleted = project.commit({"flow.md": None})
    first, second = (f["message"] for f in findings(project))
    assert f"moved to `tools/scripts/setup.sh` in {moved[:7]}" in first
    assert f"deleted in {deleted[:7]}" in second


def test_a_moved_path_may_hold_spaces(repo):
    repo.commit({"AGENTS.md": "A view é `área de carga/a.sql`.\n", "área de carga/a.sql": "select"})
    repo.move("área de carga/a.sql", "área de carga/b.sql").commit()
    assert places(repo) == ["dead-path AGENTS.md:1"]


def test_a_rename_is_caught_in_a_sentence_that_only_looks_like_an_excuse(project):
    sentences = [
        "Add new routes to `src/app.py`.",
        "Adicione as rotas em `src/app.py`.",
        "Create a job with the helper in `src/app.py`.",
        "Crie a rotina com o auxiliar em `src/app.py`.",
        "For example usage, see `src/app.py`.",
        "Do not create jobs by hand; use `src/app.py`.",
        "Never delete `src/app.py`.",
        "Old clients are handled in `src/app.py`.",
    ]
    project.commit({f".claude/rules/{number}.md": text for number, text in enumerate(sentences)})
    found = findings(project.move("src/app.py", "src/main.py"), "--staged")
    assert [project.read(f["path"]) for f in found] == sentences


def test_a_link_may_climb_to_the_repositorys_pages_on_github(repo):
    repo.write({"AGENTS.md": "- Never log a card ([why](../../issues/12)).\n"})
    assert places(repo) == []


def test_moving_a_layer_breaks_its_relative_links(project):
    project.commit({"api/AGENTS.md": "See the [guide](../docs/guide.md).\n"})
    project.move("api", "services/api")
    assert places(project, "--staged") == ["dead-link services/api/AGENTS.md:1"]


@pytest.mark.parametrize("text", ["We removed `flow.md`.", "O `flow.md` foi removido."])
def test_a_file_said_to_be_gone_may_be_gone(project, text):
    project.commit({"flow.md": None, "AGENTS.md": text})
    assert places(project) == []


def test_a_broken_symlink_is_a_dead_link(repo):
    link(repo, "CLAUDE.md", "AGENTS.md")
    assert places(repo) == ["dead-link CLAUDE.md:1"]


@pytest.mark.parametrize(
    ("text", "is_stale"),
    [
        ("Totals come from `compute_total()`.", True),
        ("Os totais vêm de `InvoiceBuilder`.", True),
        ("The cap is `MAX_RETRIES`.", True),
        ("Totals come from `compute_sum()` and `moved_helper()`.", False),
        ("State is kept with `useReducer()`.", False),
        ("We removed `compute_total()`.", False),
    ],
)
def test_a_symbol_is_stale_once_the_code_has_lost_it(repo, text, is_stale):
    helper = "def moved_helper():\n    pass\n"
    old = "MAX_RETRIES = 3\nclass InvoiceBuilder:\n    pass\ndef compute_total():\n    pass\n"
    repo.commit({"a.py": old + helper, "AGENTS.md": text})
    repo.commit({"a.py": "def compute_sum():\n    pass\n", "b.py": helper})
    assert places(repo) == ["stale-symbol AGENTS.md:1"] * is_stale


def test_many_dead_links_among_many_files(repo):
    """Matching every link against every file would keep this test from ending."""
    blob = repo.run("git", "hash-object", "-w", "--stdin").stdout.strip()
    index = "".join(f"100644 {blob}\tdocs/{n % 99}/page-{n}.md\n" for n in range(15_000))
    repo.stage({"AGENTS.md": "".join(f"- [a](docs/{n}/pages-{n}.md)\n" for n in range(500))})
    repo.run("git", "update-index", "--index-info", stdin=index)
    assert len(findings(repo, "--staged", rule="dead-link")) == 500


def test_a_path_that_the_program_itself_names_is_made_when_it_runs(repo):
    repo.commit({"AGENTS.md": "Snapshots are in `src/last.json`.\n", "src/app.py": "pass\n"})
    assert places(repo) == ["dead-path AGENTS.md:1"]
    assert places(repo.write({"src/app.py": 'open("src/last.json")\n'}), rule="d") == []


def test_a_fact_that_tells_of_a_removal_is_left_alone(repo):
    memory = {"memory/MEMORY.md": "- [Load](load.md) — the old load\n"}
    repo.commit({**memory, "memory/load.md": "The load is `jobs/etl.py`.\n", "jobs/etl.py": "x"})
    repo.commit({"jobs/etl.py": None})
    assert (places(repo, rule="dead"), places(repo)) == (["dead-path memory/load.md:1"], [])
    repo.write({"memory/load.md": "We gave up on `jobs/etl.py` in May.\n"})
    assert places(repo, rule="dead") == []


def test_deleting_what_a_short_glob_stood_for_is_new(repo):
    repo.commit({"AGENTS.md": "Strings are in `locales/[lang]/`.\n", "locales/pt/a.json": "{}"})
    repo.stage({"locales/pt/a.json": None})
    assert places(repo, "--staged", rule="dead") == ["dead-path AGENTS.md:1"]


def test_each_target_and_the_package_of_a_command_must_exist(repo):
    text = "- `make lint check`\n- `pnpm --filter site dev`\n- `pnpm --filter <name> dev`\n"
    packages = {"package.json": "{}", "web/package.json": '{"name": "@shop/web"}'}
    repo.commit({"AGENTS.md": text, "Makefile": "lint:\n\ttrue\n", **packages})
    assert [found["message"] for found in findings(repo)] == [
        "`check` is not defined in `Makefile`",
        "no package is named `site`",
    ]
