"""ICM stage contracts."""

from collections.abc import Iterator

from icm.context.model import Context, Stage, StageInput
from icm.context.stages import section_lines, stage_number
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.repository import paths


@check("stage-contract", "warning")
def stage_contract(context: Context) -> Iterator[Finding]:
    """A stage's CONTEXT.md lacks a part, names a missing section, or reads from a later stage.

    A contract has Inputs, Process and Outputs. Work flows one way, so that each stage can be run
    and reviewed before the next. A missing part may go by another title, so it is a hint.
    """
    for stage in context.stages:
        for part in ("inputs", "process", "outputs"):
            if part not in stage.parts and not context.files[stage.path].document.problem:
                yield Finding(
                    path=stage.path,
                    message=f"this stage contract has no {part.title()} section",
                    help=f"add `## {part.title()}`",
                    is_proved=False,
                )
        for given in stage.inputs:
            for message, advice in _input_faults(context, stage, given):
                yield Finding(
                    path=stage.path,
                    line=given.line,
                    column=given.column,
                    reference=given.written,
                    message=message,
                    help=advice,
                )


def _input_faults(context: Context, stage: Stage, given: StageInput) -> Iterator[tuple[str, str]]:
    if not given.path:
        return
    for folder in paths.ancestors(given.path):
        is_sibling = paths.parent(folder) == paths.parent(stage.folder)
        if (
            is_sibling
            and folder not in context.snapshot.files
            and (stage_number(folder) or 0) > stage.number
        ):
            yield (
                f"this input comes from a later stage, `{paths.name(folder)}`",
                "move it to a shared folder",
            )
    if file := context.files.get(given.path):
        for first, last in given.sections:
            if section_lines(file.document, first, last) is None:
                absent = first if section_lines(file.document, first, first) is None else last
                yield (
                    f'`{given.path}` has no section "{absent}" there',
                    "name a heading of that file",
                )
