// Start on the heaviest folder, since that is where there is most to gain.

({ place: state.place, agent: state.agent } = heaviest());
byId("focus").textContent = map.path ? `/ ${map.path}` : "";
byId("agents").append(
  ...state.place.loads.map((load, index) =>
    option("agent", "agent", index, drawPlaces, null, load.agent),
  ),
);
byId("severities").append(
  ...[null, ...SEVERITIES].map((severity) => {
    const label = severity ? counted(withSeverity(severity).length, severity) : "All";
    return option("severity", "severity", severity, drawFindings, null, label);
  }),
);
byId("path").addEventListener("input", goToTypedPath);
addEventListener("resize", drawTreemap);
drawFigures();
drawPlaces();
showSelectedPlace();
drawRules();
drawFindings();
drawTreemap();
