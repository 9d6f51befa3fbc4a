"""What a change may do to the rules themselves, and how the summary shows it."""

import pytest

from icm.text.opposites import are_opposite
from tests.support.lint import filler, findings, places, run

BASE = ("--base", "HEAD")


def summary(repo):
    return run(repo, *BASE, "--format", "markdown").out


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Never call the ledger from a handler.", "Always call the ledger from a handler."),
        ("Don't cache prices.", "Cache prices."),
        ("Handlers must retry a timeout.", "Handlers must **not** retry a timeout."),
        ("Use pnpm, never npm.", "Use npm, never pnpm."),
        (
            "Use `Decimal` instead of `float` for money.",
            "Use `float` instead of `Decimal` for money.",
        ),
        ("Handlers must be async.", "Handlers must not be async."),
        ("Use cents instead of floats.", "Use floats instead of cents."),
        ("Prefer composition over inheritance.", "Prefer inheritance over composition."),
        ("Prefer real files over mocked ones.", "Prefer mocked ones over real files."),
        ("Avoid mocking the database.", "Always mock the database."),
        ("Run the migration before the deploy.", "Run the migration after the deploy."),
        ("Never retry a charge: it bills twice.", "Always retry a charge: it is safe now."),
        ("Raw SQL is forbidden in views.", "Raw SQL is allowed in views."),
        ("Keep it short. Never log tokens.", "Keep it short. Log tokens when debugging."),
        ("Nunca repasse um 4xx ao cliente.", "Sempre repasse um 4xx ao cliente."),
        ("Use float no banco.", "Não use float no banco."),
        ("É proibido apagar a fila.", "É obrigatório apagar a fila."),
    ],
)
def test_opposites(old, new):
    assert are_opposite(old, new)
    assert are_opposite(new, old)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Never call the ledger.", "Do not call the ledger."),
        ("Never call the ledger.", "Avoid calling the ledger directly."),
        ("Never push without a review.", "Always get a review before you push."),
        ("Never skip the review.", "Always do the review."),
        ("Never use floats for money.", "Use integer cents for money."),
        ("Never use floats for money.", "Use cents for money, never floats."),
        ("Use pnpm.", "Use pnpm, never npm."),
        ("Always run the tests.", "Never forget to run the tests."),
        ("Never deploy before the migration.", "Always deploy after the migration."),
        ("Never call X from a handler.", "Call X from a worker, never from a handler."),
        ("Never edit `a.py`.", "Never edit `a.py`; edit `b.py`, which makes `a.py`."),
        ("Use Decimal no controller.", "Sempre use Decimal no controller."),
        ("Use the base tokens here.", "Use the base and component tokens here."),
        ("Never block. Handlers call the pool.", "Handlers call the pool. Never block."),
        ("Prefer a loader over guessing from memory.", "Prefer a loader over memory."),
        (
            "Fontes em `assets/fonts/`, nunca na rede.",
            "Fonts are in `assets/fonts/`, never online.",
        ),
        ("Use named exports over default ones.", "Prefer named exports over default ones."),
        ("Nunca faça deploy sem testes.", "Só faça deploy com testes."),
    ],
)
def test_rewordings_are_no_opposites(old, new):
    assert not are_opposite(old, new)
    assert not are_opposite(new, old)


@pytest.mark.parametrize(
    ("old", "new", "is_reported"),
    [
        ("- Never retry. (#1)", "- Always retry. (#1)", True),
        ("## Pay (#1)\n- Never retry.", "## Pay (#1)\n- Always retry.", True),
        ("Never:\n- Use a retry. (#1)", "Always:\n- Use a retry. (#1)", True),
        ("## Never\n- Use a retry. (#1)", "## Rules\n- Never use a retry. (#1)", False),
        ("- Never retry. (#1)", "- Always retry. (#1, #2)", False),
        ("- Never retry.", "- Always retry.", False),
    ],
)
def test_a_reversed_rule_needs_a_new_citation(repo, old, new, is_reported):
    repo.commit({"AGENTS.md": old})
    assert bool(places(repo.write({"AGENTS.md": new}), *BASE, rule="rule-rev")) == is_reported


