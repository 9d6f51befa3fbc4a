"""Atlassian Document Format: the tree that holds Jira Cloud's rich text."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType, field


class JiraNode(Struct, omit_defaults=True):
    """A block, a piece of inline content or a mark."""

    type: str
    content: "list[JiraNode] | UnsetType" = UNSET
    text: str = ""
    attrs: dict[str, Any] = field(default_factory=dict)
    marks: "list[JiraNode]" = field(default_factory=list)
    version: int | UnsetType = UNSET

    @property
    def children(self) -> "list[JiraNode]":
        return self.content or []

    @property
    def plain_text(self) -> str:
        return self.text + "".join(child.plain_text for child in self.children)

    def attribute(self, *names: str) -> str:
        """The first of these attributes that has a value."""
        return next((str(self.attrs[name]) for name in names if self.attrs.get(name)), "")

    def mark(self, kind: str) -> "JiraNode | None":
        return next((mark for mark in self.marks if mark.type == kind), None)
