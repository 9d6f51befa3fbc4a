// Rules, by their status in the audit

const STATUSES = {
  broken: ["error", "a commit broke it after it was written"],
  noisy: ["warning", "it stops a quarter of the commits that touch it"],
  expired: ["warning", "its last day is over"],
  idle: ["hint", "nothing that it governs has changed"],
  kept: ["hint", "no commit has broken it since it was written"],
  "hook-only": ["hint", "history cannot show it"],
  prose: ["hint", "it has no directive"],
};

function ruleRow(rule) {
  return element(
    "div.finding",
    null,
    element("p", null, ...withCode(rule.text)),
    element("p.quiet", null, code(rule.place), " · ", rule.evidence),
  );
}

function drawRules() {
  const groups = groupBy(rules, (rule) => rule.status).map(([status, own]) => {
    const [severity, meaning] = STATUSES[status];
    const summary = [
      element("strong", null, counted(own.length, "rule")),
      element(`span.badge.${severity}`, null, status),
      element("span.quiet", null, meaning),
    ];
    return folded("details.card", summary, () => own.map(ruleRow), severity !== "hint");
  });
  const nothing = element("p.card.quiet", null, "There are no rules.");
  byId("statuses").replaceChildren(...(groups.length ? groups : [nothing]));
}
