"""What counts as a rule, and what counts as citing an incident."""

import pytest

from icm.context.documents import parse_document

INSTRUCTIONS = [
    "- Never edit a migration that has shipped.",
    "- Always run the linter before you push.",
    "- Do not log card numbers.",
    "- Don’t log card numbers.",
    "- **NEVER** commit directly to main.",
    "- Use integer cents for money.",
    "- Prefer composition over inheritance.",
    "- Avoid global state in handlers.",
    "- Every query must filter by tenant.",
    "- When a job fails, retry it once at most.",
    "- ⚠️ Never call the gateway from a test.",
    "- [ ] Always update the changelog.",
    "1. Never skip the review.",
    "Never edit generated files by hand.",
    "> Never edit generated files by hand.",
    "The queue is shared. Do not purge it.",
    "| If | Then |\n|---|---|\n| A column changes | Always rebuild the view |",
    "- Nunca edite uma migration já aplicada.",
    "- Sempre rode os testes antes do commit.",
    "- Não use float para dinheiro.",
    "- Nao use float para dinheiro.",
    "- Na\u0303o use float para dinheiro.",
    "- Evite consultas dentro de laços.",
    "- Prefira funções puras.",
    "- Toda consulta deve filtrar pela empresa.",
    "- Ao mudar um campo, altere também a procedure.",
    "- Não usar float para dinheiro.",
    "- É proibido apagar linhas da fila.",
    "Jamais rode o seed em produção.",
    *(
        f"## {heading}\n\n- The queue table has no index on status."
        for heading in ("Rules", "Gotchas", "Regras", "Armadilhas", "⚠️ Known gotchas")
    ),
    "Rules\n-----\n\n* The queue table has no index on status.",
]
OTHER_TEXT = [
    "This service bills customers once a month.",
    "- The API is written in Go.",
    "- `src/api/`: the HTTP handlers",
    "## Commands\n\n- `npm test`: run the tests\n- `npm run build`: build the site",
    "## Commands\n\n- Run the tests: `npm test`\n- Build the site: `npm run build`",
    "| Task | Go to |\n|---|---|\n| Billing | `billing/CONTEXT.md` |",
    "```\nNever edit generated files by hand.\n```",
    "<!-- Never edit generated files by hand. -->",
    "---\ndescription: Always use this for releases\n---\n",
    "## Rules\n\n## Stack\n\n- Python 3.12 and Postgres",
    "Este serviço emite os boletos do mês.",
    "- O painel é escrito em Vue.",
    "## Comandos\n\n- `make test`: roda os testes",
    "- Uso de memória: cerca de 2 GB",
    "- Use cases live beside their handlers.",
]
RULE = "- Never retry a declined payment."


@pytest.mark.parametrize("text", INSTRUCTIONS)
def test_an_instruction_is_one_rule(text):
    assert len(parse_document(text).rules) == 1


@pytest.mark.parametrize("text", OTHER_TEXT)
def test_other_text_is_no_rule(text):
    assert [rule.text for rule in parse_document(text).rules] == []


def test_a_wrapped_rule_has_its_place_and_its_bare_text():
    [rule] = parse_document("# T\n\n- Never retry\n  a payment. (incident: #4)\n").rules
    assert (rule.text, rule.line, rule.end_line, rule.column) == ("Never retry a payment.", 3, 4, 3)


def test_a_rule_may_list_its_paths_below_it():
    text = "## Rules\n\n- Always change these files as one:\n  - `a.py`\n  - `b.py`\n"
    assert [(rule.line, rule.end_line) for rule in parse_document(text).rules] == [(3, 5)]


@pytest.mark.parametrize(
    ("written", "ref", "kind"),
    [
        ("(incident: #12)", "#12", "issue"),
        ("(incidente: #12)", "#12", "issue"),
        ("(Incident: #12)", "#12", "issue"),
        ("(incident:#12)", "#12", "issue"),
        ("(incident:\n  #12)", "#12", "issue"),
        ("(incident:\u00a0#12)", "#12", "issue"),
        ("(incident: 12)", "12", "issue"),
        ("<!-- incident: #12 -->", "#12", "issue"),
        ("\n  <!-- incident: #12 -->", "#12", "issue"),
        ("\n<!-- incident: #12 -->", "#12", "issue"),
        ("(incident: acme/shop#12)", "acme/shop#12", "issue"),
        ("(incident: PAY-12)", "PAY-12", "key"),
        ("(incident: https://example.com/a?b=1)", "https://example.com/a?b=1", "url"),
        ("(incident: 3f2a9c1)", "3f2a9c1", "commit"),
        ("(incident: docs/outage.md)", "docs/outage.md", "file"),
        ("(incident: `docs/a queda.md`)", "docs/a queda.md", "file"),
        ("(incident: [outage](docs/outage.md))", "docs/outage.md", "file"),
        ("(#123)", "#123", "issue"),
        ("(INC-123)", "INC-123", "key"),
        ("See [why](docs/postmortems/retry.md).", "docs/postmortems/retry.md", "file"),
        ("Veja [a causa](docs/incidentes/boleto.md).", "docs/incidentes/boleto.md", "file"),
        ("[why](https://github.com/a/b/issues/7)", "https://github.com/a/b/issues/7", "url"),
    ],
)
def test_citation_forms(written, ref, kind):
    [rule] = parse_document(f"{RULE} {written}\n").rules
    assert [(citation.ref, citation.kind) for citation in rule.citations] == [(ref, kind)]
    assert rule.cited


