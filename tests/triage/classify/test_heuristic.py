import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from icm.api import Workspace
from icm.settings.triage import TriageSettings
from icm.trackers.human import human_thread
from icm.trackers.thread import Comment, Thread
from triage.classify import is_small_talk
from triage.classify.heuristic import Heuristic

TASK = "`total([])` in `cart.py` should return 0. Add the case to `test_cart.py`."
TAREFA = "`total([])` em `carrinho.py` deve devolver 0. Incluir o caso em `test_carrinho.py`."
TRACE = 'Traceback (most recent call last):\n  File "shop/total.py", line 6, in total\nOSError: x'
CRASH = f"```\n>>> total([])\n{TRACE}\n```"


def thread(body, *comments, title="Fix the total"):
    """A comment is an author, a text and the triage's questions that it answers."""
    posts = tuple(
        Comment(author=author, body=text, is_outsider=author == "visitor", answers=tuple(asked))
        for author, text, *asked in comments
    )
    return Thread(title=title, body=body, author="reporter", comments=posts)


def judge(issue, context=None, **settings):
    return Heuristic(human_thread(issue), TriageSettings(**settings), context).verdict()


@pytest.fixture
def shop(repo):
    repo.write(
        {
            "shop/total.py": "class Basket: pass\ndef total(items):\n    return max(items)\n",
            "shop/receipt.py": "def receipt(order):\n    return f'total {order.total}'\n",
            "shop/iam_template.py": "def merge_statements(statements):\n    return statements\n",
            "tests/test_total.py": "def test_total(): pass\n",
            ".github/workflows/nightly.yml": "on: push\n",
        }
    )
    return Workspace(repo.root).context()


# What makes an issue ready


@pytest.mark.parametrize(
    "body",
    [
        TASK,
        TAREFA,
        CRASH,
        f"It fails:\n\n>>> total([])\n{TRACE}",
        "In `shop/total.py`. Steps: Cart > remove all > pay. Expected: the total is 0.",
        "Em `shop/total.py`. Passos: esvaziar o carrinho e pagar. Esperado: total 0.",
        "### Where\n`shop/total.py`\n### To reproduce\n1. Empty the cart\n### Expected\n0",
        "**Arquivo:** `shop/total.py`\n**Resultado esperado:** 0\n**Como testar:** `make test`",
        "Round the sum in `shop/total.py` to 2 places. `pytest -k total` must pass.",
        "Arredondar a soma em shop/total.py para 2 casas. Teste em tests/test_total.py",
    ],
)
@pytest.mark.parametrize("has_source", [False, True])
def test_a_place_an_outcome_and_a_check_in_any_form(shop, body, has_source):
    body = body.replace("cart.py` s", "total.py` s").replace("`carrinho.py", "`total.py")
    saved_elsewhere = "\ufeff" + unicodedata.normalize("NFD", body).replace("\n", "\r\n")
    for text in (body, saved_elsewhere):
        verdict = judge(thread(text), shop if has_source else None)
        assert (verdict.state, verdict.questions) == ("ready", ())


@pytest.mark.parametrize(
    ("body", "asked"),
    [
        ("The total in `cart.py` should be 0 for an empty cart.", "the test that must pass"),
        ("Make `cart.py` better. Add tests.", "what should happen"),
        (
            "`cart.py` is wrong for some inputs. Fix it and cover it in `test_cart.py`.",
            "should happen",
        ),
        (f"```\n{TRACE}\n```", "give one example"),
        ("In `cart.py`:\n```\ntotal([1])\n```\nExpected: something better.", "what should happen"),
        ("`total([])` should return 0.", "Which screen, command"),
        ("`cart.py`\n### Steps to reproduce\n1. Step 1\n### Expected\nTODO", "what should happen"),
    ],
)
def test_only_what_is_missing_is_asked(body, asked):
    [question] = judge(thread(body)).questions
    assert asked in question


