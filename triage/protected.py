"""The files that an agent may not change. The classifiers and the patch guard share this list."""

import posixpath
import tomllib
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import cache

from bracex import expand
from pathspec import PathSpec
from pathspec.pattern import Pattern

from icm.errors import IcmError
from icm.repository import paths
from icm.repository.snapshot import Snapshot
from icm.text.secret_files import is_among_secrets
from icm.trackers.human import one_line
from triage.local_actions import local_actions


class ProtectedArea(StrEnum):
    """Why something is protected. The value reads as a reason."""

    PIPELINES = "CI and deployment pipelines"
    SECRETS = "secrets and environment files"
    PERMISSIONS = "roles, permissions and code owners"
    AUDIT = "audit trails"
    AUTOMATION = "what makes an agent or a hook run commands"
    SETTINGS = "icm's settings"
    TEAM = "what the team has protected"


_ALWAYS_LISTED = (".github/workflows/", ".github/actions/", ".env", "CODEOWNERS", "icm.toml")
_MOST_LISTED = 200
_YAML = "{yml,yaml}"
_CONFIG = "{yml,yaml,json,jsonc,toml,ini,conf,cfg,xml,csv,properties,tf,hcl,sql}"
_SCRIPT = "{sh,bash,ps1,bat,cmd}"
_PROSE = "!*.{md,mdx,rst,adoc}"
_SCREENS = "!*.{tsx,jsx,vue,svelte,html,css,scss}"

# Lower-case gitignore patterns with braces. Each matches at any depth unless it starts with `/`,
# and covers a folder's contents; `!` lifts the earlier patterns of its own area. Secret files
# have their list in `icm.text.secret_files`.
DEFAULTS = {
    ProtectedArea.PIPELINES: f"""
        ci .ci cicd ci-cd ci_cd ci_scripts /deploy .deploy {_PROSE}
        {{.github,.gitea,.forgejo}}/{{workflows,actions,scripts,icm}} /action.{_YAML}
        .github/{{dependabot,release}}.{_YAML} {{,.}}renovate{{,rc}}.json{{,5}} .mergify.{_YAML}
        *.gitlab-ci.{_YAML} .gitlab-ci* .gitlab/{{ci,agents}} jenkinsfile* *.jenkinsfile .jenkins
        .circleci .buildkite buildkite.{_YAML} .travis.{_YAML} {{,.}}appveyor.{_YAML}
        azure-pipeline*.{_YAML} .azure-pipelines .azuredevops .pipelines .vsts-ci*.{_YAML}
        bitbucket-pipelines.{_YAML} .drone.* .woodpecker .woodpecker.{_YAML} .cirrus.* .semaphore
        .teamcity .tekton .harness .argo .argocd .zuul.{_YAML} {{,.}}zuul.d .prow .prow.{_YAML}
        .builds .build.{_YAML} bamboo-specs *.gocd.{_YAML} codefresh.{_YAML} .buddy buddy.{_YAML}
        bitrise.{_YAML} codemagic.{_YAML} fastfile screwdriver.{_YAML} .taskcluster.{_YAML}
        cloudbuild*.{{yml,yaml,json}} clouddeploy*.{_YAML} buildspec*.{_YAML} appspec.{_YAML}
        skaffold.{_YAML} amplify.{_YAML} .goreleaser.{_YAML} .releaserc* netlify.toml vercel.json
        fly.toml render.{_YAML} heroku.{_YAML} .kamal capfile config/deploy{{,.rb,.yml}}
        {{ci,deploy,release}}{{,[-_.]*}}.{_SCRIPT} *[-_]{{ci,deploy}}.{_SCRIPT}
    """,
    ProtectedArea.PERMISSIONS: f"""
        rbac authz iam acl acls {{,*[-_.]}}rbac{{.*,[-_]*}} *.{{rego,cedar}} app/policies ability.rb
        {{,*[-_.]}}{{permissions,permissoes,roles,papeis,iam,acl,acls}}.{_CONFIG}
        iam[-_]*.{_CONFIG} {{,cluster,cluster-}}role{{,binding,-binding}}{{,s}}.{_YAML}
        {{permissions,permissoes}}.{{py,rb,go,php}} {{firestore,storage}}.rules {_PROSE}
        codeowners /owners owners_aliases sudoers sudoers.d authorized_keys
        .github/{{settings.{_YAML},rulesets}}
    """,
    ProtectedArea.AUDIT: f"""
        audit auditing auditoria* {{,*[-_.]}}audit{{,-,_}}{{log,trail,policy,event}}*
        audit{{,-,_,.}}{{service,filter,listener,writer,middleware,interceptor,record,entry}}*
        {{log,logs,trilha}}{{,_,-,_de_,-de-}}auditoria* audit.rules auditd.conf
        {_PROSE} {_SCREENS} !*{{page,view,table,screen,tela,tabela}}.{{spec,test}}.*
    """,
    ProtectedArea.AUTOMATION: f"""
        .claude/{{settings*.json,hooks,commands,agents,skills}} .claude.json .claude-plugin
        .gemini/{{settings.json,commands,extensions,hooks,policies}} gemini-extension.json
        .codex/{{config.toml,hooks.json,hooks,rules}} .cursor/{{hooks,environment.json,cli.json}}
        {{.cursor,.windsurf}}/hooks.json .clinerules/hooks .kiro/{{hooks,settings,agents}}
        .github/{{hooks,agents,copilot}} .junie/mcp .amazonq/cli-agents .continue/mcpservers
        opencode.json{{,c}} .opencode .aider.conf.{_YAML} .openhands/*.sh
        {{,.}}mcp.json {{,*[-_]}}mcp[-_]{{config,settings}}.json
        .vscode/{{tasks,settings}}.json .zed/{{tasks,settings}}.json .devcontainer
        .devcontainer.json .gitpod.{_YAML} .pre-commit-{{config,hooks}}.{_YAML} prek.toml
        .husky .huskyrc* .githooks .lefthook {{,.}}lefthook*.{{yml,yaml,toml,json}} .overcommit.yml
        .lintstagedrc* lint-staged.config.* .simple-git-hooks.* .git .gitmodules .gitconfig
    """,
    ProtectedArea.SETTINGS: "icm.toml",
}


