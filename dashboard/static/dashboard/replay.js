// The replay: every event of a match on the drawn field, with its commentary. The moments arrive
// by the page's stream, only the new ones each time.
(() => {
  const { h, go, tell } = flickroll;
  const SPEEDS = [1, 2, 4, 8];
  const STEP_MS = 1200;
  const ICONS = {
    first: "M5 5h2v14H5zM19 5v14L8 12z",
    back: "M16 5v14L6 12z",
    play: "M7 4v16l13-8z",
    pause: "M6 5h4v14H6zM14 5h4v14h-4z",
    on: "M8 5v14l10-7z",
    last: "M17 5h2v14h-2zM5 5v14l11-7z",
  };

  let held = { path: null, cursor: "", moments: null };
  let mounted = null;
  let seqShown = null;

  const pathOf = (address) => address.split("?")[0];

  // An empty cursor asks for nothing: a page without a replay needs no moments.
  function cursorAt(address) {
    if (mounted !== pathOf(address)) return "";
    return held.path === mounted ? held.cursor : "start";
  }

  function takeFeed(address, { keep, moments, cursor }) {
    const path = pathOf(address);
    const kept = held.path === path ? held.moments.slice(0, keep) : [];
    held = { path, cursor, moments: [...kept, ...moments] };
    tell("feed");
  }

  // Most of a very long match's moments come without their drawing of the field.
  async function fetchPositions(index) {
    const { path, cursor, moments } = held;
    const first = Math.max(0, index - 50);
    const answer = await fetch(`${path}positions/?${new URLSearchParams({ cursor, first })}`);
    const { positions } = await answer.json();
    positions.forEach((position, at) => { moments[first + at].position = position; });
    tell("feed");
  }

  function addressAt(seq) {
    const url = new URL(mounted ? location.href : location.pathname, location.href);
    if (seq === null) url.searchParams.delete("at");
    else url.searchParams.set("at", seq);
    return url.pathname + url.search;
  }

  const goToMoment = (seq) => go(addressAt(Math.max(seq, 1)), { replace: Boolean(mounted) });

  function seqInAddress() {
    const seq = Number.parseInt(new URLSearchParams(location.search).get("at"), 10);
    return Number.isNaN(seq) ? null : seq;
  }

  function useListener(name, listener) {
    React.useEffect(() => {
      document.addEventListener(name, listener);
      return () => document.removeEventListener(name, listener);
    });
  }

  const icon = (name) => h("svg", { viewBox: "0 0 24 24", width: 20, height: 20, "aria-hidden": true }, h("path", { d: ICONS[name], fill: "currentColor" }));

  function Line({ moment, index, current, pick }) {
    const { kind, side, when, text, score } = moment;
    return h("li", null,
      h("button", { type: "button", tabIndex: -1, className: `line ${kind} ${side ?? ""}`, "aria-current": current || undefined, onClick: () => pick(index) },
        h("span", { className: "when" }, when),
        h("span", null, kind === "note" && h("b", null, "Players’ note: "), text),
        kind === "score" && h("b", { className: "nowrap" }, score)));
  }
  let SteadyLine = null;

  function Commentary({ moments, index, pick }) {
    SteadyLine ??= React.memo(Line);
    const list = React.useRef();
    const [keyOnly, setKeyOnly] = React.useState(false);
    React.useEffect(() => {
      const line = list.current.querySelector("[aria-current]");
      if (line) list.current.scrollTop = line.offsetTop - list.current.clientHeight / 2 + line.clientHeight / 2;
    }, [index, keyOnly]);
    const lines = moments.map((moment, each) =>
      (!keyOnly || moment.kind !== "play" || each === index) &&
      h(SteadyLine, { key: each, moment, index: each, current: each === index, pick }));
    return h("div", { className: "commentary" },
      h("div", { className: "cluster between" },
        h("h3", null, "Commentary"),
        h("label", { className: "check small" }, h("input", { type: "checkbox", checked: keyOnly, onChange: () => setKeyOnly(!keyOnly) }), "Scores and notes only")),
      h("ol", { ref: list, tabIndex: 0, "aria-label": "Commentary" }, lines));
  }

  function Replay({ path, viewBox, ground, caption, live }) {
    const root = React.useRef();
    const writeAddress = React.useRef();
    const [, redraw] = React.useReducer((count) => count + 1, 0);
    // `null` stays with the latest event. An amend can give several moments one seq.
    const [place, setPlace] = React.useState(() => ({ seq: seqInAddress() }));
    const [playing, setPlaying] = React.useState(false);
    const [speed, setSpeed] = React.useState(1);
    const moments = (held.path === path && held.moments) || [];
    const last = moments.length - 1;
    // A match that is over opens at its first play, as the field is empty at its end.
    const [wasLive] = React.useState(live);
    const firstPlay = moments.findIndex(({ kind, position }) => kind !== "break" && position);
    let index = place.seq === null ? (wasLive || firstPlay < 0 ? last : firstPlay) : Math.max(0, moments.findLastIndex(({ seq }) => seq <= place.seq));
    if (moments[place.index]?.seq === place.seq) index = place.index;
    const moment = moments[index];

    const pick = React.useCallback((wanted) => {
      const at = Math.min(Math.max(wanted, 0), held.moments.length - 1);
      const following = live && at === held.moments.length - 1;
      setPlace(following ? { seq: null } : { seq: held.moments[at].seq, index: at });
      if (following) setPlaying(false);
    }, [live]);

    function jump() {
      setPlaying(false);
      setPlace({ seq: seqInAddress() });
      if (seqInAddress() !== null) root.current.querySelector(".stage")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
    }
    useListener("feed", redraw);
    useListener("addresschange", jump);

    React.useEffect(() => {
      mounted = path;
      flickroll.followPage();
      return () => {
        mounted = seqShown = null;
      };
    }, [path]);
    React.useEffect(jump, [path, moments.length > 0]);

    React.useEffect(() => {
      seqShown = moment?.seq ?? null;
      tell("momentchange");
    }, [moment]);

    React.useEffect(() => {
      if (moment?.position !== null) return undefined;
      let timer;
      const ask = () => fetchPositions(index).catch(() => {}).then(() => { timer &&= setTimeout(ask, 2000); });
      timer = setTimeout(ask, 60);
      return () => { timer = clearTimeout(timer); };
    }, [moment, moment?.position]);

    // Browsers limit how often an address may change, so it waits for the scrubbing to rest.
    React.useEffect(() => {
      // A click on the worm may have set a newer address meanwhile.
      const before = location.href;
      const write = () => location.href === before && location.pathname === path &&
        !document.body.classList.contains("waiting") &&
        history.replaceState(null, "", addressAt(place.seq));
      const timer = setTimeout(write, 120);
      writeAddress.current = write;
      return () => clearTimeout(timer);
    }, [place]);
    // A new drawing of the page may make a new replay, which starts from the address.
    React.useEffect(() => () => writeAddress.current(), []);

    React.useEffect(() => {
      if (!playing) return undefined;
      if (index >= last) return setPlaying(false);
      const timer = setTimeout(() => pick(index + 1), (moment.kind === "play" ? 1 : 2) * STEP_MS / speed);
      return () => clearTimeout(timer);
    }, [playing, index, speed]);

    function toggle() {
      if (!playing && index >= last) pick(0);
      setPlaying(!playing);
    }

    function onKeyDown(event) {
      const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
      if (wanted === undefined || event.altKey || event.metaKey || event.target.type === "range") return;
      event.preventDefault();
      pick(wanted);
    }

    if (!moment) return h("div", { ref: root, className: "replay loading" }, h("p", { className: "muted" }, "Loading the replay…"));

    const button = (name, label, onClick, style = "quiet") =>
      h("button", { type: "button", className: `button ${style}`, "aria-label": label, title: label, onClick }, icon(name));
    return h("div", { ref: root, className: "replay", onKeyDown },
      h("div", { className: "stage" },
        viewBox && h("svg", { className: "picture", viewBox, role: "img", "aria-label": `The field. ${caption}` },
          h("g", { dangerouslySetInnerHTML: { __html: ground } }),
          h("g", { className: "position", dangerouslySetInnerHTML: { __html: moment.position ?? "" } })),
        h("p", { className: "now", "aria-live": playing ? "off" : "polite" },
          h("span", { className: "now-score" }, h("b", null, moment.score), h("small", null, moment.when)),
          h("span", null, moment.text)),
        h("input", { type: "range", min: 0, max: last, value: index, "aria-label": "Moment", "aria-valuetext": `Event ${index + 1} of ${last + 1}`, onChange: ({ target }) => pick(Number(target.value)) }),
        h("div", { className: "controls" },
          button("first", "To the start", () => pick(0)),
          button("back", "One event back", () => pick(index - 1)),
          button(playing ? "pause" : "play", playing ? "Pause" : "Play", toggle, "primary"),
          button("on", "One event on", () => pick(index + 1)),
          button("last", live ? "Follow live" : "To the end", () => pick(last)),
          h("button", { type: "button", className: "button quiet", "aria-label": `Speed ${speed}×`, onClick: () => setSpeed(SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length]) }, `${speed}×`)),
        caption && h("p", { className: "note" }, caption)),
      h(Commentary, { moments, index, pick }));
  }

  Object.assign(flickroll, { Replay, cursorAt, takeFeed, goToMoment, momentShown: () => seqShown });
})();
