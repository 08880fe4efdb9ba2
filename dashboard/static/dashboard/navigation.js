// Moving between pages without a reload, and keeping the open one current.
window.flickroll = {};
(() => {
  const OURS = /^\/((clubs|seasons|matches|players)\/\d+\/(.*\/)?)?$/;
  const PATIENCE_MS = 20000;
  const here = () => location.pathname + location.search;
  const setProps = (id, props) => dash_clientside.set_props(id, props);
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

  // A moment is the replay's own business: the page is the same at each.
  function withoutMoment(address) {
    const url = new URL(address, location.href);
    url.searchParams.delete("at");
    return url.pathname + url.search;
  }

  let shown = null;
  let timer = null;
  let scrollWanted = null;
  let offline = false;
  let askedAt = 0;

  function adopt(page, address) {
    shown = { ...page, address, content: null };
    document.title = `${page.title} · Flickroll`;
    document.body.classList.toggle("bare", page.bare);
    return page.content;
  }

  function show(answer) {
    if (answer && withoutMoment(answer.address) !== withoutMoment(here())) return dash_clientside.no_update;
    if (answer && !answer.page) {
      location.reload();
      return dash_clientside.no_update;
    }
    const page = JSON.parse(answer ? answer.page : document.getElementById("first-page").textContent);
    const moved = shown && shown.address.split("?")[0] !== location.pathname;
    document.body.classList.remove("waiting");
    if (moved) document.getElementById("main").focus({ preventScroll: true });
    const top = scrollWanted ?? (moved ? 0 : null);
    scrollWanted = null;
    const content = adopt(page, withoutMoment(here()));
    setTimeout(() => requestAnimationFrame(() => settle(top)), 30);
    pollIn(page.seconds);
    return content;
  }

  function settle(top) {
    if (top !== null) scrollTo(0, top);
    tell("addresschange");
    for (const tab of document.querySelectorAll(".tabs > [aria-current]")) {
      const strip = tab.parentElement;
      strip.scrollLeft = tab.offsetLeft - strip.offsetLeft - (strip.clientWidth - tab.clientWidth) / 2;
    }
  }

  function load() {
    if (withoutMoment(here()) === shown.address) {
      document.body.classList.remove("waiting");
      tell("addresschange");
      return;
    }
    document.body.classList.add("waiting");
    askedAt = performance.now();
    // The fragment makes asking twice for one address a change, which Dash acts upon.
    setProps("wanted", { data: `${here()}#${Date.now()}` });
  }

  function go(address, { replace = false } = {}) {
    history.replaceState({ top: scrollY }, "");
    history[replace ? "replaceState" : "pushState"](null, "", address);
    load();
  }

  function pollIn(seconds) {
    clearTimeout(timer);
    timer = setTimeout(poll, seconds * 1000);
  }

  async function poll() {
    if (document.hidden) return;
    const held = shown;
    const started = performance.now();
    const cursor = flickroll.cursorAt(held.address);
    const query = new URLSearchParams({ address: held.address, stamp: held.stamp, drawn: held.at, cursor });
    let failed = false;
    try {
      const response = await fetch(`/_dash/changes/?${query}`, { signal: AbortSignal.timeout?.(10000) });
      // Deleted, merged or made private: the server's own answer says which.
      if (response.status === 404 || response.status === 410) return location.reload();
      failed = !response.ok;
      const { page, feed } = response.status === 200 ? await response.json() : {};
      if (held !== shown) return;
      if (feed) flickroll.takeFeed(held.address, feed);
      if (page) setProps("page", { children: adopt(page, held.address) });
    } catch {
      failed = true;
    }
    document.getElementById("offline").hidden = !failed;
    // Dash drops a callback that fails. The browser's own load gets the page, or says why not.
    const lost = offline || performance.now() - askedAt > PATIENCE_MS;
    if (lost && !failed && document.body.classList.contains("waiting")) return location.reload();
    offline = failed;
    pollIn(failed ? 3 : Math.max(0.3, shown.seconds - (performance.now() - started) / 1000));
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const plain = event.button === 0 && !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
    if (!shown || !plain || !(link instanceof HTMLAnchorElement) || link.hash) return;
    if (link.origin !== location.origin || !OURS.test(link.pathname)) return;
    event.preventDefault();
    go(link.pathname + link.search);
  });
  addEventListener("popstate", ({ state }) => {
    scrollWanted = withoutMoment(here()) === shown?.address ? null : state?.top ?? null;
    if (shown) load();
  });
  document.addEventListener("visibilitychange", () => shown && pollIn(0));

  Object.assign(flickroll, { go, tell, pollNow: () => pollIn(0) });
  window.dash_clientside = { ...window.dash_clientside, flickroll: { show } };
})();
