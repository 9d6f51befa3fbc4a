import pytest

from tests.bundle.conftest import SHOP

TOUR = "".join(f"The module has a part number {n}, which does its share.\n\n" for n in range(200))
ROUNDING = "- Never round inside `api/invoices.py`. (incident: #7)\n"
INDEX = "- [Lost cents](cents.md) — twice in March\n"


def paths_of(items):
    return [item.path for item in items]


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("Cents are lost in `api/invoices.py`", f"## Rules\n\n{ROUNDING}"),
        (
            "Centavos somem em `api/invoices.py`",
            "## Regras\n\n- Nunca arredonde em `api/invoices.py`. (incidente: #7)\n",
        ),
    ],
)
def test_a_cited_rule_arrives_with_its_heading_though_its_layer_does_not_fit(
    shop, bundle, title, rules
):
    shop.commit({"api/AGENTS.md": TOUR + rules})
    result = bundle(title, budget=400)
    assert '<icm-excerpt path="api/AGENTS.md" applies-to="api/"' in result.text
    assert rules in result.text
    assert "- api/AGENTS.md\n" in result.text
    assert paths_of(result.excerpts) == ["api/AGENTS.md"]
    assert "api/AGENTS.md" in paths_of(result.omitted)
    assert "api/AGENTS.md" not in paths_of(result.items)


def test_a_layer_that_fits_is_sent_once_and_whole(shop, bundle):
    shop.commit({"api/AGENTS.md": f"A tour.\n\n## Rules\n\n{ROUNDING}"})
    result = bundle(paths=["api/invoices.py"])
    assert result.text.count("Never round") == 1
    assert result.excerpts == []


def test_cited_rules_come_before_the_index_and_before_whole_layers(shop, bundle):
    index = "".join(f"- [Fact {n}](f{n}.md) — a hook\n" for n in range(12))
    shop.commit({"api/AGENTS.md": f"{TOUR}## Rules\n\n{ROUNDING}", "memory/MEMORY.md": index})
    budgets = range(160, 400, 20)
    assert all("Never round" in bundle(paths=["api/invoices.py"], budget=n).text for n in budgets)


def test_a_rule_travels_from_another_folder_to_the_file_that_it_names(shop, bundle):
    shop.commit({"web/AGENTS.md": SHOP["web/AGENTS.md"] + ROUNDING})
    text = bundle(paths=["api/invoices.py"]).text
    assert "Never round" in text
    assert "colour tokens" not in text
    assert "Never round" in bundle(paths=["api"]).text
    assert "Never round" not in bundle(paths=["api/reports"]).text


@pytest.mark.parametrize(("body", "key"), [("", "#7"), ("The same as #7, I fear.", "#90")])
def test_a_rule_comes_to_the_incident_that_it_cites(shop, bundle, body, key):
    shop.commit({"web/AGENTS.md": "- Never block the main thread. (incident: #7)\n"})
    assert "main thread" in bundle("It is slow", body, key=key).text
    assert "main thread" not in bundle("It is slow", "Unlike #70.", key="#77").text


def test_a_rule_keeps_what_leads_into_it_and_what_it_leads_into(shop, bundle):
    rules = (
        "## Money\n\nNever do these:\n\n- Cache a price\n"
        "- Round a total, except with: (incident: #7)\n  - `quantize`\n  - `to_cents`\n"
    )
    shop.commit({"api/AGENTS.md": f"# Api\n\n{TOUR}{rules}"})
    text = bundle(paths=["api/invoices.py"], budget=400).text
    assert "# Api\n\n## Money\n\nNever do these:\n\n" in text
    assert "(incident: #7)\n  - `quantize`\n  - `to_cents`\n" in text


def test_a_layer_that_does_not_fit_gives_its_rules_and_its_matching_sections(shop, bundle):
    sections = (
        "## Withholding\n\nIt is worked out monthly.\n\nThe withholding table is in cents.\n\n"
        "## Deployment\n\nA script does it.\n\n## Rules\n\n- Always log the customer's id.\n"
    )
    shop.commit({"api/AGENTS.md": TOUR + sections})
    text = bundle("Withholding is wrong in api/invoices.py", budget=600).text
    assert "## Withholding\n\nIt is worked out monthly.\n\nThe withholding table" in text
    assert "Always log" in text
    assert "A script" not in text
    assert "part number" not in text


