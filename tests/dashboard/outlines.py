"""Comparing the HTML that the server sends with what Dash draws from the same components."""

# An element's tree, without our own components, which Dash fills in further.
_OUTLINE = """(root) => {
  const outline = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.matches(".chart, .replay, .search, .menu, .match-clock, .deck")) return node.localName;
    const attributes = [...node.attributes].filter(({ name, value }) => value && name !== "style");
    const written = attributes.map(({ name, value }) => `${name}=${value}`).sort();
    return `\n<${node.localName} ${written} ${node.style.cssText}>${inside(node)}</>`;
  };
  const inside = (node) => [...node.childNodes].map(outline).join("");
  return inside(root);
}"""
_OF_HTML = f"""(html) => ({_OUTLINE})(
  new DOMParser().parseFromString(html, "text/html").getElementById("first-html"))"""


def check_html_is_as_drawn(page):
    sent = page.evaluate(_OF_HTML, page.request.get(page.url).text())
    assert sent.splitlines() == page.locator("#page").evaluate(_OUTLINE).splitlines(), page.url