LONG = "keep the ledger's totals in step with the view, the nightly load and each partner's export"
GUIDE = "docs/" + "a-very-long-folder-name/" * 8 + "guide.md"
OLD = "".join(f"- Never touch part {n} of `docs/a.md`.\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "fails"),
    [
        (OLD + f"- Always {LONG}, and {LONG}. (incident: #1)\n", False),
        (OLD.replace(".\n", ". (incident: #1)\n"), False),
        (OLD.replace("docs/a.md", GUIDE), False),
        (OLD + f"\n@{GUIDE}\n", False),
        (OLD + "\n" + filler(15), False),
        (OLD + "\n" + filler(30), True),
        (OLD.replace(".\n", ". (incident: #1)\n") + "\n" + filler(30), True),
        (OLD + "\n" + f"The guide is `{GUIDE}`.\n", True),
    ],
    ids="cited citations mended import reworded prose cited-and-prose new-reference".split(),
)
def test_a_file_over_its_budget_gains_only_cited_rules(repo, text, fails):
    files = {"icm.toml": "budgets.root = 100", "docs/a.md": "A", GUIDE: "B"}
    repo.commit({"AGENTS.md": OLD, **files})
    assert bool(places(repo.write({"AGENTS.md": text}), *BASE, rule="over-budget")) == fails


@pytest.mark.parametrize("word", ["decision", "decisão"])
def test_a_decision_counts_only_where_the_settings_accept_it(repo, word):
    repo.commit({"AGENTS.md": "# Shop\n"})
    repo.write({"AGENTS.md": f"- Use tabs everywhere. ({word}: #4)\n"})
    assert places(repo) == places(repo, *BASE) == ["missing-incident AGENTS.md:1"]
    repo.git("stash")
    repo.commit({"icm.toml": "accept-decisions = true"})
    repo.git("stash", "pop")
    assert places(repo) == places(repo, *BASE) == []
    assert "`#4` (a decision)" in summary(repo)


def test_the_summary_says_how_many_old_rules_a_heading_now_covers(repo):
    repo.commit({"AGENTS.md": f"## Rules\n\n{OLD}", "docs/a.md": "A"})
    repo.write({"AGENTS.md": f"## Rules (incident: #7)\n\n{OLD}- Always lock the queue.\n"})
    assert "| `AGENTS.md:1` | `#7` | 12 old rules |" in summary(repo)


def test_the_summary_opens_with_the_rules_and_folds_the_tokens(repo):
    kept = "- Never block the loop. (#2)"
    repo.commit({"AGENTS.md": f"- Never push on Friday. (#1)\n{kept} <!-- icm: forbid sleep -->\n"})
    shown = summary(repo.write({"AGENTS.md": f"{kept}\n- Always lock the queue.\n"}))
    parts = ["Findings", "Rules added", "Rules changed", "`sleep`", "Rules removed", "<details>"]
    assert sorted(parts, key=shown.index) == parts
    assert shown.index("<details>") < shown.index("Tokens by file")


def test_a_change_to_code_alone_shows_what_governs_it(repo):
    repo.commit(
        {
            "AGENTS.md": "- Never retry in `pay/a.py`. (#1)\n- Never cache in `web/b.js`. (#2)\n",
            "pay/AGENTS.md": "- Never round early. (#3)\n- Never log a card.\n",
            "memory/MEMORY.md": "- [Twice](twice.md) — a retry charged twice\n",
            "memory/twice.md": "---\npaths: pay/\nincident: 4\n---\n# Twice\n",
            "pay/a.py": "1",
            "web/b.js": "1",
        }
    )
    shown = summary(repo.write({"pay/a.py": "2"}))
    assert [ref for ref in "1234" if f"`#{ref}`" in shown] == ["1", "3", "4"]
    assert "log a card" not in shown


def test_only_a_clear_instruction_stops_a_merge(repo):
    repo.commit({"AGENTS.md": "## Gotchas\n"})
    repo.write(
        {"AGENTS.md": "## Gotchas\n\n- The queue has no index on status.\n- Never scan it.\n"}
    )
    assert places(repo) == ["missing-incident AGENTS.md:3", "missing-incident AGENTS.md:4"]
    assert places(repo, *BASE) == ["missing-incident AGENTS.md:4"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- Never use `any`. (#1)", "- Always use `any`. (#1)"),
        ("- Jamais apague a fila. (#1)", "- Apague a fila. (#1)"),
        ("- ❌ Retry a charge. (incident: #1)", "- ✅ Retry a charge. (incident: #1)"),
        ("Nunca:\n\n- Apagar a fila do banco. (#1)", "Sempre:\n\n- Apagar a fila do banco. (#1)"),
    ],
)
def test_a_short_or_marked_rule_is_seen_reversed(repo, old, new):
    repo.commit({"AGENTS.md": f"{old}\n"})
    found = findings(repo.write({"AGENTS.md": f"{new}\n"}), "--base", "HEAD")
    assert [finding["rule"] for finding in found] == ["rule-reversed"]
