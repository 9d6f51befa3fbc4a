// The data, the state and the building blocks that every part of the page uses.

const byId = (id) => document.getElementById(id);
const { map, findings, rules } = JSON.parse(byId("data").textContent);
const files = new Map(map.files.map((file) => [file.path, file]));

const SEVERITIES = ["error", "warning", "hint"];
const NEAR_BUDGET = 0.8;
const FOLD_ABOVE = 8;

const state = { file: null, place: null, agent: 0, severity: null };

/** A repository's text only ever enters the page as a text node. */
function element(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  const { style = {}, ...others } = properties ?? {};
  node.className = classes.join(" ");
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, value);
  Object.assign(node, others).append(...children.filter(Boolean));
  return node;
}

const number = (value) => value.toLocaleString("en-US");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const quiet = (text) => element("p.quiet", null, text);
const code = (text) => element("code", null, text);
const isWithin = (path, folder) => !folder || path === folder || path.startsWith(`${folder}/`);
const placeName = (path) => path || "(root)";
const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? code(part) : part));

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(key(item))) groups.set(key(item), []);
    groups.get(key(item)).push(item);
  }
  return [...groups];
}

function tone(tokens, budget) {
  if (!budget) return "free";
  if (tokens > budget) return "over";
  return tokens > budget * NEAR_BUDGET ? "near" : "within";
}

/** A button that stays pressed while `state[key]` is its value. */
function option(selector, key, value, redraw, properties, ...children) {
  const button = element(`button.${selector}`, { ...properties, key, choice: value }, ...children);
  button.onclick = () => choose(key, value, redraw);
  button.setAttribute("aria-pressed", state[key] === value);
  return button;
}

function choose(key, value, redraw) {
  state[key] = value;
  for (const button of document.querySelectorAll("[aria-pressed]")) {
    if (button.key === key) button.setAttribute("aria-pressed", button.choice === value);
  }
  redraw();
}

/** Its content is built when it is first opened: there can be thousands of findings. */
function folded(selector, summary, content, open = false) {
  const details = element(selector, null, element("summary", null, ...summary));
  details.addEventListener("toggle", () => details.append(...content()), { once: true });
  details.open = open;
  return details;
}

function fileLink(path) {
  const onclick = () => {
    choose("file", path, drawFile);
    byId("file").scrollIntoView({ block: "center" });
  };
  return files.has(path) ? element("button.path", { onclick }, path) : code(path);
}