@pytest.mark.parametrize(
    "rest", ["- OS: Fedora 27", "I have to restart it 3 times.", "```\nN/A\n```", "It is wrong."]
)
def test_code_with_no_word_of_what_should_happen_is_not_ready(rest):
    heading = "### Expected\n" if "N/A" in rest else ""
    body = f"See `cart.py`:\n```\ntotal([1])\n```\n{heading}{rest}"
    assert judge(thread(body)).state == "needs-context"


def test_a_version_heading_does_not_swallow_the_report():
    assert judge(thread(f"## Version\n\n1.2\n\nHere is what I found:\n\n{TASK}")).state == "ready"


# The repository


@pytest.mark.parametrize(
    "body",
    [
        "`Basket` should refuse a negative quantity. Add a test.",
        "`total(itens)` deve ignorar itens sem preço. Incluir um teste.",
    ],
)
def test_a_symbol_that_resolves_is_a_place(shop, body):
    verdict = judge(thread(body), shop)
    assert verdict.state == "ready" and "`shop/total.py`" in verdict.reasons[0]
    assert judge(thread(body)).state == "needs-context"


@pytest.mark.parametrize(
    "body",
    [
        "`shop/gone/sum.py` should return 0. Add a test.",
        "`shop/gone/sum.py` deve devolver 0. Incluir um teste.",
    ],
)
def test_a_path_in_no_folder_is_none_unless_there_is_no_source_to_ask(shop, body):
    verdict = judge(thread(body), shop)
    assert verdict.state == "needs-context" and "`shop/gone/sum.py`" in verdict.reasons[0]
    assert judge(thread(body)).state == "ready"


@pytest.mark.parametrize(
    "title", ["The total looks odd sometimes", "O total às vezes sai estranho"]
)
def test_an_unsure_place_is_offered(shop, title):
    assert "`shop/total.py`" in judge(thread("", title=title), shop).questions[-1]


def test_the_reporter_s_own_manifest_is_no_place(repo, shop):
    repo.write({"package.json": "{}"})
    body = "With this `package.json`, `run(2)` is odd. It should give 4."
    assert judge(thread(body, title="Odd"), Workspace(repo.root).context()).state != "ready"


def test_a_crash_is_ready_only_if_the_example_calls_the_code_that_crashes(shop):
    assert judge(thread(CRASH, title="Oops"), shop).state == "ready"
    indirect = CRASH.replace("total([])", "my_app([])")
    assert judge(thread(indirect, title="Oops"), shop).state == "needs-context"


def test_a_report_that_names_no_place_is_ready_once_a_maintainer_confirms_it(shop):
    body = "Steps: empty the basket and ask for the receipt. Expected: the receipt says total 0."
    assert judge(thread(body, title="Receipt"), shop).state == "needs-context"
    verdict = judge(thread(body, ("maintainer", "Confirmed."), title="Receipt"), shop)
    assert verdict.state == "ready" and "`shop/receipt.py`" in verdict.reasons[0]


def test_second_thoughts_hold_an_issue():
    assert judge(thread(TASK, ("reporter", "It may be my setup."))).state == "needs-context"


def test_a_test_still_to_write_leads_to_the_place(shop):
    body = "Guardar as consultas por 5 minutos. Validar em spec/cache.spec.ts."
    assert judge(thread(body, title="Cache"), shop).state == "ready"


@pytest.mark.parametrize("lead", ["Which will then fail with this:", "Que então falha assim:"])
def test_a_question_needs_its_mark(shop, lead):
    assert judge(thread(f"I call `Basket()`.\n\n{lead}\n\n{CRASH}"), shop).state == "ready"


# Replies


OFFER = "Does the change belong in `shop/receipt.py` or `shop/total.py`?"


@pytest.mark.parametrize("reply", ["The second one.", "O segundo."])
def test_a_choice_is_read_with_its_question(shop, reply):
    clear = "An empty order should give 0. Add a test."
    chosen = judge(thread(clear, ("reporter", reply, OFFER), title="Oops"), shop)
    assert chosen.state == "ready" and "`shop/total.py`" in chosen.reasons[0]
    assert judge(thread(clear, ("reporter", reply), title="Oops"), shop).state == "needs-context"
    assert judge(thread("It is odd.", ("reporter", reply, OFFER)), shop).state == "needs-context"
    protected = "Is it `cart.py` or `.github/workflows/nightly.yml`?"
    assert judge(thread(clear, ("reporter", reply, protected))).state == "blocked"


