import shlex
import subprocess

import pytest

from icm.api import Workspace
from icm.errors import IcmError
from tests.support.repos import Repo

REPORT = ["db/view.sql", "etl/load.py", "web/report.js"]


class History:
    """Commits written with one git process."""

    def __init__(self, repo, files=()):
        self.repo, self.files, self.stream, self.count = repo, {}, [], 0
        start = {"README.md": "The shop.\n", **{f"src/other{n}.py": "" for n in range(9)}}
        self.commit("Start", start | dict(files))

    def commit(self, title, files, author="Ana"):
        self.count += 1
        when = 1_700_000_000 + self.count * 86400
        self.stream.append(f"commit refs/heads/main\ncommitter {author} <a@b.c> {when} +0000\n")
        self.stream.append(f"data <<END\n{title}\nEND\n")
        for path, text in files.items():
            self.files[path] = text
            written = f"M 644 inline {path}\ndata <<END\n{text}\nEND\n"
            self.stream.append(f"D {path}\n" if text is None else written)

    def edit(self, title, paths, word, **options):
        self.commit(title, {p: f"{self.files.get(p, '')}{word}\n" for p in paths}, **options)

    def repeat(self, paths, times=8, **options):
        for _ in range(times):
            self.edit("Add a field", paths, f"field_{self.count}", **options)
            self.edit("Other work", [f"src/other{self.count % 9}.py"], f"other_{self.count}")
        return self

    def suggest(self):
        stream = "".join(self.stream).encode()
        subprocess.run(
            ["git", "fast-import", "--quiet"], cwd=self.repo.root, input=stream, check=True
        )
        self.repo.git("reset", "-q", "--hard")
        return Workspace(self.repo.root).suggest().suggestions


def with_handlers(repo):
    history = History(repo, {"config/routes.yml": "routes\n"})
    for name in "orders refunds carts coupons invoices reviews stock".split():
        routes = history.files["config/routes.yml"] + f"{name}\n"
        history.commit(
            "Add a handler", {f"app/handlers/{name}.py": name, "config/routes.yml": routes}
        )
        history.edit("Mend it", [f"app/handlers/{name}.py"], "mended")
    return history


def test_a_set_comes_with_its_incident_and_becomes_a_rule_that_lint_enforces(repo):
    history = History(repo, dict.fromkeys(REPORT, "start\n")).repeat(REPORT, 5)
    history.edit("Add the discount (#20)", REPORT[:2], "discount_total")
    history.edit("Show the discount (#21)", REPORT[2:], "discount_total")
    (found,) = history.repeat(REPORT, 4).suggest()
    assert (found.when, found.also, found.held, found.of) == (REPORT, REPORT, 9, 10)
    assert (found.incident, found.repair.left_out) == ("#21", "web/report.js")
    assert found.repair.commit.title == "Add the discount (#20)"
    assert found.rule == "Change `db/view.sql`, `etl/load.py` and `web/report.js` together."

    assert "incident #21: web/report.js was forgotten" in repo.icm("suggest").stdout
    assert repo.icm("suggest", "--apply", "c1").returncode == 0
    assert Workspace(repo.root).suggest().suggestions == []
    repo.commit()
    repo.stage({"db/view.sql": "changed"})
    assert [f.rule for f in Workspace(repo.root).lint(staged=True).findings] == ["coupled-change"]


def test_the_next_edit_is_no_repair_unless_it_writes_what_was_forgotten(repo):
    history = History(repo, dict.fromkeys(REPORT, "start\n")).repeat(REPORT, 5)
    history.edit("Add the discount (#20)", REPORT[:2], "discount_total")
    history.edit("Fix the colours (#21)", REPORT[2:], "dark_blue")
    (found,) = history.repeat(REPORT, 4).suggest()
    assert (found.incident, found.repair) == (None, None)


def test_a_new_file_that_its_registry_lacks_is_pointed_out(repo):
    history = with_handlers(repo)
    history.commit("Add wishlists", {"app/handlers/wishlists.py": "w"})
    (found,) = history.suggest()
    assert (found.when, found.also, found.added) == (
        ["app/handlers/*.py"],
        ["config/routes.yml"],
        True,
    )
    assert found.unrepaired.changed == "app/handlers/wishlists.py"


def test_with_no_incident_applying_asks_for_one_and_the_printed_command_works(repo):
    (found,) = with_handlers(repo).suggest()
    with pytest.raises(IcmError, match="no incident behind c1"):
        Workspace(repo.root).apply_suggestions(["c1"])
    assert repo.git("status", "--short") == ""
    assert repo.run(*shlex.split(found.command.replace("REF", "7"))).returncode == 0
    typed = repo.read("AGENTS.md")
    repo.git("clean", "-fdq")
    Workspace(repo.root).apply_suggestions(["c1"], {"c1": "7"})
    assert repo.read("AGENTS.md") == typed


def test_translations_are_one_glob_and_the_rule_is_in_the_repositorys_language(repo):
    locales = [f"locales/{code}/messages.json" for code in ("de", "en", "pt")]
    layer = "# Loja\n\n- Nunca apague os dados de um cliente sem a confirmação.\n"
    history = History(repo, {"AGENTS.md": layer}).repeat(locales[1:], 5)
    (found,) = history.repeat(locales, 4).suggest()
    assert found.when == found.also == ["locales/*/messages.json"]
    assert found.rule == "Ao alterar um arquivo de `locales/*/messages.json`, altere todos."


