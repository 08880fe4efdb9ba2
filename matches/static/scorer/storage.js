// What the phone remembers about one match. Storage may be full or forbidden, and then it throws.

function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

// Not crypto.randomUUID, which browsers withhold on plain http.
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** The newest tab on a match takes it over, so that two never write over each other's queue. */
export function openStorage(name) {
  const key = (part) => `flickroll-score-${name}-${part}`;
  const tab = newId();
  const put = (store, part, text) => attempt(() => (window[store].setItem(key(part), text), true));
  const drop = (store, part) => attempt(() => window[store].removeItem(key(part)));
  const get = (store, part) => attempt(() => window[store].getItem(key(part)));
  const claimed = put("localStorage", "tab", tab);

  return {
    get takenOver() {
      return Boolean(claimed) && (get("localStorage", "tab") ?? tab) !== tab;
    },

    read: (part) => attempt(() => JSON.parse(get("sessionStorage", part) ?? get("localStorage", part))) ?? null,

    /** Whether it is kept. The tab's own storage has a quota of its own, and outlives a reload. */
    write(part, value) {
      if (this.takenOver) return true;
      drop("sessionStorage", part);
      if (value !== null && put("localStorage", part, JSON.stringify(value))) return true;
      drop("localStorage", part);
      return value === null || Boolean(put("sessionStorage", part, JSON.stringify(value)));
    },
  };
}
