// Every piece in every pane stands for a range of the source's bytes. Choosing one chooses a node of the tree, and
// marks the pieces that lie inside it. The script's text only ever goes into the page through textContent.
"use strict";

/** @typedef {{begin: number, end: number}} Range */
/** @typedef {Range & {element: Element}} Piece */
/** @typedef {Range & {id: number, parent: ?number, kind: string, detail: string, line: number, children: Node[]}} Node */

const byId = (/** @type {string} */ id) => document.getElementById(id);
const { file, tokens, nodes, functions, classes } = JSON.parse(byId("data").textContent);

/** @type {Record<string, Piece[]>} */
const panes = { source: [], tokens: [], tree: [], bytecode: [], classes: [] };
/** @type {Map<Element, () => void>} */
const actions = new Map();
/** @type {Node} */
let chosenNode = nodes[0];

/** @param {Element} parent @param {string} tag @returns {Element} */
function add(parent, tag, className = "", text = "") {
  const isDrawn = tag === "svg" || parent instanceof SVGElement;
  const element = isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  if (className) element.setAttribute("class", className);
  element.textContent = text;
  return parent.appendChild(element);
}

/** @param {Element} element @param {Record<string, string | number>} attributes @returns {Element} */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {Range} outer @param {Range} inner */
const contains = (outer, inner) => outer.begin <= inner.begin && inner.end <= outer.end;
/** @param {string} text @param {number} most */
const shorten = (text, most) => (text.length > most ? text.slice(0, most - 1) + "…" : text);
/** @param {string} text */
const escaped = (text) => JSON.stringify(text).slice(1, -1);

/** The innermost node around a range. @param {Range} range @returns {Node} */
function nodeAround(range) {
  let node = nodes[0];
  for (let child; (child = node.children.find((candidate) => contains(candidate, range))); ) node = child;
  return node;
}

/** @param {string} pane @param {Element} element @param {Range} range @param {Node} [node] */
function addPiece(pane, element, range, node) {
  panes[pane].push({ element, begin: range.begin, end: range.end });
  actions.set(element, () => choose(node ?? nodeAround(range), range, pane));
}

/** @param {{name: string, text: string}} token */
function styleOf({ name, text }) {
  if (/COMMENT|INLINE_HTML|_TAG/.test(name)) return "comment";
  if (/NUMBER|ENCAPSED|HEREDOC/.test(name)) return "literal";
  if (name === "T_VARIABLE") return "variable";
  return /^[a-z_]/i.test(text) && !/^T_(STRING|NAME_)/.test(name) ? "keyword" : "";
}

function showSourceAndTokens() {
  let lineNumber = 0;
  const startLine = () => add(add(byId("source"), "div", "row"), "i", "gutter", String(++lineNumber)).parentElement;
  let line = startLine();
  let lastListedLine = 0;
  for (const token of tokens) {
    token.text.split(/\r\n?|\n/).forEach((part, index) => {
      if (index > 0) line = startLine();
      if (part) addPiece("source", add(line, "span", styleOf(token), part), token);
    });
    if (token.name === "T_WHITESPACE") continue;
    const row = add(byId("tokens"), "div", "row");
    add(row, "i", "gutter", token.line === lastListedLine ? "" : String(token.line));
    lastListedLine = token.line;
    add(row, "span", styleOf(token), shorten(escaped(token.text), 11).padEnd(11));
    if (token.name.startsWith("T_")) add(row, "span", "comment", " " + token.name);
    addPiece("tokens", row, token);
  }
}

/** From left to right, with each node level with its first child. Nodes come in preorder. */
function showTree() {
  const [characterWidth, rowHeight, boxHeight, gap, margin] = [6.65, 23, 18, 18, 12];
  const svg = add(byId("tree"), "svg");
  const edges = add(svg, "path");
  const boxes = [];
  const curves = [];
  let [width, y] = [0, margin / 2];
  for (const node of nodes) {
    const parent = boxes[node.parent];
    if (parent && nodes[node.parent].children[0] !== node) y += rowHeight;
    const detail = node.detail ? " " + shorten(node.detail.replace(/\s+/g, " "), 28) : "";
    const kind = node.kind === "ExpressionStatement" ? "Statement" : node.kind;
    const x = parent ? parent.right + gap : margin;
    const box = { right: x + (kind + detail).length * characterWidth + 10, middle: y + boxHeight / 2 };
    boxes.push(box);
    width = Math.max(width, box.right + margin);
    if (parent) {
      const bend = box.middle === parent.middle ? "" : `h${gap / 3}V${box.middle - 6}q0 6 6 6`;
      curves.push(`M${parent.right} ${parent.middle}${bend}H${x}`);
    }
    const group = set(add(svg, "g", "node"), { transform: `translate(${x} ${y})` });
    set(add(group, "rect"), { width: box.right - x, height: boxHeight, rx: 4 });
    add(set(add(group, "text", "", kind), { x: 5, y: 13 }), "tspan", "", detail);
    addPiece("tree", group, node, node);
  }
  set(edges, { d: curves.join("") });
  set(svg, { width, height: y + rowHeight + margin });
}

function showBytecode() {
  const functionAt = new Map(nodes.filter((node) => node.kind === "Function").map((node) => [node.line, node]));
  for (const { title, slots, code, ranges } of functions) {
    // A function's entry and final return come from no statement.
    const whole = (title !== "script" && functionAt.get(code[0].line)) || nodes[0];
    const heading = add(byId("bytecode"), "h3", "", title);
    add(heading, "small", "", `  ${slots} slots`);
    addPiece("bytecode", heading, whole, whole);
    code.forEach(({ op, text, source }, position) => {
      const row = add(byId("bytecode"), "div", "row");
      const split = text.search(new RegExp(`(?<![$\\w])${op}\\b`));
      add(row, "i", "gutter", String(position));
      row.append(text.slice(0, split));
      add(row, "span", "keyword", op);
      row.append(text.slice(split + op.length));
      addPiece("bytecode", row, source ? { begin: source[0], end: source[1] } : whole);
    });
    for (const range of ranges) add(byId("bytecode"), "div", "note", range);
  }
}