def test_a_pair_is_directed_if_one_side_also_changes_alone_and_survives_a_move(repo):
    history = History(repo).repeat(["old/schema.yml", "docs/api.md"], 6).repeat(["docs/api.md"])
    history.commit(
        "Move", {"old/schema.yml": None, "api/schema.yml": history.files["old/schema.yml"]}
    )
    (found,) = history.suggest()
    assert (found.when, found.also, found.held) == (["api/schema.yml"], ["docs/api.md"], 6)


@pytest.mark.parametrize(
    ("pair", "start"),
    [
        (["web/package.json", "pnpm-lock.yaml"], {}),
        (["src/cart.py", "tests/test_cart.py"], {}),
        (["src/cart.py", "CHANGELOG.md"], {}),
        (["include/cart.h", "src/cart.c"], {}),
        (["api/shop.proto", "go/shop.go"], {"go/shop.go": "// Code generated. DO NOT EDIT.\n"}),
        (REPORT[:2], {"AGENTS.md": "- Always update `etl/load.py` after `db/view.sql`.\n"}),
    ],
)
def test_what_needs_no_rule_is_left_out(repo, pair, start):
    assert History(repo, start).repeat(pair, 10).suggest() == []


def test_bots_show_nothing(repo):
    assert History(repo).repeat(REPORT, author="renovate[bot]").suggest() == []


def test_what_the_code_cannot_show_comes_first_and_ids_outlast_an_accepted_one(repo):
    history = History(repo, {"app/cart.py": "from lib import money\n"})
    history.repeat(["app/cart.py", "lib/money.py"], 14).repeat(REPORT, 10)
    assert [(found.id, found.also[0]) for found in history.suggest()] == [
        ("c1", "db/view.sql"),
        ("c2", "app/cart.py"),
    ]
    Workspace(repo.root).apply_suggestions(["c1"], {"c1": "7"})
    assert [found.id for found in Workspace(repo.root).suggest().suggestions] == ["c2"]


def test_a_shallow_clone_says_so(repo, tmp_path):
    History(repo).repeat(REPORT).suggest()
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), str(tmp_path / "shallow"))
    done = Repo(tmp_path / "shallow").icm("suggest")
    assert (done.returncode, done.stdout) == (0, "Nothing to suggest.\n")
    assert "shallow, with 1 commit; `git fetch --unshallow`" in done.stderr


def test_translations_are_offered_all_together_or_not_at_all(repo):
    pages = {
        name: [f"site/{code}/guide/{name}.md" for code in ("de", "en", "es", "pt")] for name in "ab"
    }
    history = History(repo, dict.fromkeys(pages["a"] + pages["b"], "start"))
    found = history.repeat(pages["a"]).repeat(pages["b"][:2]).suggest()
    assert [(one.when, one.also) for one in found] == [(["site/*/guide/a.md"],) * 2]


@pytest.mark.parametrize("options", ["", "--format json"])
def test_a_credential_in_a_title_is_masked(repo, options):
    history = History(repo, dict.fromkeys(REPORT, "start\n")).repeat(REPORT, 5)
    history.edit("Log in with DB_PASS=Md4up7Zzq9aB3dE6", REPORT[:2], "discount_total")
    history.edit("Show the discount (#21)", REPORT[2:], "discount_total")
    (found,) = history.repeat(REPORT, 4).suggest()
    assert "[masked" in found.repair.commit.title
    shown = repo.icm("suggest", *options.split()).stdout
    assert "[masked" in shown and "Md4up7Zzq9aB3dE6" not in shown


@pytest.mark.parametrize(("omissions", "offered"), [(0, 1), (8, 0)])
def test_a_pair_that_was_often_broken_is_not_offered_however_well_it_went_lately(
    repo, omissions, offered
):
    pair = ["api/limits.yml", "deploy/limits.json"]
    history = History(repo, dict.fromkeys(pair, "start\n"))
    for _ in range(omissions):
        history.repeat(pair[:1], 2).repeat(pair, 1).repeat(pair[1:], 2).repeat(pair, 1)
    assert len(history.repeat(pair, 10).suggest()) == offered


@pytest.mark.parametrize(("bumps", "offered"), [(0, 1), (3, 0)])
def test_a_coupling_that_would_stop_a_bots_merges_fails_its_trial(repo, bumps, offered):
    history = History(repo, dict.fromkeys(REPORT, "start\n")).repeat(REPORT, 10)
    assert len(history.repeat(REPORT[:1], bumps, author="renovate[bot]").suggest()) == offered


def test_a_coupling_that_no_longer_comes_up_is_not_offered(repo):
    history = History(repo, dict.fromkeys(REPORT, "start\n")).repeat(REPORT, 10)
    assert history.repeat([], 250).suggest() == []


def test_a_registry_that_names_only_some_of_todays_files_is_not_offered(repo):
    history = with_handlers(repo)
    history.commit("Import", {f"app/handlers/old_{n}.py": "old" for n in range(31)})
    assert history.suggest() == []


def test_a_few_files_of_a_large_family_that_one_sweep_changes_are_not_offered(repo):
    projects = [f"samples/{name}/build.xml" for name in "abcdef"]
    history = History(repo, dict.fromkeys(projects, "start\n")).repeat(projects[:2], 10)
    assert history.repeat(projects[1:2]).suggest() == []
