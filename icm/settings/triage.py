"""The `[triage]` table."""

from typing import Annotated, Literal

from msgspec import Meta

from icm.settings.section import Section

Seconds = Annotated[float, Meta(gt=0)]
Coder = Literal["gemini", "claude", "codex"]

CODER_SECRETS: dict[Coder, str] = {
    "gemini": "GEMINI_API_KEY",
    "claude": "ANTHROPIC_API_KEY",
    "codex": "CODEX_API_KEY",
}


class TriageSettings(Section, frozen=True):
    """How issues are judged, and which agent works on them."""

    # Classification.
    model: str = "gemini-3.8-flash"
    model_timeout: Seconds = 60
    protected_paths: tuple[str, ...] = ()
    protected_subjects: tuple[str, ...] = ()

    # The account that posts icm's comments, when that is not the workflow's own token.
    bot_login: str = "github-actions[bot]"

    # Which issues are triaged, and when the bot says so.
    comments: Literal["every-round", "on-change"] = "every-round"
    only_label: str = ""
    skip_label: str = ""

    # Accounts without write permission whose feedback on a pull request reaches the agent.
    reviewers: tuple[str, ...] = ()

    # The agent that `resolve` starts.
    agent: Literal["actions", "http"] = "actions"
    agent_url: str = ""
    coder: Coder = "gemini"
    coder_model: str = ""
    coder_command: tuple[str, ...] = ()
    fix_command: tuple[str, ...] = ()
    check_command: tuple[str, ...] = ()

    @property
    def has_check_job(self) -> bool:
        """Whether a command of the team's runs on each patch."""
        return bool(self.fix_command or self.check_command)

    @property
    def preset(self) -> Coder | None:
        """The coding program that icm itself starts, if it starts one that it knows."""
        return self.coder if self.agent == "actions" and not self.coder_command else None
