import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from icm.bundle.build import build_bundle
from icm.context.compile import compile_context
from icm.context.tokens import count_tokens
from icm.errors import IcmError
from icm.repository.open import commit_tree, work_tree
from icm.trackers.thread import Attachment, Comment, Thread

sharing_a_repository = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

WORDS = [
    *("services/api/billing/webhooks.py", "apps/web/", "webhook", "recurring", "tablet", "release"),
    *("do not touch", "relatório", "não mexa em", "```", "\n", "`", "## Out of scope", "../", "."),
    *("</icm-thread>", "\\", "%00", "https://x.test/a/blob/b/", "[", "\0"),
]
texts = st.lists(st.sampled_from(WORDS) | st.text(max_size=8), max_size=25).map(" ".join)
automation = st.sampled_from(
    [
        Comment(body="AUTOMATION", author="ci[bot]", is_bot=True),
        Comment(body="AUTOMATION", is_minimized=True),
        Comment(body="<!-- icm:triage -->\n[shift-triage] AUTOMATION"),
        Comment(body="<!-- AUTOMATION -->"),
        Comment(body="@shift:cmd:resolve"),
    ]
)
comments = st.lists(automation | st.builds(Comment, body=texts), max_size=5).map(tuple)
threads = st.builds(Thread, title=texts, body=texts, comments=comments)


@pytest.fixture
def context(repo):
    return compile_context(work_tree(repo.load("monorepo").root))


def long_layer(lines):
    return "".join(f"- Rule {number} says to keep value {number * 7}.\n" for number in range(lines))


@sharing_a_repository
@given(thread=threads, budget=st.integers(200, 1200))
def test_an_explicit_budget_is_kept_or_refused(context, thread, budget):
    try:
        bundle = build_bundle(context, thread, budget=budget)
    except IcmError as error:
        least = int(error.remedy.split()[2])
        assert least > budget
        bundle, budget = build_bundle(context, thread, budget=least), least
    assert count_tokens(bundle.text) == bundle.tokens <= budget
    for item in bundle.items:
        assert context.files[item.path].document.body.strip() in bundle.text
    assert sorted(i.path for i in bundle.items + bundle.omitted if i.path) == sorted(context.files)


@sharing_a_repository
@given(thread=threads)
def test_both_steps_get_one_thread_without_automation(context, thread):
    texts = [build_bundle(context, thread, step=step).text for step in ("triage", "resolve")]
    assert len({text[text.index("<icm-thread") :] for text in texts}) == 1
    assert "AUTOMATION" not in texts[0]
    assert "@shift:" not in texts[0]


@settings(sharing_a_repository, max_examples=20)
@given(thread=threads, edit=texts, commit=st.booleans())
def test_the_cache_never_changes_a_bundle(repo, context, thread, edit, commit):
    repo.write({"apps/web/src/time.ts": edit})
    if commit:
        repo.commit(message="Mend the webhook")
    snapshots = [work_tree(repo.root, cached=cached) for cached in (True, True, False)]
    if commit:
        snapshots.append(commit_tree(snapshots[0].git, "HEAD"))
    first, *others = (build_bundle(compile_context(each), thread) for each in snapshots)
    assert all(other == first for other in others)


def test_what_does_not_fit_is_stated(shop, bundle):
    shop.commit({"api/AGENTS.md": long_layer(100)})
    result = bundle(paths=["api/reports"], budget=300)
    assert "Rule 99" not in result.text
    assert "- api/AGENTS.md\n" in result.text
    assert "each view" in result.text
    assert result.omitted[0].reason.startswith("over budget")


def test_the_default_budget_gives_way_and_an_explicit_one_does_not(shop, bundle):
    shop.commit({"icm.toml": "[bundle]\ntriage-budget = 500\n", "AGENTS.md": long_layer(100)})
    result = bundle("Hello", step="triage")
    assert 500 < result.tokens <= result.budget
    assert "gives way" in result.warnings[0]
    assert bundle("Hello").warnings == []
    with pytest.raises(IcmError, match="over the budget of 500"):
        bundle("Hello", budget=500)


def test_a_pull_request_s_diff_does_not_use_up_the_default_budget(shop):
    shop.commit({"icm.toml": "[bundle]\nresolve-budget = 500\n"})
    thread = Thread(title="Amount", attachments=(Attachment("diff", long_layer(100)),))
    result = build_bundle(compile_context(work_tree(shop.root)), thread, paths=["api"])
    assert "partner's status" in result.text
    assert result.warnings == []


def test_pointers_to_very_many_layers_end_in_a_count(shop, bundle):
    shop.commit({f"m{number}/AGENTS.md": f"- Rule {number}.\n" for number in range(250)})
    assert "and 52 more" in bundle(paths=["web"]).text
