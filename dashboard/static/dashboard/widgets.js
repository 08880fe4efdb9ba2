// Small Dash components. React is Dash's, and is loaded by the time that any is drawn.
(() => {
  const h = (...parts) => React.createElement(...parts);

  // The markup comes from dashboard/svg.py, which escapes every text in it.
  const Picture = ({ viewBox, markup, alt }) =>
    h("svg", { className: "picture", viewBox, role: "img", "aria-label": alt, dangerouslySetInnerHTML: { __html: markup } });

  function Menu({ label, options, chosen }) {
    const [value, setValue] = React.useState(chosen);
    React.useEffect(() => setValue(chosen), [chosen]);
    const onChange = ({ target }) => {
      setValue(target.value);
      flickroll.go(target.value);
    };
    const choices = options.map(([address, text]) => h("option", { key: address, value: address }, text));
    return h("label", { className: "menu" }, h("span", null, label), h("select", { value, onChange }, choices));
  }

  function Search({ label, query }) {
    const input = React.useRef();
    const timer = React.useRef();
    React.useEffect(() => () => clearTimeout(timer.current), []);
    React.useEffect(() => {
      if (document.activeElement !== input.current) input.current.value = query;
    }, [query]);
    const search = () => {
      const text = input.current.value.trim();
      flickroll.go(location.pathname + (text ? `?${new URLSearchParams({ q: text })}` : ""), { replace: true });
    };
    const searchIn = (delay) => (event) => {
      event.preventDefault();
      clearTimeout(timer.current);
      timer.current = setTimeout(search, delay);
    };
    return h("form", { role: "search", className: "search", onSubmit: searchIn(0) },
      h("input", { ref: input, type: "search", name: "q", maxLength: 100, autoComplete: "off", placeholder: label, "aria-label": label, onInput: searchIn(200) }));
  }

  Object.assign(flickroll, { h, Picture, Menu, Search });
})();
