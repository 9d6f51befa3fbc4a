"""What one run of the bot works with: the checkout, its settings and GitHub."""

import os
from functools import cache

from icm.bundle.build import build_bundle
from icm.bundle.model import Bundle, Step
from icm.context.compile import compile_context
from icm.context.model import Context
from icm.errors import IcmError
from icm.repository.open import work_tree
from icm.repository.snapshot import Snapshot
from icm.settings import load_settings
from icm.trackers.github.client import GitHub
from icm.trackers.thread import Thread
from triage.github.actions import workflow_variable
from triage.github.forge import DryForge, Forge
from triage.github.payload import Payload


class Bot:
    """The default branch's checkout, its settings, and the repository on GitHub."""

    def __init__(self, payload: Payload, *, dry_run: bool = False) -> None:
        self.dry_run = dry_run
        self.checkout = work_tree()
        self.settings = load_settings(self.checkout.read).triage
        repository = payload.repository.full_name or workflow_variable("GITHUB_REPOSITORY")
        self.forge = (DryForge if dry_run else Forge)(GitHub(), repository, self.settings)
        self._compile = cache(compile_context)

    @property
    def commit(self) -> str:
        if commit := self.checkout.head or os.environ.get("GITHUB_SHA"):
            return commit
        raise IcmError("there is no commit for the agent to start from", "check out the repository")

    @property
    def context(self) -> Context:
        return self._compile(self.checkout)

    def bundle(self, thread: Thread, step: Step, snapshot: Snapshot | None = None) -> Bundle:
        context = self._compile(snapshot or self.checkout)
        return build_bundle(context, thread, step=step, paths=thread.paths)
