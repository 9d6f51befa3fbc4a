// The figures at the top

function heaviest() {
  const loads = map.places.flatMap((place) =>
    place.loads.map((load, agent) => ({ place, agent, load })),
  );
  return loads.reduce((most, next) => (next.load.tokens > most.load.tokens ? next : most));
}

function drawFigures() {
  const total = (field) => map.files.reduce((sum, file) => sum + file[field], 0);
  const over = map.files.filter((file) => tone(file.tokens, file.budget) === "over").length;
  const [errors, warnings, hints] = SEVERITIES.map((s) => withSeverity(s).length);
  const { place, load } = heaviest();
  const figure = (title, value, note, color = "plain") =>
    element(
      `div.card.${color}`,
      null,
      element("dt", null, title),
      element("dd.value", null, value),
      element("dd.quiet", null, note),
    );
  byId("figures").append(
    figure(
      "Tokens of context",
      number(total("tokens")),
      `${counted(map.files.length, "file")}, ${over || "none"} over budget`,
    ),
    figure(
      "Most loaded at once",
      number(load.tokens),
      `${load.agent} in ${place.path || "the root"}`,
      tone(load.tokens, place.chain_budget),
    ),
    figure(
      "Rules that cite an incident",
      total("rules") ? `${Math.round((100 * total("cited")) / total("rules"))}%` : "–",
      `${number(total("cited"))} of ${counted(total("rules"), "rule")}`,
    ),
    figure(
      "Errors",
      number(errors),
      `and ${counted(warnings, "warning")}, ${counted(hints, "hint")}`,
      errors ? "error" : "within",
    ),
  );
}
