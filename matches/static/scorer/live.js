// Hearing of other phones' taps, and of all else that changes a match under an open page.
import { follow } from "../streams/follow.js";

/**
 * Has the outbox catch up at each message of the match's stream, and after each gap in it.
 * @param {{id: number, key: string | null}} match
 * @param {{hear: (version?: number) => void, trouble: unknown}} outbox
 * @returns {() => void} Follows again, if access had ended and has come back.
 */
export function followMatch({ id, key }, outbox) {
  let following = false;

  function resume() {
    if (following || outbox.trouble) return;
    following = true;
    follow(`/api/v1/matches/${id}/live/`, {
      headers: key ? { Authorization: `Bearer ${key}` } : {},
      onMessage: (name, data) => outbox.hear(name === "message" ? data.version : undefined),
      onConnection: () => outbox.hear(),
      onRefused() {
        following = false;
        outbox.hear();
      },
    });
  }

  resume();
  return resume;
}