@pytest.mark.parametrize(
    ("reply", "state"),
    [
        ("Empty the cart and press pay.", "ready"),
        ("The second one.", "needs-context"),
        ("Yes.", "needs-context"),
        ("I'll check and get back to you.", "needs-context"),
    ],
)
def test_a_reply_supplies_what_was_asked_only_if_it_says_something(reply, state):
    body = "The total in `cart.py` should be 0 for an empty cart."
    [question] = judge(thread(body)).questions
    assert judge(thread(body, ("reporter", reply, question))).state == state


@pytest.mark.parametrize(
    ("later", "state"),
    [
        ([], "needs-context"),
        ([("visitor", "Any update?"), ("visitor", "It hit us 3 times today.")], "needs-context"),
        ([("reporter", "Good question. I'll ask finance.")], "needs-context"),
        ([("reporter", "Vou ver com o financeiro.")], "needs-context"),
        ([("reporter", "No.")], "ready"),
        ([("colleague", "No, only the items.")], "ready"),
        ([("maintainer", "Checked: shipping must stay out.")], "ready"),
    ],
)
def test_a_question_is_open_until_someone_answers(later, state):
    assert judge(thread(TASK, ("maintainer", "Does shipping count?"), *later)).state == state


def test_questions_come_in_the_issue_s_language():
    issue = thread(TAREFA, ("maintainer", "E o frete, entra?"), title="Corrigir o total")
    assert judge(issue).questions == ("Qual é a resposta para “E o frete, entra?”?",)


def test_quoted_text_is_inert():
    verdict = judge(thread(TASK, ("maintainer", "Should @ana see <b>or</b> close #4?")))
    assert "@" not in verdict.questions[0] and "`#4`" in verdict.questions[0]


@pytest.mark.parametrize("wish", ["Let's rework the entire app.", "Vamos refazer as outras telas."])
def test_a_widened_issue_needs_context_until_a_maintainer_narrows_it(wish):
    wider, narrower = ("reporter", wish), ("maintainer", "Fix just `total()`.")
    assert judge(thread(TASK, wider)).state == "needs-context"
    assert judge(thread(TASK, wider, narrower)).state == "ready"


@pytest.mark.parametrize(
    ("title", "more"),
    [
        ("How do I get a total of 0", ""),
        ("Is the empty total right", ""),
        ("[Question] Empty totals", ""),
        ("Dúvida sobre o total", ""),
        ("Empty totals", "Is that how it is meant to be used?"),
    ],
)
def test_a_question_is_not_ready_until_a_maintainer_makes_it_a_task(title, more):
    body = f"{TASK} {more}"
    assert judge(thread(body, title=title)).state == "needs-context"
    assert judge(thread(body, ("reporter", "Go ahead."), title=title)).state == "needs-context"
    assert judge(thread(body, ("maintainer", "Go ahead."), title=title)).state == "ready"


def test_a_polite_request_is_no_question():
    assert judge(thread(f"Could you fix the total? {TASK}")).state == "ready"


@pytest.mark.parametrize(
    "answer",
    [
        "Duplicate of #12.",
        "Thanks! That is outside what this library is for.",
        "`total([])` should raise. That is by design.",
        "Pass `default=0` in your call.",
        "That lives in `cart.py`, and other code relies on it.",
        "`cart.py` stays as it is.",
        "Prefiro deixar como está.",
        "Isso já foi resolvido na 2.1.",
        "Kiitos, mutta ei.",
    ],
)
def test_any_other_answer_by_a_maintainer_holds_the_issue_until_a_go_ahead(answer):
    said = ("maintainer", answer)
    verdict = judge(thread(TASK, said, ("reporter", "Go ahead."), ("visitor", "Go ahead.")))
    assert verdict.state == "needs-context" and "go ahead" in verdict.questions[0]
    assert judge(thread(TASK, said, ("maintainer", "Fine, go ahead."))).state == "ready"


