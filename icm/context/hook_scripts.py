"""The scripts that an agent's hook settings run, as the references of a document."""

import re

from icm.agents.json_settings import STRING, without_comments
from icm.context.document import Block, Claim, Document, Reference
from icm.context.parsing.shell import shell_references

_COMMAND = re.compile(rf'"command"\s*:\s*({STRING})')
_PROJECT_ROOT = re.compile(
    r'(?:\$\{?[A-Z]+_PROJECT_DIR(?::-[^}]{0,40})?\}?|\$\(git rev-parse --show-toplevel\))(?:\\")?/'
)


def hook_scripts(text: str) -> Document:
    lines = without_comments(text).split("\n")
    references: list[Reference] = []
    for number, line in enumerate(lines, 1):
        for found in _COMMAND.finditer(line):
            # Blanks take the place of JSON's quoting and of the root, so that columns stay true.
            command = _PROJECT_ROOT.sub(lambda root: " " * len(root[0]), found[1][1:-1])
            for reference in shell_references([command.replace('\\"', "  ")], number, 0):
                if reference.claim == Claim.PLAIN:
                    reference.column += found.start(1) + 1
                    references.append(reference)
    return Document(text, blocks=[Block("code", 1, len(lines), 1, "")], references=references)
