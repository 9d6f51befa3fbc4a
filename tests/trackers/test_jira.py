from pathlib import Path

import pytest

from icm.errors import IcmError
from icm.settings import Settings
from icm.settings.jira import JiraSettings
from icm.trackers.human import human_thread
from icm.trackers.issues import Trackers
from tests.support.jira import CLOUD_ID, NOT_FOUND, JiraStandIn
from tests.support.stand_in import Reply


def card(reference="PROJ-42", **settings):
    return Trackers(Path(), Settings(jira=JiraSettings(**settings))).open(reference)


def test_reads_a_card_and_every_page_of_comments(jira):
    for number in range(120):
        jira.add_comment("PROJ-42", f"comment {number}")
    thread = card().thread()
    assert (thread.key, thread.title) == ("PROJ-42", "Totals are wrong")
    assert (thread.body, thread.author) == ("See api/totals.py.", "Reporter")
    assert [c.body for c in thread.comments] == [f"comment {n}" for n in range(120)]


@pytest.mark.parametrize(
    "page",
    [
        "/browse/PROJ-42?focusedCommentId=1",
        "/projects/PROJ/issues/PROJ-42",
        "/secure/RapidBoard.jspa?rapidView=1&selectedIssue=PROJ-42",
        "/jira/software/c/projects/PROJ/boards/1?selectedIssue=PROJ-42",
    ],
)
def test_a_card_by_its_address(jira, page):
    assert card(jira.url + page).thread().url == f"{jira.url}/browse/PROJ-42"


def test_automation_and_restricted_comments_are_left_out(jira, capsys):
    jira.add_comment("PROJ-42", "moved", author="Automation for Jira")
    jira.add_comment("PROJ-42", "deployed", author="Deployer")
    jira.add_comment("PROJ-42", "linked", author="addon_git", app=True)
    jira.add_comment("PROJ-42", "private", visibility={"type": "role", "value": "Administrators"})
    jira.add_comment("PROJ-42", "It is the view", author="Claude")
    thread = human_thread(card(automation=("deployer",)).thread())
    assert [comment.body for comment in thread.comments] == ["It is the view"]
    assert "restricted comments left out: 1" in capsys.readouterr().err
    assert "private" in human_thread(card(restricted_comments=True).thread()).text


def test_chosen_fields_join_the_description(jira):
    criteria = jira.rich_text("Totals match")
    jira.add_card("PROJ-1", "T", done_when=criteria, components=[{"name": "api"}, {"name": "web"}])
    body = card("proj-1", fields=("done_when", "components")).thread().body
    assert body == "## Done when\n\nTotals match\n\n## Components\n\napi, web"


def test_a_posted_comment_reads_back_as_foretold(jira):
    text = "[icm-plan]\n\n## Files\n\n- `api/__init__.py`: **why**"
    card().post_comment(text)
    assert card().thread().comments[0].body == card().as_stored(text) == text


def test_a_site_from_the_settings_or_a_link_never_gets_the_token(jira, monkeypatch):
    with JiraStandIn() as other:
        with pytest.raises(IcmError, match="no token was sent"):
            card(f"{other.url}/browse/PROJ-42").thread()
        assert card(url=other.url).thread().url.startswith(jira.url)
        monkeypatch.delenv("JIRA_URL")
        with pytest.raises(IcmError, match="no token was sent"):
            card(url=other.url).thread()
        assert other.requests
        assert not any("Authorization" in request.headers for request in other.requests)


def test_a_card_is_missing_only_if_its_project_can_be_seen(jira):
    assert card().exists()
    assert not card("PROJ-7").exists()
    with pytest.raises(IcmError):
        card("OTHER-7").exists()


def test_a_wrong_token_names_the_variable(jira, monkeypatch):
    monkeypatch.setenv("JIRA_API_TOKEN", "expired")
    with pytest.raises(IcmError, match="JIRA_API_TOKEN is valid"):
        card().thread()


def test_a_rate_limit_is_waited_out(jira):
    jira.fail(Reply(429, None, {"Retry-After": 0}))
    assert card().exists()


@pytest.mark.parametrize(
    "mark",
    [
        {"jsdPublic": False},
        {"properties": [{"key": "sd.public.comment", "value": {"internal": True}}]},
        {"properties": [{"key": "sd.public.comment", "value": {"internal": "true"}}]},
    ],
)
def test_an_internal_note_is_restricted(jira, mark):
    jira.add_comment("PROJ-42", "The customer is late to pay", **mark)
    public = [{"key": "sd.public.comment", "value": {"internal": False}}]
    jira.add_comment("PROJ-42", "We are on it", jsdPublic=True, properties=public)
    assert [c.body for c in human_thread(card().thread()).comments] == ["We are on it"]
    assert "late to pay" in human_thread(card(restricted_comments=True).thread()).text


def test_a_plan_is_kept_from_the_customer_and_still_reaches_the_agent(jira):
    card().post_comment("[icm-plan]\n\nChange the view.")
    [posted] = jira.comments["PROJ-42"]
    assert posted["properties"] == [{"key": "sd.public.comment", "value": {"internal": True}}]
    assert "Change the view." in human_thread(card().thread()).text


@pytest.fixture
def scoped(monkeypatch):
    """A site that takes the token for nobody's, and the gateway that knows it."""
    with JiraStandIn() as site, JiraStandIn() as gateway:
        monkeypatch.setattr("icm.trackers.jira.client._GATEWAY", gateway.url)
        gateway.prefix, gateway.base_url = f"/ex/jira/{CLOUD_ID}", site.url
        gateway.add_card("PROJ-42", "Totals are wrong")
        site.has_gateway = True
        site.refuse = lambda request: NOT_FOUND if "/issue/" in request.path else None
        for name, value in site.env().items():
            monkeypatch.setenv(name, value)
        yield site, gateway


@pytest.mark.parametrize("is_gateway_set", [False, True])
@pytest.mark.parametrize("by_address", [False, True])
def test_a_token_with_scopes(scoped, monkeypatch, is_gateway_set, by_address):
    site, gateway = scoped
    if is_gateway_set:
        monkeypatch.setenv("JIRA_URL", gateway.url)
    address = f"{site.url}/browse/PROJ-42"
    reference = address if by_address else "PROJ-42"

    card(reference).post_comment("Hello")
    thread = card(reference).thread()

    assert (thread.url, [comment.body for comment in thread.comments]) == (address, ["Hello"])
    assert not card("PROJ-7").exists()


def test_another_site_cannot_send_the_token_to_the_gateway(scoped, monkeypatch):
    site, gateway = scoped
    with JiraStandIn() as own:
        monkeypatch.setenv("JIRA_URL", own.url)
        with pytest.raises(IcmError, match="no token was sent"):
            card(f"{site.url}/browse/PROJ-42").thread()
    assert not gateway.requests
