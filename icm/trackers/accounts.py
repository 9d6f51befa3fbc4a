"""Tells automation from people, and a project's own people from passers-by."""

import re

# `gh` prints an app's login without its type or its `[bot]` suffix.
_APPS = (
    "github-actions dependabot renovate codecov stale mergify netlify vercel sonarcloud "
    "sonarqubecloud coderabbitai copilot copilot-swe-agent gemini-code-assist "
    "copilot-pull-request-reviewer chatgpt-codex-connector devin-ai-integration claude cursor "
    "pre-commit-ci linear sentry sentry-io dosubot allcontributors"
)
_SERVICES_WITH_PLAIN_ACCOUNTS = ("codecov-commenter", "coveralls", "claassistant", "jenkins")
# An ending alone proves nothing: `deploy-bot` is named for its job, and `ana-bot` is a person.
_NAMED_FOR_A_JOB = (
    r"(?:^|-)(?:ci|cla|build|deploy|release|merge|review|test|triage|stale|renovate|github)"
    r"-?(?:ro)?bot$"
)
_AUTOMATED_ON_JIRA = (
    r"(?i)\[bot\]$|(?:^|[-_. ])(?:ro)?bot$|^jenkins$"
    r"|^(?:jira.)?automa(?:tion|ção)(?:$| (?:for|para o) jira$)"
)
_NO_ROLE = ("NONE", "CONTRIBUTOR", "FIRST_TIME_CONTRIBUTOR", "FIRST_TIMER", "MANNEQUIN")


def is_github_automation(login: str, account_type: str = "") -> bool:
    """`account_type` is GitHub's `User` or `Bot`, or empty where the source does not say."""
    login = login.lower()
    if account_type == "Bot" or login.endswith("[bot]") or login.startswith("app/"):
        return True
    if not account_type and login in _APPS.split():
        return True
    return login in _SERVICES_WITH_PLAIN_ACCOUNTS or bool(re.search(_NAMED_FOR_A_JOB, login))


def is_jira_automation(name: str) -> bool:
    return bool(re.search(_AUTOMATED_ON_JIRA, name))


def is_maintainer(association: str | None) -> bool:
    """Whether GitHub's author association shows a role. It does not prove a permission."""
    return association in ("OWNER", "MEMBER", "COLLABORATOR")


def is_outsider(association: str | None) -> bool:
    """Whether GitHub's author association shows no role in the repository."""
    return association in _NO_ROLE
