// What every page shares: the theme, copy buttons and "are you sure?". It loads before the first
// paint, so that a dark page never flashes white, and listens on the document, so that it also
// serves parts that the dashboard draws later.
(() => {
  const KEY = "flickroll-theme";
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (prefersDark.matches ? "dark" : "light");

  // A browser that blocks storage throws on any use of it.
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }

  function show(theme) {
    root.dataset.theme = theme;
    document.dispatchEvent(new CustomEvent("themechange", { detail: theme }));
  }

  const showChosen = () => show(withStorage((store) => store.getItem(KEY)) ?? systemTheme());

  function toggleTheme() {
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    // Choosing the system's own theme goes back to following the system.
    withStorage((store) => (theme === systemTheme() ? store.removeItem(KEY) : store.setItem(KEY, theme)));
    show(theme);
  }

  function copy(button) {
    document.getElementById(button.dataset.copy).select();
    // navigator.clipboard is missing on plain http, which is how a club's phones connect.
    if (document.execCommand("copy")) button.textContent = "Copied";
  }

  showChosen();
  prefersDark.addEventListener("change", showChosen);

  document.addEventListener("click", ({ target }) => {
    if (target.closest(".theme-toggle")) toggleTheme();
    const button = target.closest("[data-copy]");
    if (button) copy(button);
  });

  document.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  });

  // On a phone the current tab may start beyond the edge of its strip.
  document.addEventListener("DOMContentLoaded", () => {
    for (const tab of document.querySelectorAll(".tabs > [aria-current]")) {
      const strip = tab.parentElement;
      strip.scrollLeft = tab.offsetLeft - strip.offsetLeft - (strip.clientWidth - tab.clientWidth) / 2;
    }
  });
})();
