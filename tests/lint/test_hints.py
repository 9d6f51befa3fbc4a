import re

import pytest

from icm.context.compile import compile_context
from icm.lint.registry import load_check
from icm.repository.open import work_tree

NAMES = ("api", "web", "jobs", "docs", "tools", "infra")
CODE = {f"{name}/main.py": "" for name in NAMES}
TREE = "```\nshop/\n" + "".join(f"├── {name}/  # NOTE\n" for name in NAMES) + "```\n"
TOUR = "".join(f"- `{name}/`: NOTE\n" for name in NAMES)
ROUTES = "| Rota | Uso |\n|-|-|\n" + "".join(f"| `GET /{name}` | lista |\n" for name in NAMES)

HINTS = [load_check(name) for name in ("derivable", "vague-rule", "history-in-context")]


def hints(repo, text, files=None):
    repo.write({**CODE, "AGENTS.md": text, **(files or {})})
    context = compile_context(work_tree(repo.root))
    return [(hint.name, finding) for hint in HINTS for finding in hint.in_context(context)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("derivable", TREE),
        ("derivable", f"## Estrutura de pastas\n\n{TOUR}"),
        ("derivable", ROUTES),
        ("vague-rule", "- Be careful with reports.\n"),
        ("vague-rule", "- **Quality:** Always write clean, readable code.\n"),
        ("vague-rule", "## Regras\n\n- Cuidado com os relatórios.\n"),
        ("vague-rule", "- Siga as boas práticas. (incidente: #3)\n"),
        ("history-in-context", "- 2024-03-02: moved sessions to Redis after the outage.\n"),
        ("history-in-context", "Em 12 de março de 2024 migramos as sessões para o Redis.\n"),
        ("history-in-context", "In March 2024 we rewrote the cart and moved it to Redis.\n"),
        (
            "history-in-context",
            "## Histórico\n\n### 2024-03-02\n\n- Redis\n\n### 2024-04-01\n\n- Fila\n",
        ),
        ("history-in-context", "## Recent changes\n\n- Sessions moved to Redis\n- New cart\n"),
    ],
)
def test_a_hint_says_what_it_would_save(repo, name, text):
    [(found, finding)] = hints(repo, text)
    assert found == name
    assert re.search(r"about \d+ tokens", finding.help)


@pytest.mark.parametrize(
    "text",
    [
        TREE.replace("NOTE", "generated, never edit"),
        TREE.replace("── ", "── new_"),
        f"Cada serviço segue este formato:\n\n{TREE}",
        f"## Owners\n\n{TOUR}",
        "- Be careful with reports: the nightly job rewrites them.\n",
        "- Be careful with `DELETE`.\n",
        "- Cuidado com o cache, pois ele ignora o idioma.\n",
        "## Changelog\n\n- Always add an entry for a fix.\n",
        "- 2024-03-02: never keep sessions in the memory of a process.\n",
        "- Always add proper error handling with our own error types.\n",
        "- Group new code by feature:\n" + "".join(f"  {line}\n" for line in TREE.splitlines()),
        "- Never use an API version older than 2024-03-02.\n",
    ],
)
def test_near_misses_stay_silent(repo, text):
    assert hints(repo, text) == []


def test_a_readme_may_give_a_tour(repo):
    assert hints(repo, "See [the API](api/README.md).\n", {"api/README.md": ROUTES}) == []


def test_a_platitude_that_only_rounds_off_a_real_rule_is_no_hint(repo):
    assert hints(repo, "- Never use jargon in comments, keep it simple.\n") == []
