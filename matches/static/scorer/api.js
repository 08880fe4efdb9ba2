// One match in the public API, reached with its link's key or else with the browser's sign-in.
import { unmarked } from "./words.js";

const PATIENCE_MS = 15_000;

/** The request may or may not have arrived, and is worth sending again. */
export class Unreachable extends Error {}
/** The sign-in has expired or the link was revoked. If `signedIn`, the account has lost the match. */
export class LockedOut extends Error {}

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

async function request(url, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { ...options, signal: patience.signal });
    // A network's own welcome page is not JSON, and so counts as no answer.
    return { status: response.status, body: options.method === "HEAD" ? {} : await response.json() };
  } catch {
    throw new Unreachable();
  } finally {
    clearTimeout(timer);
  }
}

/** Gives a function of a path and a body to post, which answers with the JSON, or with {error}. */
export function matchApi({ id, key }) {
  function send(path, body) {
    const proof = key ? { Authorization: `Bearer ${key}` } : { "X-CSRFToken": csrfToken() };
    return request(`/api/v1/matches/${id}/${path}`, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", ...proof },
      body: body && JSON.stringify(body),
    });
  }

  return async (path, body) => {
    let answer = await send(path, body);
    if (answer.status === 403 && answer.body.error?.message.startsWith("CSRF")) {
      await request(location.pathname, { method: "HEAD" }); // sets the cookie afresh
      answer = await send(path, body);
    }
    const { status, body: json } = answer;
    if (json.error) json.error.message = json.error.plain ?? unmarked(json.error.message);
    // To someone who is signed out, a private club's match does not exist.
    if (status === 401 || status === 404 || (!body && json.error?.code === "forbidden")) {
      const signedIn = !key && (await request("/api/v1/account/", {})).status === 200;
      throw Object.assign(new LockedOut(json.error?.message), { signedIn });
    }
    if (status >= 500 || status === 429 || (status >= 400 && !json.error)) throw new Unreachable(json.error?.message);
    return json;
  };
}