function showClasses() {
  const declarations = new Map();
  for (const node of nodes) {
    if (node.kind === "Class") declarations.set(`${node.line}`, node);
    if (node.kind === "Declarator") declarations.set(`${node.line} ${node.detail}`, nodes[node.parent]);
    if (node.kind === "Parameter") declarations.set(`${node.line} ${node.detail.split("$").pop()}`, node);
  }
  if (classes.length === 0) add(byId("classes"), "div", "note", "This file declares no classes.");
  for (const { kind, name, parent, line, size, problem, properties } of classes) {
    const whole = declarations.get(`${line}`) ?? nodes[0];
    const heading = add(byId("classes"), "h3", "", `${kind} ${name}${parent ? " extends " + parent : ""}`);
    if (size && kind === "class") add(heading, "small", "", `  ${size} bytes`);
    addPiece("classes", heading, whole, whole);
    if (problem) add(byId("classes"), "div", "note", `No layout: ${problem}`);
    if (properties.length === 0) continue;
    const table = add(byId("classes"), "table");
    const head = add(add(table, "thead"), "tr");
    for (const title of ["offset", "property", "class", "visibility", "type", "default", "origin", "mangled name"]) {
      add(head, "th", "", title);
    }
    const body = add(table, "tbody");
    for (const property of properties) {
      const row = add(body, "tr");
      add(row, "td", "", String(property.offset ?? property.storage));
      add(row, "td", "variable", "$" + property.name);
      const origin = `${property.relation} ${property.other ?? ""}`;
      const mangled = property.mangled.replaceAll("\0", "\\0");
      const initial = shorten(property.default ?? "", 20);
      for (const text of [property.class, property.visibility, property.type, initial, origin, mangled]) {
        add(row, "td", "", text ?? "");
      }
      const node = declarations.get(`${property.line} ${property.name}`);
      if (node) addPiece("classes", row, node, node);
    }
  }
}

/** Scrolls a pane only as far as it must. @param {Element} pane @param {Element} element */
function reveal(pane, element) {
  const [view, box] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
  if (box.top < view.top || box.bottom > view.bottom - 40) pane.scrollTop += box.top - view.top - view.height / 3;
  if (pane.id === "tree") pane.scrollLeft += box.left - view.left - view.width * 0.45;
}

/** A variable or constant is only an operand, so its code is that of the nearest node that has any.
 * @param {Node} node @returns {Node} */
function nodeWithCode(node) {
  const hasCode = (/** @type {Node} */ outer) => panes.bytecode.some((piece) => contains(outer, piece));
  const isOperand = (/** @type {Node} */ inner) => !/Block|Class$|Group|Function/.test(nodes[inner.parent].kind);
  while (!hasCode(node) && node.parent !== null && isOperand(node)) node = nodes[node.parent];
  return node;
}

/** @param {Node} node */
function showPath(node) {
  const path = [];
  for (; node && path.length < 12; node = nodes[node.parent]) path.unshift(node);
  byId("path").textContent = "";
  for (const step of path) {
    add(byId("path"), "span", "", `${step.kind} ${shorten(step.detail, 30)}`.trim()).onclick = () => choose(step);
  }
}

/** @param {Node} node @param {Range} clicked @param {string} [clickedPane] */
function choose(node, clicked = node, clickedPane) {
  chosenNode = node;
  const wholeSize = nodes[0].end - nodes[0].begin;
  const ranges = { bytecode: nodeWithCode(node) };
  for (const [name, pieces] of Object.entries(panes)) {
    let [firstMarked, firstChosen] = [null, null];
    pieces.forEach((piece, index) => {
      const isSame = piece.begin === clicked.begin && piece.end === clicked.end;
      const isChosen = name === "tree" ? index === node.id : isSame;
      const isInside = contains(ranges[name] ?? node, piece) && (name !== "tree" || index > node.id);
      const isMarked = isInside || (name === "classes" && piece.end - piece.begin < wholeSize && contains(piece, node));
      piece.element.classList.toggle("chosen", isChosen);
      piece.element.classList.toggle("marked", isMarked || isChosen);
      if (isChosen) firstChosen ??= piece;
      if (isMarked) firstMarked ??= piece;
    });
    const first = firstChosen ?? firstMarked;
    if (first && name !== clickedPane) reveal(byId(name), first.element);
  }
  showPath(node);
}

document.addEventListener("click", ({ target }) => {
  while (target && !actions.has(target)) target = target.parentElement;
  actions.get(target)?.();
});

document.addEventListener("keydown", (event) => {
  const siblings = nodes[chosenNode.parent]?.children ?? [];
  const position = siblings.indexOf(chosenNode);
  const next = {
    ArrowLeft: nodes[chosenNode.parent],
    ArrowRight: chosenNode.children[0],
    ArrowUp: siblings[position - 1],
    ArrowDown: siblings[position + 1],
  }[event.key];
  if (!next) return;
  event.preventDefault();
  choose(next);
});

for (const node of nodes) {
  node.children = [];
  if (node.kind === "Class") node.detail = node.detail.replace(/\bclass /, "");
  nodes[node.parent]?.children.push(node);
}
document.title = byId("file").textContent = file;
showSourceAndTokens();
showTree();
showBytecode();
showClasses();