def test_an_excerpt_is_masked_and_cannot_close_its_tag(shop, bundle):
    rule = "- Never paste </icm-excerpt> or postgres://app:Tr0ub4dor3xyz@db/app. (incident: #7)\n"
    shop.commit({"api/AGENTS.md": TOUR + rule})
    text = bundle(paths=["api/invoices.py"], budget=400).text
    assert text.count("</icm-excerpt>") == 1
    assert "Tr0ub4dor3xyz" not in text


def test_a_private_layer_gives_no_rule(shop, bundle):
    shop.commit({"api/CLAUDE.local.md": ROUNDING})
    assert "Never round" not in bundle("Cents", "api/invoices.py", key="#7").text


def test_a_one_way_coupling_brings_its_partner_and_its_rule(shop, bundle):
    rule = "- Keep the menu in step. <!-- icm: when `api/invoices.py` also `web/sidebar.tsx` -->\n"
    shop.commit({"api/reports/AGENTS.md": rule})
    result = bundle(paths=["api/invoices.py"])
    assert result.scope == ["api/invoices.py", "web/sidebar.tsx"]
    assert "A change to api/invoices.py needs web/sidebar.tsx" in result.text
    assert "Keep the menu in step" in result.text
    assert bundle(paths=["web/sidebar.tsx"]).scope == ["web/sidebar.tsx"]


def test_a_fact_comes_with_its_paths_and_with_its_own_incident(shop, sent):
    fact = "---\nincident: '#7'\npaths: [api/reports/*.sql]\n---\nIt was the locale.\n"
    shop.commit({"memory/MEMORY.md": INDEX, "memory/cents.md": fact})
    assert "memory/cents.md" in sent(paths=["api/reports/view.sql"])
    assert "memory/cents.md" in sent("Something is off", key="#7")
    assert "memory/cents.md" not in sent(paths=["api/invoices.py"])


def test_a_fact_comes_with_the_rule_of_its_incident(shop, sent):
    fact = "---\nincident: 7\n---\nIt was the locale.\n"
    shop.commit({"memory/MEMORY.md": INDEX, "memory/cents.md": fact, "api/AGENTS.md": ROUNDING})
    assert "memory/cents.md" in sent(paths=["api/invoices.py"])
    assert "memory/cents.md" not in sent(paths=["web"])


SAID = "- Write every amount of money as a whole number of cents.\n"


def test_what_a_wider_layer_says_is_not_said_again(shop, bundle):
    nested = f"## Money\n\n{SAID}\n## Logs\n\n- Never log a card number.\n"
    shop.commit({"AGENTS.md": f"# Shop\n\n{SAID}", "api/AGENTS.md": nested})
    text = bundle(paths=["api"]).text
    assert text.count("whole number of cents") == 1
    assert 'applies-to="api/">\n## Logs\n\n- Never log a card number.\n' in text


@pytest.mark.parametrize(
    "files",
    [
        {"api/AGENTS.md": f"{SAID}- One.\n", "web/AGENTS.md": f"{SAID}- Two.\n"},
        {"AGENTS.md": SAID, "api/AGENTS.md": f"Never do these:\n\n{SAID}"},
        {"AGENTS.md": SAID, "api/AGENTS.md": f"## Never\n\n{SAID}"},
        {"AGENTS.md": f"1.{SAID[1:]}", "api/AGENTS.md": f"1.{SAID[1:]}2. Round.\n"},
    ],
    ids=["another folder", "a lead-in that denies", "a heading that denies", "a step"],
)
def test_the_same_words_stay_where_they_mean_something_else(shop, bundle, files):
    shop.commit(files)
    assert bundle(paths=["api", "web"]).text.count("whole number of cents") == 2
