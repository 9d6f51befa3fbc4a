// What applies in a folder

function loadBar(place, scale) {
  const load = place.loads[state.agent];
  const percent = (tokens) => `${(100 * tokens) / scale}%`;
  const segments = load.files.map((path) => {
    const { folder, tokens } = files.get(path);
    const style = { width: percent(tokens) };
    return element(folder === place.path ? "i" : "i.inherited", { style, title: path });
  });
  const style = { left: percent(place.chain_budget) };
  const limit = scale > place.chain_budget && element("b", { style, title: "Budget" });
  return element(`span.bar.${tone(load.tokens, place.chain_budget)}`, null, ...segments, limit);
}

function drawPlaces() {
  const tokensAt = (place) => place.loads[state.agent].tokens;
  const scale = Math.max(map.chain_budget, ...map.places.map(tokensAt));
  const above = [];
  const rows = map.places.map((place) => {
    while (above.length && !isWithin(place.path, above.at(-1))) above.pop();
    const name = above.at(-1) ? place.path.slice(above.at(-1).length + 1) : place.path;
    const style = { "--depth": above.length };
    above.push(place.path);
    return option(
      "place",
      "place",
      place,
      drawChain,
      { style, title: place.path },
      element("span.path", null, placeName(name)),
      loadBar(place, scale),
      element("span", null, number(tokensAt(place))),
    );
  });
  byId("places").replaceChildren(...rows);
  drawChain();
}

function entry(path) {
  const file = files.get(path);
  const isOver = tone(file.tokens, file.budget) === "over";
  const note = [
    file.globs.join(", "),
    file.rules && `${file.cited} of ${counted(file.rules, "rule")} cited`,
    isOver && `over its budget of ${number(file.budget)}`,
  ];
  return element(
    "div.entry",
    null,
    element("div", null, fileLink(path), quiet(note.filter(Boolean).join(" · "))),
    element(isOver ? "span.toned.over" : "span", null, number(file.tokens)),
  );
}

function drawChain() {
  const { place } = state;
  const load = place.loads[state.agent];
  const part = (title, rows) => (rows.length ? [element("h4", null, title), ...rows] : []);
  const coupled = map.coupled.filter((set) => set.paths.some((path) => isWithin(path, place.path)));
  const chains = map.chains.filter(({ when }) => when.some((path) => isWithin(path, place.path)));
  byId("chain").replaceChildren(
    element("h3", null, placeName(place.path)),
    quiet(
      `${load.agent} loads ${counted(load.files.length, "file")}: ` +
        `${counted(load.tokens, "token")} of a budget of ${number(place.chain_budget)}`,
    ),
    loadBar(place, Math.max(load.tokens, place.chain_budget)),
    ...load.files.map(entry),
    ...part("Only for some tasks here", load.conditional.map(entry)),
    ...coupled.flatMap((set) =>
      part(
        `Change together (${set.file}:${set.line})`,
        set.paths.map((path) => element("p", null, code(path))),
      ),
    ),
    ...chains.flatMap(({ when, also, in_turn: inTurn, added, file, line }) =>
      part(`${added ? "A new file in" : "A change to"} ${when.join(", ")} needs (${file}:${line})`, [
        ...also.map((path) => element("p", null, code(path))),
        ...inTurn.map((path) => element("p", null, "in turn: ", code(path))),
      ]),
    ),
  );
}

function showSelectedPlace() {
  const row = byId("places").querySelector('[aria-pressed="true"]');
  byId("places").scrollTop = row.offsetTop - byId("places").clientHeight / 2;
}

/** A path leads to the deepest folder above it; other text to the first folder that holds it. */
function goToTypedPath() {
  const typed = byId("path")
    .value.trim()
    .replaceAll("\\", "/")
    .replace(/^\.?\//, "");
  const place =
    map.places.findLast(({ path }) => path && isWithin(typed, path)) ??
    map.places.find(({ path }) => path.toLowerCase().includes(typed.toLowerCase()));
  choose("place", place ?? map.places[0], drawChain);
  showSelectedPlace();
}
