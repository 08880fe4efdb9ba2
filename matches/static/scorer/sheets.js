// The sheet that slides up over the pad, for everything that takes more than a tap.
import { button, h, show } from "./dom.js";

const sheet = document.getElementById("sheet");
sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());
// A closed sheet's buttons must not answer to their keys.
sheet.addEventListener("close", () => sheet.open || sheet.replaceChildren());
// That event comes a frame late, and a second Enter in between would record the same thing again.
sheet.addEventListener("click", (event) => sheet.open || (event.preventDefault(), event.stopPropagation()), true);

export const closeSheet = () => sheet.close();

const framed = (title, content) =>
  h(
    "div",
    { class: "sheet-body" },
    h("header", {}, h("h2", { id: "sheet-title" }, title), button("Close", closeSheet, { kind: "quiet" })),
    content,
  );

export function openSheet(title, ...content) {
  sheet.replaceChildren(framed(title, content));
  if (!sheet.open) sheet.showModal();
  sheet.querySelector("[autofocus]")?.focus();
}

export const redrawSheet = (title, ...content) => show(sheet, framed(title, content));

/** Buttons that close the sheet and act. Each is [label, action, options]; a false one is left out. */
export function choices(items) {
  const closing = (action) => () => (closeSheet(), action());
  return h(
    "div",
    { class: "choices" },
    items.filter(Boolean).map(([label, action, options]) => button(label, closing(action), options)),
  );
}

export function pick(name, label, options, chosen) {
  const chip = ([value, text]) =>
    h("label", {}, h("input", { type: "radio", name, value, required: true, checked: value === chosen }), text);
  return h("fieldset", { class: "field" }, h("legend", {}, label), h("div", { class: "chips" }, options.map(chip)));
}

export function field(name, label, attributes) {
  const id = `field-${name}`;
  return h("div", { class: "field" }, h("label", { for: id }, label), h("input", { id, name, autocomplete: "off", ...attributes }));
}

export const textField = (name, label, more) => field(name, label, { maxlength: 2000, ...more });
export const numberField = (name, label, value, max) =>
  field(name, label, { type: "number", inputmode: "numeric", min: 0, max, value, required: true });

/** `done` gets the fields that were filled in. */
export function ask(title, fields, verb, done) {
  function onsubmit(event) {
    event.preventDefault();
    const given = [...new FormData(event.target)].filter(([, value]) => value.trim());
    closeSheet();
    done(Object.fromEntries(given));
  }
  openSheet(title, h("form", { onsubmit }, fields, h("button", { class: "button primary block" }, verb)));
}
