"""The `[bundle]` table."""

from typing import Annotated

from msgspec import Meta

from icm.settings.section import Section


class BundleSettings(Section, frozen=True):
    """The `[bundle]` table."""

    resolve_budget: Annotated[int, Meta(gt=0)] = 16_000
    triage_budget: Annotated[int, Meta(gt=0)] = 12_000
