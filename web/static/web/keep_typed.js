// Saving one form loads the page again. This carries over what was typed in the page's other
// forms, and the place that it was scrolled to. It needs nothing from a form or its view.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */
/**
 * @typedef {object} Kept
 * @property {number} at When the page was left.
 * @property {Record<string, Record<string, string[]>>} typed Values, by form and then by field.
 * @property {[string, number][]} inView Forms, each with its distance from the window's top.
 * @property {string[]} others Every form but the one that was sent.
 * @property {number} scrollY
 * @property {[string, string] | null} focus The form and field that were being typed in.
 */

const STORAGE_KEY = `flickroll-typed:${location.pathname}`;
const KEPT_MS = 30 * 60 * 1000;
const MESSAGE_MS = 8000;
const NEVER_KEPT = ["hidden", "password", "file", "submit", "button"];
const ERRORS = ".errorlist, .notice.error";

/** @type {Set<HTMLFormElement>} */
const sent = new Set();
/** @type {HTMLFormElement | null} */
let lastSent = null;
let willReturn = false;

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  const all = /** @type {NodeListOf<Field>} */ (form.querySelectorAll("input, select, textarea"));
  return [...all].filter((field) => field.name && !NEVER_KEPT.includes(field.type));
}

/** The page's forms, each under a name that it will have again on the next load. */
function namedForms() {
  /** @type {Map<string, HTMLFormElement>} */
  const forms = new Map();
  for (const form of document.forms) {
    if (form.getAttribute("method") !== "post") continue;
    const address = new URL(form.getAttribute("action") ?? "", location.href).pathname;
    let name = [address, ...new Set(fieldsOf(form).map((field) => field.name))].join(" ");
    while (forms.has(name)) name += "+";
    forms.set(name, form);
  }
  return forms;
}

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
const isTick = (field) => field.type === "checkbox" || field.type === "radio";

/** @param {Field} field */
function isChanged(field) {
  if (field instanceof HTMLSelectElement) {
    const options = [...field.options];
    const first = options.findIndex((option) => option.defaultSelected);
    if (!field.multiple) return field.selectedIndex !== Math.max(first, 0);
    return options.some((option) => option.selected !== option.defaultSelected);
  }
  if (isTick(field)) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

/** @param {HTMLFormElement} form */
function typedIn(form) {
  // A refused form is drawn with what was typed as its defaults.
  const refused = form.querySelector(ERRORS);
  const changed = fieldsOf(form).filter((field) => refused || isChanged(field));
  const values = new FormData(form);
  return Object.fromEntries(changed.map(({ name }) => [name, values.getAll(name).map(String)]));
}

/**
 * A form whose sending was cut short by another's may or may not have been saved. Its values come
 * back only if it has a `version`, with which it cannot be saved twice.
 * @param {HTMLFormElement} form
 */
const isUnsent = (form) =>
  form !== lastSent && (!sent.has(form) || form.querySelector("[name=version]") !== null);

function keep() {
  /** @type {Kept} */
  const kept = { at: Date.now(), typed: {}, inView: [], others: [], scrollY, focus: null };
  for (const [name, form] of namedForms()) {
    const typed = isUnsent(form) ? typedIn(form) : {};
    const hasTyping = Object.keys(typed).length > 0;
    if (hasTyping) kept.typed[name] = typed;
    if (form !== lastSent) kept.others.push(name);
    const { top, bottom } = form.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) kept.inView[hasTyping ? "unshift" : "push"]([name, top]);
    const focused = fieldsOf(form).find((field) => field === document.activeElement);
    if (focused && form !== lastSent) kept.focus = [name, focused.name];
  }
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string[]>} typed
 */
function fill(form, typed) {
  for (const field of fieldsOf(form).filter(({ name }) => Object.hasOwn(typed, name))) {
    const values = typed[field.name] ?? [];
    if (field instanceof HTMLSelectElement) {
      for (const option of field.options) option.selected = values.includes(option.value);
    } else if (isTick(field)) field.checked = values.includes(field.value);
    else field.value = values.shift() ?? "";
    field.closest("details")?.setAttribute("open", "");
  }
}

/** Show the messages over the page, as their place at its top is out of sight. */
function floatMessages() {
  const box = document.querySelector(".messages");
  if (!box) return;
  box.classList.add("floating");
  box.addEventListener("click", () => box.remove());
  if (!box.querySelector(".error, .warning")) setTimeout(() => box.remove(), MESSAGE_MS);
}

/**
 * @param {Kept} kept
 * @param {Map<string, HTMLFormElement>} forms
 */
function stayPut(kept, forms) {
  const [name, top] = kept.inView.find(([name]) => forms.has(name)) ?? ["", 0];
  const anchor = forms.get(name);
  // With none of its forms left, this is in effect another page.
  if (!kept.scrollY || !(anchor || kept.others.some((name) => forms.has(name)))) return;
  floatMessages();
  scrollTo(0, anchor ? scrollY + anchor.getBoundingClientRect().top - top : kept.scrollY);
}

function restore() {
  /** @type {Kept | null} */
  const kept = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  sessionStorage.removeItem(STORAGE_KEY);
  if (!kept || Date.now() - kept.at > KEPT_MS) return;
  const forms = namedForms();
  for (const [name, form] of forms) {
    fill(form, kept.typed[name] ?? {});
    if (kept.focus?.[0] === name) {
      const focused = fieldsOf(form).find((field) => field.name === kept.focus?.[1]);
      focused?.focus({ preventScroll: true });
    }
  }
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // A page that answers without a redirect has something new to show: an error, a link, a preview.
  if (arrival?.redirectCount && !location.hash) stayPut(kept, forms);
  else document.querySelector(`form :is(${ERRORS})`)?.scrollIntoView({ block: "center" });
}

// On the window, so that this hears last, after "are you sure?" has been answered.
addEventListener("submit", ({ target, defaultPrevented }) => {
  if (defaultPrevented || !(target instanceof HTMLFormElement)) return;
  lastSent = target;
  sent.add(target);
  willReturn = true;
});

// A link with `next` leads to a form that comes back here when it is saved.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest('a[href*="?next="]')) willReturn = true;
});

// Not on submit: on a slow network, people go on typing while they wait.
addEventListener("pagehide", () => {
  if (willReturn) keep();
  willReturn = false;
  lastSent = null;
  sent.clear();
});

// Back may bring the page out of the browser's memory, with everything still in it.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) sessionStorage.removeItem(STORAGE_KEY);
});

try {
  restore();
} catch (error) {
  // A browser that blocks storage throws on any use of it, and has kept nothing.
  if (!(error instanceof DOMException)) throw error;
}
