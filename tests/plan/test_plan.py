import pytest

from icm.context.compile import compile_context
from icm.plan.posting import check_plan
from icm.repository.open import work_tree
from tests.support.github import DROP, GitHubStandIn
from tests.support.jira import JiraStandIn

RULE = "- Change `db/view.sql` and `db/etl.sql` together. (incident: #1) <!-- icm: together -->\n"
SOURCES = ["db/view.sql", "db/etl.sql", "api/totals.py", "api/relatório mensal.py", "Makefile"]
PLAN = "## Affected files\n\n- `api/totals.py`: round once, at the end\n"


@pytest.fixture
def shop(repo):
    repo.commit({"AGENTS.md": RULE, ".gitignore": "dist/\n", **dict.fromkeys(SOURCES, "x\n")})
    return repo


@pytest.fixture
def problems(shop):
    context = compile_context(work_tree(shop.root))
    return lambda plan: [f"{p.line}: {p.message}; {p.remedy}" for p in check_plan(plan, context)]


@pytest.fixture
def hub():
    with GitHubStandIn() as hub:
        hub.add_issue("Totals are wrong", number=42)
        yield hub


@pytest.mark.parametrize(
    "plan",
    [
        PLAN,
        "**Arquivos afetados:**\n\n* api/totals.py — arredonda\n* api/novo.py (novo) — regra",
        "# Files\n1. **`./api/totals.py:12`** - rounding\n2. Create `api/money.py` for the helper",
        "## Files\n- [ ] `db/view.sql`, `db/etl.sql`: add the column\n- Makefile: new target",
        "## Files\n- `api/relato\u0301rio mensal.py`\n  - `Report.total` rounds once",
        "## Files\n- API:\n  - [api/totals.py](https://acme.test/totals): rounding",
        "## Files\n### `api/totals.py`\nRounding.\n- `Total.sum` goes\n### `api\\b.py` (new)\nWhy.",
        "|File|State|Why|\n|-|-|-|\n|`api/totals.py`||rounding|\n|`api/b.py`|new|helper|",
        "## Steps\n- `order.total` is wrong\n- `api/totals.py`: rounding",
        "## Files\n- `db/*.sql`: add the column",
        "## Files\n- `db/`: add the column",
        PLAN + "\n## Files not changed\n- `db/view.sql`\n",
        PLAN + "\n## Notes\nSee `GET /api/orders`, `dist/app.js` and `api/money.py` (new).",
    ],
)
def test_a_sound_plan_in_any_common_shape(problems, plan):
    assert problems(plan) == []


@pytest.mark.parametrize(
    ("plan", "problem"),
    [
        ("", "1: the plan lists no affected files"),
        ("I will fix `api/totals.py` somehow.", "1: the plan lists no affected files"),
        ("## Files\n<!--\n- `api/totals.py`: why\n-->", "1: the plan lists no affected files"),
        (PLAN + "- `Makefile`", "4: `Makefile` has no reason"),
        (PLAN + "- `api/b.py` (new): TODO", "4: `api/b.py` has no reason"),
        (PLAN + "- Update `Makefile`", "4: `Makefile` has no reason"),
        (
            PLAN + "- `api/total.py`: new rounding",
            "4: `api/total.py` does not exist; did you mean `api/totals.py`",
        ),
        (PLAN + "- `view.sql`: why", "4: `view.sql` does not exist; did you mean `db/view.sql`"),
        (PLAN + "- `Dockerfile`: why", "4: `Dockerfile` does not exist"),
        (PLAN + "- `../a.py` (new): why", "4: `../a.py` is outside the repository"),
        (PLAN + "\n## Why\nThe bug is in `api/gone.py`.", "6: `api/gone.py` does not exist"),
        (
            PLAN + "- `db/view.sql`: why",
            "4: `db/view.sql` changes together with `db/etl.sql` (AGENTS.md:1)",
        ),
        (PLAN + "- `db/view.sql`: unlike `db/etl.sql`", "4: `db/view.sql` changes together"),
        (
            PLAN + "\nghp_" + "k9QzLm3XvB7t" * 3,
            "5: the plan holds a secret (GitHub token); remove it",
        ),
    ],
    ids=range(14),
)
def test_an_unsound_plan_is_refused(problems, plan, problem):
    [found] = problems(plan)
    assert found.startswith(problem)


def post(shop, tracker_env, issue="42", plan=PLAN, *flags):
    return shop.icm("plan", "post", issue, "--file", "-", *flags, stdin=plan, env=tracker_env)


def test_the_same_plan_twice_makes_one_comment_and_reaches_the_bundle(shop, hub):
    env = hub.env("person-token")
    first, second = post(shop, env), post(shop, env, plan="\ufeff" + PLAN.replace("\n", "\r\n"))
    [comment] = hub.comments[42]
    assert first.stdout == second.stdout == f"{comment['html_url']}\n"
    post(shop, env, plan=PLAN.replace("round once", "use decimals"))
    text = shop.json("bundle", "42", env=env)["text"]
    assert "use decimals" in text
    assert "round once" not in text


def test_a_lost_answer_still_ends_in_one_comment(shop, hub):
    hub.fail(DROP, when=lambda request: request.method == "POST", after_effect=True)
    assert post(shop, hub.env("person-token")).returncode == 0
    assert len(hub.comments[42]) == 1


def test_a_refusal_and_a_dry_run_ask_nothing_of_the_tracker(shop, hub):
    refused = post(shop, hub.env(), plan="Trust me.")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert post(shop, hub.env(), "42", PLAN, "--dry-run").stdout == f"[icm-plan]\n\n{PLAN}"
    assert hub.requests == []


@pytest.mark.parametrize("cloud", [True, False])
def test_a_plan_on_a_jira_card(shop, cloud):
    with JiraStandIn(cloud=cloud) as jira:
        jira.add_card("PROJ-42", "Totals are wrong")
        assert [post(shop, jira.env(), "PROJ-42").returncode for _ in range(2)] == [0, 0]
        assert len(jira.comments["PROJ-42"]) == 1
        assert PLAN.strip() in shop.json("bundle", "PROJ-42", env=jira.env())["text"]
