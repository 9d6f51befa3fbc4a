import pytest

from icm.errors import IcmError

VENDORS = {
    "GEMINI.md": "- For Gemini.\n",
    ".github/copilot-instructions.md": "- For Copilot.\n",
    ".cursor/rules/all.mdc": "---\nalwaysApply: true\n---\n- For Cursor.\n",
}


def test_only_one_vendor_s_always_on_files_go_in(repo, sent):
    repo.commit({"AGENTS.md": "- For all.\n", "a.py": "", **VENDORS})
    assert sent(paths=["a.py"]) == ["AGENTS.md"]
    assert sent(paths=["a.py"], agent="gemini") == ["GEMINI.md"]
    assert sent(paths=["a.py"], agent="cursor") == ["AGENTS.md", ".cursor/rules/all.mdc"]
    repo.commit({"AGENTS.md": None})
    assert sent(paths=["a.py"]) == ["GEMINI.md"]


def test_an_override_replaces_its_sibling_for_codex_alone(shop, sent):
    shop.commit({"web/AGENTS.override.md": "- Use any colour.\n"})
    assert sent(paths=["web"], agent="codex") == ["AGENTS.md", "web/AGENTS.override.md"]
    assert sent(paths=["web"], agent="cursor") == ["AGENTS.md", "web/AGENTS.md"]


def test_an_agent_without_files_of_its_own_gets_the_default(shop, sent):
    assert sent(paths=["web"], agent="gemini") == ["AGENTS.md", "web/AGENTS.md"]


def test_an_unknown_agent_is_refused_with_the_nearest(shop, bundle):
    with pytest.raises(IcmError, match="did you mean `cursor`"):
        bundle(paths=["web"], agent="curser")


def test_imports_come_along_and_a_file_of_imports_alone_does_not(shop, sent):
    shop.commit(
        {
            "web/CLAUDE.md": "@AGENTS.md\n",
            "api/CLAUDE.md": "@AGENTS.md\n",
            "api/AGENTS.md": "- Be brief.\n\n@../docs/style.md\n",
            "docs/style.md": "- Two spaces.\n",
        }
    )
    assert sent(paths=["api/invoices.py"]) == ["AGENTS.md", "api/AGENTS.md", "docs/style.md"]


def test_each_text_goes_in_once(shop, bundle, sent):
    same = "- Never log a card number.\n"
    shop.commit({"api/AGENTS.md": same, "api/CLAUDE.md": same, "web/AGENTS.md": same})
    both = bundle(paths=["api", "web"]).text
    assert both.count("card number") == 1
    assert 'applies-to="api/, web/"' in both
    assert sent(paths=["web"]) == ["AGENTS.md", "web/AGENTS.md"]


def test_a_copy_that_only_addresses_another_agent_is_left_out(shop, sent):
    text = "# {}.md\n\nGuidance for {}.\n\n- Be brief.\n"
    shop.commit({"AGENTS.md": text.format("AGENTS", "Codex")})
    shop.commit({"CLAUDE.md": text.format("CLAUDE", "Claude Code")})
    assert sent(paths=["x"]) == ["AGENTS.md"]


def test_two_files_that_each_add_a_rule_both_go_in(shop, sent):
    shop.commit({"AGENTS.md": "- One.\n- Two.\n", "CLAUDE.md": "- One.\n- Three.\n"})
    assert sent(paths=["x"]) == ["AGENTS.md", "CLAUDE.md"]


def test_a_rule_file_goes_in_when_its_globs_match(shop, bundle, sent):
    rule = ".claude/rules/sql.md"
    shop.commit({rule: '---\npaths: ["api/**/*.sql"]\n---\n- No select star.\n'})
    assert rule in sent(paths=["api/reports/view.sql"])
    assert rule in sent(paths=["api/reports"])
    assert rule in sent("Freight is missing from some deliveries")
    assert rule not in sent(paths=["api/invoices.py"])
    assert f"- {rule} (for api/**/*.sql)" in bundle(paths=["web"]).text


def test_a_module_s_readme_gives_only_its_rules(shop, bundle):
    shop.commit({"web/README.md": "# Web\n\nA long tour.\n\n## Gotchas\n\n- Never inline CSS.\n"})
    text = bundle(paths=["web/sidebar.tsx"]).text
    assert "Never inline CSS" in text
    assert "long tour" not in text


def test_a_layer_left_out_keeps_a_pointer(shop, bundle):
    result = bundle(paths=["web"])
    assert "- api/AGENTS.md\n- api/reports/AGENTS.md\n" in result.text
    assert "partner's status" not in result.text


def test_an_unreadable_layer_is_reported_and_the_rest_is_sent(shop, bundle):
    shop.commit({"web/AGENTS.md": "- Só cores.\n".encode("latin-1")})
    result = bundle(paths=["web"])
    assert "web/AGENTS.md is not UTF-8" in result.warnings[0]
    assert [item.path for item in result.items] == ["AGENTS.md"]


def test_line_ends_and_a_bom_change_nothing(shop, bundle):
    clean = bundle("The sidebar will not collapse")
    for name in ("AGENTS.md", "web/AGENTS.md", "web/sidebar.tsx"):
        shop.write({name: "\ufeff" + shop.read(name).replace("\n", "\r\n")})
    assert bundle("The sidebar will not collapse") == clean


def test_a_layer_that_only_imports_and_an_empty_index_are_not_sent(repo, sent):
    repo.commit(
        {
            "CLAUDE.md": "@docs/rules.md\n@memory/MEMORY.md\n",
            "docs/rules.md": "- Run the tests.\n",
            "memory/MEMORY.md": "# Memory\n",
        }
    )
    assert sent(paths=["docs"]) == ["docs/rules.md"]
    repo.commit({"memory/MEMORY.md": "# Memory\n\nThe till rounds down.\n"})
    assert "memory/MEMORY.md" in sent(paths=["docs"])
