// Building elements, and changing the page without replacing what a finger is already on.
const SVG = "http://www.w3.org/2000/svg";
const HANDLERS = ["onclick", "onsubmit", "onchange", "oninput"];

const listed = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...listed(children));
  return element;
}

export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

/** `key` is the button's shortcut, and `hint` a second line in small type. */
export function button(label, onclick, { kind = "", key, hint, pressed, ...more } = {}) {
  return h(
    "button",
    { type: "button", class: `tap ${kind}`, onclick, "aria-keyshortcuts": key, "aria-pressed": pressed?.toString(), ...more },
    h("span", {}, label),
    hint && h("small", {}, hint),
    key && h("kbd", { "aria-hidden": "true" }, key),
  );
}

/** Make `parent` hold `children`. An answer from the server may redraw the page in mid-tap. */
export function show(parent, ...children) {
  const wanted = listed(children).map((child) => (child instanceof Node ? child : new Text(child)));
  wanted.forEach((next, index) => {
    const now = parent.childNodes[index];
    if (!now) parent.append(next);
    else if (now.nodeName !== next.nodeName) now.replaceWith(next);
    else if (next instanceof Element) patch(now, next);
    else if (now.data !== next.data) now.data = next.data;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function patch(now, next) {
  for (const name of now.getAttributeNames()) if (!next.hasAttribute(name)) now.removeAttribute(name);
  for (const { name, value } of next.attributes) if (now.getAttribute(name) !== value) now.setAttribute(name, value);
  for (const name of HANDLERS) now[name] = next[name];
  show(now, ...next.childNodes);
}
