// Moving between pages without a reload, and keeping the open one current.
window.flickroll = {};
(() => {
  const OURS = /^\/((clubs|seasons|circuits|matches|players)\/\d+\/(.*\/)?)?$/;
  const PATIENCE_MS = 20000;
  const modules = Promise.all([import("../streams/follow.js"), import("./clocks.js"), import("./box.js")]);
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
  let stopFollowing = null;
  let scrollWanted = null;
  let offline = false;
  let patience = null;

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
    followPage();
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
    clearTimeout(patience);
    patience = setTimeout(reloadIfLost, PATIENCE_MS);
    // The fragment makes asking twice for one address a change, which Dash acts upon.
    setProps("wanted", { data: `${here()}#${Date.now()}` });
  }

  function go(address, { replace = false } = {}) {
    history.replaceState({ top: scrollY }, "");
    history[replace ? "replaceState" : "pushState"](null, "", address);
    load();
  }

  // Dash drops a callback that fails. The browser's own load gets the page, or says why not.
  function reloadIfLost() {
    if (!offline && document.body.classList.contains("waiting")) location.reload();
  }

  function onConnection(online) {
    const back = online && offline;
    offline = !online;
    document.getElementById("offline").hidden = online;
    if (back) reloadIfLost();
  }

  async function followPage() {
    const [{ follow }, { takeClocks }, { takeBox }] = await modules;
    const { address, stamp } = shown;
    stopFollowing?.();
    stopFollowing = follow(`/_dash/live/?${new URLSearchParams({ address })}`, {
      lastId: `${stamp}:${flickroll.cursorAt(address)}`,
      onConnection,
      // Deleted, merged or made private: the server's own answer says which.
      onRefused: () => location.reload(),
      onMessage(name, data) {
        if (name === "feed") {
          flickroll.takeFeed(address, data);
          takeBox(data.box);
        }
        if (name === "clocks") takeClocks(data);
        if (name === "page") setProps("page", { children: adopt(data, address) });
      },
    });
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

  Object.assign(flickroll, { go, tell, followPage });
  window.dash_clientside = { ...window.dash_clientside, flickroll: { show } };
})();
