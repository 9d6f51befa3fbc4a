"""What an agent loads by itself, and what a bundle adds to that."""


def test_a_lean_bundle_leaves_out_what_the_agent_starts_with(shop):
    result = shop.json("bundle", "--path", "web", "--agent", "codex", "--lean")
    assert [item["path"] for item in result["items"]] == ["web/AGENTS.md"]
    assert "Run the tests" not in result["text"]


def test_an_import_is_left_out_only_for_an_agent_that_follows_it(repo, sent):
    repo.commit(
        {
            "AGENTS.md": "Shop.\n\n@docs/rules.md\n",
            "CLAUDE.md": "@AGENTS.md\n",
            ".codex/config.toml": "",
            "docs/rules.md": "- Run the tests.\n",
            "a.py": "",
        }
    )
    assert sent(paths=["a.py"], agent="claude", lean=True) == []
    assert sent(paths=["a.py"], agent="codex", lean=True) == ["docs/rules.md"]
    assert sent(paths=["a.py"], lean=True) == ["docs/rules.md"]


def test_a_layer_that_the_agent_cuts_short_is_still_sent(repo, sent):
    long = "".join(f"Folder {n} holds some code.\n\n" for n in range(1500))
    repo.commit({"AGENTS.md": long, "a.py": ""})
    assert sent(paths=["a.py"], agent="codex", lean=True) == ["AGENTS.md"]


def test_the_fact_behind_a_root_rule_still_comes(repo, sent):
    repo.commit(
        {
            "AGENTS.md": "## Rules\n\n- Never round in `till.py`. (incident: #4)\n",
            "memory/MEMORY.md": "- [Cents](cents.md) — lost cents\n",
            "memory/cents.md": "---\nincident: 4\n---\nWe lost cents.\n",
            "till.py": "",
        }
    )
    assert "memory/cents.md" in sent(paths=["till.py"], agent="codex", lean=True)


def test_the_saving_is_against_the_layers_over_the_scope_alone(shop, bundle):
    made = bundle(paths=["web/sidebar.tsx"])
    assert [item.path for item in made.items] == ["AGENTS.md", "web/AGENTS.md"]
    assert made.unaided_tokens == sum(f["tokens"] for f in shop.json("map", "web")["files"])


def test_each_guessed_file_carries_its_reason(shop, bundle):
    made = bundle("The sidebar does not collapse")
    [guess] = made.scope_reasons
    assert f"- web/sidebar.tsx (inferred: {guess.reason})" in made.text
