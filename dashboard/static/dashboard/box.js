// Keeps a match's box score level with its latest event, between two drawings of the page.

/**
 * @typedef {object} Figures One line, as `dashboard/panels/counters.py` writes it.
 * @property {string} home
 * @property {string} away
 * @property {number} lead Above 0 when home does better, and below 0 when away does.
 * @property {string} share Home's share of the bar, or "" for no bar.
 */

/** @type {Record<string, Figures>} By `data-counter`. */
let lines = {};

/** @param {Record<string, Figures>} latest */
export function takeBox(latest) {
  lines = latest;
  write();
}

function write() {
  for (const row of document.querySelectorAll("tr")) {
    const figures = lines[row.dataset.counter ?? ""];
    if (!figures) continue;
    const [home, label, away] = row.cells;
    if (home.textContent !== figures.home) home.textContent = figures.home;
    if (away.textContent !== figures.away) away.textContent = figures.away;
    home.classList.toggle("ahead", figures.lead > 0);
    away.classList.toggle("ahead", figures.lead < 0);
    label.classList.toggle("shared", Boolean(figures.share));
    label.style.setProperty("--share", figures.share);
  }
}

// A drawing has the worker's figures, which may be older. This runs before they are painted.
new MutationObserver(write).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
});