class Protection:
    """The default protected paths, a team's gitignore patterns, and a snapshot's local actions."""

    def __init__(self, team_paths: Iterable[str] = (), snapshot: Snapshot | None = None) -> None:
        self.team_paths = tuple(team_paths)
        self._snapshot = snapshot
        self._actions = set(map(normalise, local_actions(snapshot) if snapshot else ()))
        try:
            self._team = PathSpec.from_lines("gitignore", map(_team_pattern, self.team_paths))
        except ValueError as error:
            raise IcmError(f"triage.protected-paths: {error}", "use gitignore patterns") from None

    def area(self, path: str) -> ProtectedArea | None:
        path = normalise(path)
        if is_among_secrets(path):
            return ProtectedArea.SECRETS
        default = next((area for area, spec in _defaults().items() if spec.match_file(path)), None)
        # A file or link in place of such a folder would replace what is protected inside it.
        default = default or _holding_folders().get(posixpath.basename(path))
        if default is None and not self._actions.isdisjoint(paths.ancestors(path)):
            return ProtectedArea.PIPELINES
        if default is None and any(map(self._team.match_file, (path, f"{path}/"))):
            return ProtectedArea.TEAM
        return default

    def reason(self, path: str) -> str | None:
        """Why `path`, relative to the repository's root, may not change; None if it may."""
        if normalise(path).partition("/")[0] == "..":
            return "outside the repository"
        area = self.area(path)
        return area.value if area else None

    def notice(self) -> str:
        """What a model or an agent is told: the kinds of file, and this repository's own."""
        areas = "; ".join(area for area in ProtectedArea if area is not ProtectedArea.TEAM)
        files = self._snapshot.files if self._snapshot else ()
        existing = sorted({self._outermost(path) for path in files if self.area(path)})
        listed = dict.fromkeys([*_ALWAYS_LISTED, *existing[:_MOST_LISTED]])
        text = (
            f"Protected are {areas}. That covers these paths, and any other file of such a kind, "
            f"new or old: {', '.join(map(one_line, listed))}."
        )
        if self.team_paths:
            text += f" So are these gitignore patterns: {', '.join(self.team_paths)}."
        return text

    def _outermost(self, path: str) -> str:
        """The highest folder above a protected file that is protected whole, or else the file."""
        folders = [folder for folder in paths.ancestors(paths.parent(path)) if folder]
        return next((f"{each}/" for each in reversed(folders) if self.area(f"{each}/_")), path)


def normalise(path: str) -> str:
    """One spelling for all the names that some file system takes for the same file."""
    parts = (
        part if part in (".", "..") else part.partition(":")[0].rstrip(". ")
        for part in _plain(path).replace("\\", "/").split("/")
    )
    return posixpath.normpath("/".join(parts).lstrip("/"))


def changes_icm_settings(before: bytes | None, after: bytes | None) -> bool:
    """Whether two versions of a pyproject.toml differ in the value of `[tool.icm]`."""
    if before == after:
        return False
    try:
        return _icm_table(before) != _icm_table(after)
    except (ValueError, RecursionError):
        return True  # What cannot be read cannot be shown to be the same.


def _icm_table(pyproject: bytes | None) -> object:
    tools = tomllib.loads((pyproject or b"").decode("utf-8-sig")).get("tool")
    return tools.get("icm") if isinstance(tools, dict) else None


def _plain(text: str) -> str:
    """A text in lower case, without accents, control or invisible characters."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cc", "Cf"))


def _team_pattern(pattern: str) -> str:
    pattern = _plain(pattern).strip().replace("\\", "/")
    return pattern[1:] if pattern.startswith("./") else pattern


def _at_any_depth(pattern: str) -> str:
    return pattern if pattern.startswith(("/", "!")) else f"**/{pattern}"


@cache
def _patterns(area: ProtectedArea) -> list[str]:
    return [pattern for braces in DEFAULTS[area].split() for pattern in expand(braces)]


@cache
def _defaults() -> dict[ProtectedArea, PathSpec[Pattern]]:
    return {
        area: PathSpec.from_lines("gitignore", map(_at_any_depth, _patterns(area)))
        for area in DEFAULTS
    }


@cache
def _holding_folders() -> dict[str, ProtectedArea]:
    """The dot-folders, such as `.github`, that hold something protected."""
    return {
        pattern.partition("/")[0]: area
        for area in reversed(DEFAULTS)
        for pattern in _patterns(area)
        if pattern.startswith(".") and "/" in pattern
    }
