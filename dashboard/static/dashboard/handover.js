// A page arrives as HTML, and Dash then draws it again. This swaps the two once `data-until` is
// there, and carries over what the reader has opened, scrolled, focused or typed meanwhile.
(() => {
  const KEPT = "details, summary, a, select, input, .table-wrap, .bracket, .tabs";
  const first = document.getElementById("first-html");

  /** @param {Element} page */
  function handOver(page) {
    if (!first) return;
    const focused = document.activeElement;
    const top = scrollY;
    const before = [...first.querySelectorAll(KEPT)].map((old) => ({ old, left: old.scrollLeft }));
    const after = page.querySelectorAll(KEPT);
    first.remove();
    if (before.length !== after.length) return;
    before.forEach(({ old, left }, index) => {
      const now = after[index];
      if (old instanceof HTMLDetailsElement) now.toggleAttribute("open", old.open);
      if (left) now.scrollLeft = left;
      if (old === focused && now instanceof HTMLElement) now.focus({ preventScroll: true });
      if (old instanceof HTMLInputElement && now instanceof HTMLInputElement) {
        if (old.value === old.defaultValue) return;
        now.value = old.value;
        now.dispatchEvent(new Event("input", { bubbles: true }));
      }
    });
    if (top) scrollTo(scrollX, top);
  }

  const watching = new MutationObserver(() => {
    const page = document.getElementById("react-entry-point");
    if (!page?.querySelector(first?.dataset.until ?? "*")) return;
    watching.disconnect();
    handOver(page);
  });
  watching.observe(document.body, { subtree: true, childList: true });
})();