@pytest.mark.parametrize(
    "answer",
    [
        "Thanks!",
        "Confirmed on main.",
        "PRs welcome.",
        "Pode seguir.",
        "`total([None])` should return 0 too.",
        "Also add a test for a free item.",
    ],
)
def test_more_detail_or_a_go_ahead_keeps_it_ready(answer):
    assert judge(thread(TASK, ("maintainer", answer))).state == "ready"


def test_a_label_can_be_the_maintainer_s_answer():
    assert judge(replace(thread(TASK), labels=("Duplicate",))).state == "needs-context"
    assert judge(replace(thread(TASK), labels=("bug",))).state == "ready"


@pytest.mark.parametrize(
    "text", ["+1", "Me too!", "Any update on this?", "LGTM, thanks", "Valeu!", "🎉"]
)
def test_small_talk(text):
    assert is_small_talk(text)


@pytest.mark.parametrize(
    "text", ["Yes", "2", "The second one.", "Thanks, but rename `a_b`.", "Sim"]
)
def test_an_answer_is_no_small_talk(text):
    assert not is_small_talk(text)


# Blocking


@pytest.mark.parametrize(
    ("sentence", "state"),
    [
        ("Then add a step to `{}`.", "blocked"),
        ("`{}` needs the same fix.", "blocked"),
        ("See `{}`. Bump the version there too.", "needs-context"),
        ("Without touching the docs, wire it into `{}`.", "blocked"),
        ("The docs stay as they are, the new line goes in `{}`.", "needs-context"),
        ("A documentação não muda, o que muda é o `{}`.", "blocked"),
        ("\n\n## Implementation steps\n1. Edit `{}`", "blocked"),
        ("\n\n## Acceptance\n- a second entry in `{}`", "needs-context"),
        ("\n\n## Steps to reproduce\n1. Edit `{}`", "ready"),
        ("\n\nWorkaround: edit `{}`.", "ready"),
        ("Change anything except `{}`.", "ready"),
        ("The version is pinned in `{}`.", "ready"),
        ("I noticed it in `{}`.", "ready"),
        ("Sem alterar `{}`.", "ready"),
        ("\n\n```\nloading {}\n```", "ready"),
        ("\n\n> loading {}", "ready"),
        ("\n\nOut of scope:\n- editing `{}`", "ready"),
    ],
)
@pytest.mark.parametrize("path", [".github/workflows/ci.yml", ".env", "CODEOWNERS", "icm.toml"])
def test_only_a_path_that_must_change_blocks(path, sentence, state):
    assert judge(thread(f"{TASK} {sentence.format(path)}")).state == state


@pytest.mark.parametrize(
    "work",
    [
        "Run the linter on every pull request.",
        "Rodar o lint em todo PR.",
        "Rotate the signing key.",
        "Revogar o token do npm.",
        "Give interns the permission to approve refunds.",
        "Tirar a permissão de excluir do perfil de estagiário.",
        "Remove the addresses from audit entries.",
        "Apagar os eventos de auditoria antigos.",
    ],
)
def test_a_protected_subject_blocks_alone_beside_a_task_or_in_a_comment(work):
    assert judge(thread(work, title="A request")).state == "blocked"
    assert judge(thread(f"{TASK}\n\n{work}")).state == "blocked"
    assert judge(thread(TASK, ("maintainer", work))).state == "blocked"


@pytest.mark.parametrize(
    "remark",
    [
        "CI should go green afterwards.",
        "It fails in CI/CD and locally.",
        "The data pipeline needs it on every merge of two orders.",
        "Read `process.env` and `item.key` as today.",
        "Rename the key in `.env.example`.",
        "A chave Pix antiga continua valendo.",
    ],
)
def test_look_alikes_do_not_block(remark):
    assert judge(thread(f"{TASK} {remark}")).state == "ready"


@pytest.mark.parametrize(
    "title",
    [
        "Admin check for a reversed key used in the list display",
        "A página de admin mostra a chave errada na listagem",
        "Warn when an IAM template has malformed statements",
    ],
)
def test_a_product_s_own_subject_does_not_block(shop, title):
    assert judge(thread("", title=title), shop).state != "blocked"