@pytest.mark.parametrize(
    "written",
    [
        "(incident: TODO)",
        "(incident: )",
        "(incidente: nenhum)",
        "(incident: N/A)",
        "(UTF-8)",
        "(SHA-256)",
        "(ISO-8601)",
        "(#fff)",
        "Write `closes #1234` in the body.",
        "For example, closes #1234.",
        "Write `(incident: #12)` after it.",
        "See [the guide](docs/guide.md).",
        "See [the docs](https://example.com/docs).",
    ],
)
def test_what_cites_nothing(written):
    [rule] = parse_document(f"{RULE} {written}\n").rules
    assert not rule.cited


def test_a_heading_cites_for_its_section_and_a_rule_only_for_itself():
    text = (
        f"## Payments (incident: #3)\n\n{RULE}\n\n### Cards\n\n{RULE}\n\n"
        f"## Search\n\n{RULE} (#4)\n{RULE}\n"
    )
    assert [rule.cited for rule in parse_document(text).rules] == [True, True, True, False]


@pytest.mark.parametrize(
    "text",
    [
        "## Adding a provider\n\n1. Create the class.\n2. Register it in `providers.py`.",
        "1. Open the settings page.\n   - Choose the staging project\n2. Copy the key.",
        "The release script will:\n\n- Update the changelog page\n- Regenerate the reference",
        "A service for the reports that should reach each partner.",
        "## Como publicar\n\n1. Gere o pacote.\n2. Envie o arquivo ao servidor.",
    ],
)
def test_steps_and_descriptions_are_no_rules(text):
    assert [rule.text for rule in parse_document(text).rules] == []


@pytest.mark.parametrize(
    ("text", "is_clear"),
    [
        ("- Keep prices in cents.", True),
        ("- **Money**: keep prices in cents.", True),
        ("- Quarantine the upload until it is scanned.", True),
        ("- Run the migration before the deploy.", True),
        ("## Release\n\n1. Tag the commit.\n2. Never publish from a fork.\n3. Push it.", True),
        ("## Principles\n\n1. Keep handlers small.", True),
        ("## Rules\n\n- No semicolons", True),
        ("## Regras\n\n- Não dispare e-mails no seed.", True),
        ("## Regras\n\n- Arredonde o total só no fim.", True),
        ("| Instead of | Use |\n|-|-|\n| `float` | `Decimal` |", True),
        ("## Gotchas\n\n- Cache entries for a tenant outlive its deletion by a day.", False),
        ("## Rules\n\n- The queue table has no index on status.", False),
        ("## Setup\n\nCopy the sample file to your home folder.", False),
        ("- Run `make docs` to build the site.", False),
        ("The cache lives in the home folder, and grows. Delete the folder to clear it.", False),
    ],
)
def test_which_rules_are_clear(text, is_clear):
    assert [rule.is_clear for rule in parse_document(text).rules] == [is_clear]


def test_the_other_items_settle_whether_a_word_is_a_verb():
    item = "- Mark classes final\n"
    assert not parse_document(f"- A web server\n{item}").rules
    assert len(parse_document(f"- Keep methods short\n{item}").rules) == 2


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("## Changelog\n\n- 2026-03-01: see the changelog.\n", "history"),
        ("## Archive\n\n### Rules\n\n- Never mock.\n", "history"),
        ("## Changelog\n\n- Always add an entry for a fix.\n", None),
        ("# History\n\n- Never parse the log twice.\n", None),
        (
            "<!-- nx configuration start-->\nUse nx.\n<!-- nx configuration end-->",
            "generated block",
        ),
        ("<laravel-boost-guidelines>\n\nUse it.\n\n</laravel-boost-guidelines>", "generated block"),
        ("<!-- prettier-ignore-start -->\nUse it.\n<!-- prettier-ignore-end -->", None),
        ("<!-- BEGIN:a -->\n\nNever closed.\n", None),
        ("```\n<!-- BEGIN:a -->\n<!-- END:a -->\n```", None),
        ("<!-- Arquivo gerado automaticamente. -->\n\nUse isto.\n", "generated file"),
    ],
)
def test_the_parts_that_icm_does_not_write_in(text, kind):
    assert [part.kind for part in parse_document(text).read_only] == ([kind] if kind else [])
