import codecs
import os

import pytest

RULES = "# Shop\n\n## Rules\n\n- Never log a card number. (incident: #1)\n\n## Commands\n\nNone.\n"
TEXT = "Never cache a price."


def add(repo, *options, text=TEXT, incident="7", **run):
    return repo.icm("rule", "add", text, "--incident", incident, *options, **run)


def test_a_rule_without_paths_ends_the_root_list_and_reports_the_budget(repo):
    repo.commit({"AGENTS.md": RULES})
    done = add(repo)
    assert repo.read("AGENTS.md") == RULES.replace("#1)\n", f"#1)\n- {TEXT} (incident: #7)\n")
    tokens = repo.json("lint")["files"][0]["tokens"]
    assert "AGENTS.md:6" in done.stdout
    assert f"{4000 - tokens:,} left" in done.stdout


@pytest.mark.parametrize(
    ("paths", "layer"),
    [
        (["services/api/billing/webhooks.py"], "services/api/billing/AGENTS.md"),
        (["services/api/bookings/status.py"], "services/api/AGENTS.md"),
        (["services/api/billing", "services/api/migrations/*.sql"], "services/api/AGENTS.md"),
        (["services/api/billing", "apps/web"], "AGENTS.md"),
        ([".claude/rules"], "AGENTS.md"),
    ],
)
def test_the_narrowest_layer_that_covers_the_paths_is_chosen(repo, paths, layer):
    done = add(repo.load("monorepo"), "--path", *paths)
    assert done.returncode == 0, done.stderr
    assert repo.git("status", "--porcelain") == f"M {layer}"
    assert repo.json("lint")["findings"] == []


def test_a_new_layer_is_in_the_root_language_and_reaches_every_agent(repo):
    repo.load("legado")
    add(repo, "--path", "http.js", text="Nunca deslogue em um 403.", cwd="painel/src")
    assert repo.read("painel/src/AGENTS.md") == (
        "## Regras\n\n- Nunca deslogue em um 403. (`painel/src/http.js`) (incidente: #7)\n"
    )
    assert repo.read("painel/src/CLAUDE.md") == "@AGENTS.md\n"
    assert repo.json("lint")["findings"] == []


def test_a_new_layer_is_named_as_the_only_vendor_names_it(repo):
    add(repo.write({"CLAUDE.md": RULES, "api/a.py": ""}), "--path", "api")
    assert sorted(os.listdir(repo.root / "api")) == ["CLAUDE.md", "a.py"]


def test_a_module_readme_with_rules_is_a_layer(repo):
    add(repo.load("legado"), "--path", "app/Cobranca", text="Nunca cancele um boleto pago.")
    assert repo.git("status", "--porcelain") == "M app/Cobranca/README.md"


def test_a_coupled_set_catches_the_next_partial_change(repo):
    repo.write({"AGENTS.md": RULES, "a/x.sql": "", "b/y.sql": ""})
    add(repo, "--together", "--path", "b/y.sql", text="Change `a/x.sql` with its copy.")
    repo.commit()
    found = repo.stage({"a/x.sql": "new"}).json("lint", "--staged")["findings"]
    assert [finding["rule"] for finding in found] == ["coupled-change"]


@pytest.mark.parametrize(
    ("text", "incident", "options", "message"),
    [
        (TEXT, "TODO", [], "cannot be cited"),
        (TEXT, "docs/gone.md", [], "docs/gone.md is not in the repository"),
        (TEXT, "7", ["--path", "a.py"], "did you mean api/a.py?"),
        (TEXT, "7", ["--path", "../outside"], "outside the repository"),
        (TEXT, "7", ["--path", "api", "--together"], "two paths"),
        (TEXT, "7", ["stray"], "in quotes"),
        ("never LOG a card number", "7", ["--path", "api"], "AGENTS.md:5 has this rule already"),
        ("Follow [the guide](api/gone.md).", "7", [], "api/gone.md"),
        ("  ", "7", [], "is empty"),
        ("Use ghp_" + "aB3dE6" * 6, "7", [], "credential"),
        ("Never \u202ecache.", "7", [], "invisible"),
    ],
)
def test_a_refusal_changes_nothing(repo, text, incident, options, message):
    repo.commit({"AGENTS.md": RULES, "api/a.py": ""})
    done = add(repo, *options, text=text, incident=incident)
    assert (done.returncode, repo.git("status", "--porcelain")) == (2, "")
    assert message in done.stderr


