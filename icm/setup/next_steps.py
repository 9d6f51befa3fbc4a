"""How `icm init` ends: what the context is like, and the three commands that help it most."""

from icm.context.loading import loads
from icm.lint.render.summary import counted
from icm.lint.report import Report
from icm.setup.agent_hooks import agents_with_hook


def state_of(report: Report) -> str:
    layers = report.context.of_kind("layer")
    rules = [rule for file in layers for rule in file.rules]
    tokens = max((each.tokens for each in loads(report.context) if not each.path), default=0)
    errors = sum(finding.severity == "error" for finding in report.findings)
    cited = sum(rule.cited for rule in rules)
    return (
        f"Found {counted(len(layers), 'layer')} ({tokens:,} tokens on every task), "
        f"{counted(len(rules), 'rule')} ({cited:,} with an incident) "
        f"and {counted(errors, 'error')}."
    )


def next_steps(report: Report) -> list[tuple[str, str]]:
    steps = []
    fixable = sum(finding.fix is not None for finding in report.findings)
    if fixable:
        steps.append(("icm lint --fix", f"mend {counted(fixable, 'finding')}, and show the rest"))
    elif any(finding.severity == "error" for finding in report.findings):
        steps.append(("icm lint", "show what is wrong; old findings never stop a commit"))
    if report.context.snapshot.head:
        steps.append(("icm suggest", "find files that change together"))
    steps.append(('icm rule add "TEXT" --incident REF', "turn your latest incident into a rule"))
    if not agents_with_hook(report.context):
        steps.append(("icm init --agent-hooks", "have agents told of each rule as they work"))
    steps += [
        ("icm map", "see where the tokens go"),
        ('icm memory add "TITLE" --hook "TEXT"', "record what an investigation found"),
    ]
    return steps[:3]