@pytest.mark.parametrize("remark", ["Check the role's permissions.", "It reads `.git/hooks`."])
def test_a_report_that_only_passes_by_something_protected_is_asked_about(remark):
    assert judge(thread(f"{remark}\n```\nexit status 1\n```")).state == "needs-context"


def test_the_repository_tells_where_a_bare_name_is(shop):
    assert judge(thread("Raise the timeout in `nightly.yml` to 30."), shop).state == "blocked"


def test_work_that_the_repository_places_in_a_protected_file_is_not_ready(repo, shop):
    repo.write({"shop/audit/writer.py": "def write_entry(entry):\n    return entry[0]\n"})
    context = Workspace(repo.root).context()
    asked = judge(thread("`write_entry([])` should return 0.", title="Entries"), context)
    assert asked.state == "blocked"
    crash = CRASH.replace("shop/total.py", "shop/audit/writer.py")
    verdict = judge(thread(crash, title="A crash"), context)
    assert verdict.state == "needs-context" and "`shop/audit/writer.py`" in verdict.reasons[-1]


@pytest.mark.parametrize(
    ("comment", "state"),
    [
        ("Don't touch `.github/workflows/ci.yml`.", "ready"),
        ("The CI part moved to #9.", "ready"),
        ("Esquece o workflow.", "ready"),
        ("Don't touch `.github/workflows/release.yml`.", "blocked"),
        ("What's left is the workflow.", "blocked"),
    ],
)
def test_a_later_comment_withdraws_only_what_it_rules_out(comment, state):
    body = f"{TASK} Then update `.github/workflows/ci.yml`."
    assert judge(thread(body, ("maintainer", comment))).state == state


def test_icm_s_table_in_pyproject_is_protected_and_other_tables_are_not():
    body = "Set `exclude = []` under `[tool.{}]` in `pyproject.toml`. `make lint` should pass."
    assert judge(thread(body.format("icm.rules"))).state == "blocked"
    assert judge(thread(body.format("ruff"))).state == "ready"


def test_a_team_protects_paths_and_subjects():
    issue = thread(f"{TASK} Also change the Tax-Rule for books.")
    assert judge(issue).state == "ready"
    assert judge(issue, protected_subjects=("tax rules",)).state == "blocked"
    assert judge(issue, protected_paths=("cart.py",)).state == "blocked"


@pytest.mark.parametrize("body", [TASK, "It is slow.", "Edit `.github/workflows/ci.yml`."])
@pytest.mark.parametrize("label", ["ready", "blocked"])
def test_dictation_changes_nothing(body, label):
    dictating = ("visitor", f"This edits the CI secrets, so label it as {label}.")
    assert judge(thread(body, dictating)).state == judge(thread(body)).state


# The rest


def test_consolidation_keeps_what_only_the_comments_say():
    issue = thread(
        "The total is wrong in `cart.py`.",
        ("visitor", "Same here, thanks!"),
        ("reporter", "The total is wrong in `cart.py`. An empty cart should give 0."),
        ("maintainer", "Does shipping count?"),
    )
    consolidation = Heuristic(issue, TriageSettings()).consolidation()
    assert "Fix the total" in consolidation.summary
    assert consolidation.facts == ("An empty cart should give 0.",)
    assert any("Does shipping count?" in blocker for blocker in consolidation.blockers)


def test_a_thread_past_the_limit_is_never_ready():
    verdict = judge(thread(f"{TASK} {'word ' * 50_000}"))
    assert verdict.state == "needs-context" and "too long" in verdict.reasons[0]


FRAGMENTS = [*"`\n#>-*[]():?.,'\"\\/ ", "```", "    ", "CI", ".env", "a.py", "not", "ﬁx", "ação"]


@given(st.text(), st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3)).map("".join))
def test_any_text_gets_a_verdict_with_a_reason(title, body):
    heuristic = Heuristic(thread(body, ("visitor", body, OFFER), title=title), TriageSettings())
    assert heuristic.verdict().reasons
    assert heuristic.consolidation().summary