def test_the_same_words_for_another_path_are_another_rule(repo):
    repo.commit({"AGENTS.md": RULES, "a.py": "", "b.py": ""})
    statuses = [add(repo, "--path", path).returncode for path in ("a.py", "b.py", "a.py")]
    assert statuses == [0, 0, 2]


def test_typed_markup_stays_text(repo):
    repo.commit({"AGENTS.md": RULES})
    add(repo, text="# Never write <!-- icm: budget 1 --> or\n@notes.md or ` in a template")
    assert repo.json("lint")["findings"] == []
    assert repo.read("AGENTS.md").count("\n") == RULES.count("\n") + 1


def test_line_ends_bom_numbering_and_symlinks_survive(repo):
    before = codecs.BOM_UTF8 + b"## Rules\r\n\r\n1. Never log. (#1)\r\n   - not even in tests"
    repo.write({"AGENTS.md": before})
    (repo.root / "CLAUDE.md").symlink_to("AGENTS.md")
    add(repo)
    added = f"\r\n2. {TEXT} (incident: #7)\r\n".encode()
    assert (repo.root / "CLAUDE.md").read_bytes() == before + added
    assert (repo.root / "CLAUDE.md").is_symlink()


def test_a_rule_is_not_swallowed_by_the_list_of_another(repo):
    lead = "## Rules\n\nChange these as one (#1): <!-- icm: together -->\n\n- `a.py`\n- `b.py`\n"
    add(repo.write({"AGENTS.md": lead, "a.py": "", "b.py": ""}))
    assert repo.json("why", "AGENTS.md:3")["rule"] == TEXT


def test_a_file_that_ends_inside_a_fence_is_left_alone(repo):
    repo.commit({"AGENTS.md": "# Shop\n\n```sh\nls\n"})
    assert "unclosed code fence" in add(repo).stderr
    assert repo.git("status", "--porcelain") == ""


def test_accents_survive_an_ascii_locale(repo):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    repo.write({"relatório/a.sql": ""})
    add(repo, "--path", "relatório", text="Nunca apague a comissão.", env=plain)
    assert "comissão. (incidente: #7)" in repo.read("relatório/AGENTS.md")


def test_an_agent_that_will_miss_the_rule_is_pointed_out(repo):
    done = add(repo.write({"AGENTS.md": RULES, "CLAUDE.md": "- Always sign a tag. (#2)\n"}))
    assert "CLAUDE.md does not import AGENTS.md" in done.stderr


def test_the_text_may_follow_several_paths(repo):
    repo.commit({"pay/a.py": "", "pay/b c.py": ""})
    repo.icm("rule", "add", "--incident", "7", "--path", "pay/a.py", "pay/b c.py", TEXT)
    assert f"- {TEXT} (`pay/a.py`, `pay/b c.py`)" in repo.read("pay/AGENTS.md")


def test_a_rule_that_would_cut_off_a_deeper_layer_is_refused_with_that_layer_s_name(repo):
    repo.commit({"AGENTS.md": RULES, "pay/AGENTS.md": "word\n" * ((32_750 - len(RULES)) // 5)})
    done = add(repo)
    assert done.returncode == 2
    assert "in pay/AGENTS.md, Codex stops reading" in done.stderr


@pytest.mark.parametrize("dead", ["`src/gone.py`", "[it](AGENTS.md#gone)", "`make gone`"])
def test_every_kind_of_dead_reference_is_refused(repo, dead):
    repo.commit({"AGENTS.md": RULES, "src/app.py": "", "Makefile": "test:\n"})
    assert add(repo, text=f"Always use {dead}.").returncode == 2
    assert repo.read("AGENTS.md") == RULES
