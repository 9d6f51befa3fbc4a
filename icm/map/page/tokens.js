// Where the tokens go

const KINDS = {
  index: "Memory",
  memory: "Memory",
  skill: "Skills",
  command: "Commands and subagents",
  subagent: "Commands and subagents",
  reference: "Stage inputs",
};
const OWN_GROUP_SHARE = 0.08;
const TITLE_HEIGHT = 26;

function boxStyle({ x, y, width, height }) {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

/** By kind, but a top folder with a fair share of the tokens gets a group of its own. */
function tileGroups() {
  const grouped = (title) =>
    groupBy(map.files, title).map(([title, members]) => ({
      title,
      members,
      tokens: sumTokens(members),
    }));
  const topFolder = (file) =>
    file.kind === "layer" && file.folder && `${file.folder.split("/")[0]}/`;
  const least = OWN_GROUP_SHARE * sumTokens(map.files);
  const large = grouped(topFolder).filter(
    (g) => g.title && g.members.length > 1 && g.tokens > least,
  );
  const titles = new Set(large.map((group) => group.title));
  const kinds = { ...KINDS, layer: titles.size ? "Root and other layers" : "Layers" };
  return grouped((file) => (titles.has(topFolder(file)) ? topFolder(file) : kinds[file.kind]));
}

function drawTreemap() {
  const area = byId("treemap");
  const groups = tileGroups();
  area.hidden = !sumTokens(groups);
  area.replaceChildren();
  const whole = { x: 0, y: 0, width: area.clientWidth, height: area.clientHeight };
  for (const [group, box] of squarify(groups, whole)) {
    const top = Math.min(TITLE_HEIGHT, box.height / 2);
    const gap = Math.min(box.x && 8, box.width / 2);
    const inner = {
      x: box.x + gap,
      y: box.y + top,
      width: box.width - gap,
      height: box.height - top,
    };
    const style = boxStyle({ ...inner, y: box.y, height: top });
    area.append(
      element("div.group", { style }, `${group.title} · ${number(group.tokens)}`),
      ...squarify(group.members, inner).map(([file, tileBox]) => tile(file, tileBox)),
    );
  }
}

/** Most files are called AGENTS.md or SKILL.md, so the folder is what tells them apart. */
function tileLabels(file, box) {
  const [name, folder] = file.path.split("/").reverse();
  const isStockName = folder && /^[A-Z]+\./.test(name) && !folder.startsWith(".");
  const breakable = file.path.split(/(?<=\/)/).flatMap((part) => [part, element("wbr")]);
  const labels = [
    box.height > 22 && element("strong", null, isStockName ? folder : name),
    box.height > 40 && element("span", null, number(file.tokens)),
    box.height > 90 && box.width > 100 && folder && element("small", null, ...breakable),
  ];
  return box.width > 44 ? labels : [];
}

function tile(file, box) {
  const title = `${file.path}: ${counted(file.tokens, "token")}`;
  return option(
    `tile.${tone(file.tokens, file.budget)}`,
    "file",
    file.path,
    drawFile,
    { title, ariaLabel: title, style: boxStyle(box) },
    ...tileLabels(file, box),
  );
}

function whenLoaded(file) {
  if (file.loading === "by glob") return ["For files that match", ...file.globs.map(code)];
  if (file.loading === "always")
    return [file.folder ? `In ${file.folder}/ and below` : "Everywhere"];
  return {
    "on request": ["Only when asked for"],
    "by subject": ["When its subject comes up"],
    "with a stage": ["With the stages that read it"],
  }[file.loading];
}

function drawFile() {
  const file = files.get(state.file);
  const linked = (form, from, to) =>
    map.links.filter((l) => l.form === form && l[from] === file.path).map((l) => fileLink(l[to]));
  const budget = file.budget ? ` of ${number(file.budget)}` : "";
  const part = file.is_excerpt ? ", in its rules sections" : "";
  const facts = Object.entries({
    Problem: file.problem ? [`It ${file.problem}`] : [],
    Tokens: [number(file.tokens) + budget + part],
    Loaded: whenLoaded(file),
    Rules: file.rules ? [`${file.rules}, of which ${file.cited} cite an incident`] : [],
    "Also named": file.aliases.map(code),
    Imports: linked("import", "source", "target"),
    "Imported by": linked("import", "target", "source"),
    Reads: linked("input", "source", "target"),
    "Read by": linked("input", "target", "source"),
    "Mentioned by": linked("mention", "target", "source"),
  }).flatMap(([title, values]) =>
    values.length ? [element("dt", null, title), element("dd", null, ...values)] : [],
  );
  const own = findings.filter((finding) => finding.path === file.path);
  const summary = [counted(own.length, "finding")];
  byId("file").hidden = false;
  byId("file").replaceChildren(
    element("h3", null, file.path),
    element("dl.facts", null, ...facts),
    own.length
      ? folded("details", summary, () => own.map(findingRow), own.length <= FOLD_ABOVE)
      : "",
  );
}
