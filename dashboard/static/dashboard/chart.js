// The Dash component behind dashboard/charts.py. Plotly is large, so it is fetched only once a
// chart is about to be seen, when the rest of the page is already there. Until then, the server's
// sketch of the chart shows.
(() => {
  const { h } = flickroll;
  const CONFIG = { displayModeBar: false, scrollZoom: false, doubleClick: false, showTips: false };
  const VARIABLE = /^var\((--[\w-]+)\)(?:\/([\d.]+))?$/;
  const REACH = 8;
  let loading = null;

  function loadPlotly() {
    loading ??= new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { onload: resolve, onerror: reject });
      script.src = document.querySelector("meta[name=plotly]").content;
      document.head.append(script);
    }).catch((error) => {
      loading = null;
      throw error;
    });
    return loading;
  }

  // Plotly knows no CSS variables: give it a copy with their present values.
  function themed(value, style) {
    if (Array.isArray(value)) return value.map((part) => themed(part, style));
    if (value && typeof value === "object") {
      return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, themed(part, style)]));
    }
    const [, name, opacity] = (typeof value === "string" && value.match(VARIABLE)) || [];
    const found = name && style.getPropertyValue(name).trim();
    if (!found) return value;
    if (!opacity) return found;
    return `rgba(${found.match(/\w\w/g).map((pair) => parseInt(pair, 16))},${opacity})`;
  }

  // Where the axes lie within the plot, measured from what is drawn. Null until it is.
  function areaOf(plot) {
    const box = plot.querySelector(".nsewdrag")?.getBoundingClientRect();
    if (!box) return null;
    const origin = plot.getBoundingClientRect();
    const [first, last] = plot.layout.xaxis.range;
    return {
      left: box.left - origin.left, top: box.top - origin.top, width: box.width, height: box.height,
      toPixel: (seq) => ((seq - first) / (last - first)) * box.width,
      toSeq: (pixel) => first + (pixel / box.width) * (last - first),
    };
  }

  function placeCursor(plot, cursor) {
    const area = areaOf(plot);
    const seq = flickroll.momentShown();
    cursor.hidden = !area || seq === null;
    if (cursor.hidden) return;
    const left = area.left + Math.min(Math.max(area.toPixel(seq), 0), area.width);
    Object.assign(cursor.style, { left: `${left}px`, top: `${area.top}px`, height: `${area.height}px` });
  }

  // A marker within reach is what was meant: on a phone, one pixel is more than one event.
  function seqAt(plot, clientX) {
    const area = areaOf(plot);
    const pixel = clientX - plot.getBoundingClientRect().left - area.left;
    const distance = (seq) => Math.abs(area.toPixel(seq) - pixel);
    const marked = plot.data.filter(({ mode }) => mode === "markers").flatMap(({ x }) => x);
    const [nearest] = marked.filter((seq) => distance(seq) < REACH).sort((a, b) => distance(a) - distance(b));
    return nearest ?? Math.round(area.toSeq(pixel));
  }

  function Chart({ data, layout, alt, height, moments, sketch }) {
    const plot = React.useRef();
    const cursor = React.useRef();
    const [state, setState] = React.useState("waiting");
    const [drawn, setDrawn] = React.useState(false);

    React.useEffect(() => {
      const element = plot.current;
      const observer = new IntersectionObserver((entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        loadPlotly().then(() => setState("ready"), () => setState("failed"));
      }, { rootMargin: "900px" });
      observer.observe(element);
      return () => {
        observer.disconnect();
        window.Plotly?.purge(element);
      };
    }, []);

    React.useEffect(() => {
      if (state !== "ready") return undefined;
      const element = plot.current;
      const follow = () => cursor.current && placeCursor(element, cursor.current);
      const draw = () => {
        if (!element.clientWidth) return;
        const style = getComputedStyle(element);
        const sized = { ...themed(layout, style), height, width: element.clientWidth };
        Plotly.react(element, themed(data, style), sized, CONFIG).then(follow).then(() => setDrawn(true));
      };
      // This also draws for the first time.
      const resizing = new ResizeObserver(() => requestAnimationFrame(draw));
      resizing.observe(element);
      document.addEventListener("themechange", draw);
      document.addEventListener("momentchange", follow);
      return () => {
        resizing.disconnect();
        document.removeEventListener("themechange", draw);
        document.removeEventListener("momentchange", follow);
      };
    }, [state, data, layout, height]);

    // Plotly covers the page between press and release, so no click reaches the chart.
    function onPointerDown(press) {
      if (!moments || press.button || !areaOf(plot.current)) return;
      const listening = new AbortController();
      const release = ({ type, clientX, clientY }) => {
        listening.abort();
        const still = Math.hypot(clientX - press.clientX, clientY - press.clientY) < REACH;
        if (type === "pointerup" && still && plot.current) flickroll.goToMoment(seqAt(plot.current, clientX));
      };
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal: listening.signal });
    }

    return h("div", { className: `chart ${state}${moments ? " moments" : ""}`, style: { height }, role: "img", "aria-label": alt, onPointerDown },
      !drawn && sketch && h("div", { dangerouslySetInnerHTML: { __html: sketch } }),
      h("div", { ref: plot, className: "plot" }),
      moments && h("div", { ref: cursor, className: "chart-cursor", hidden: true }),
      !drawn && !sketch && h("p", { className: "muted" }, alt));
  }

  flickroll.Chart = Chart;
})();
