// The drawn pitch. Around it is a border, in which a tap means that the ball went out.
import { svg } from "../../dom.js";
import { SIDES } from "../../words.js";
import { OWN_LINE } from "./geometry.js";

const BORDER = 7;
const LINES = "M0 0h100v60H0zM50 0v60M0 12a16 16 0 0 1 16 16v4A16 16 0 0 1 0 48M100 12a16 16 0 0 0-16 16v4a16 16 0 0 0 16 16";
const NAME_LETTERS = 12;

/** From the log's yards to the screen's, or back. */
export const turn = ([x, y], turned) => (turned ? [100 - x, 60 - y] : [x, y]);

export function drawPitch({ names, turned, ball, side, mark, onTap }) {
  const at = (point) => {
    const [x, y] = turn(point, turned);
    return { cx: x, cy: y };
  };

  function onclick(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(event.currentTarget.getScreenCTM().inverse());
    onTap(turn([x, y], turned).map((yards) => Math.round(yards * 10) / 10));
  }

  function end(owner) {
    const left = turn([OWN_LINE[owner], 0], turned)[0] === 0;
    const letters = [...names[owner]];
    const name = letters.length > NAME_LETTERS ? `${letters.slice(0, NAME_LETTERS - 1).join("")}…` : names[owner];
    return svg(
      "g",
      { class: `end ${owner}` },
      svg("rect", { x: left ? -3 : 100, y: 27, width: 3, height: 6 }),
      svg("text", { x: left ? 0 : 100, y: -2.3, "text-anchor": left ? "start" : "end" }, left ? `${name} →` : `← ${name}`),
    );
  }

  const [from, to] = [ball && at(ball), mark && at(mark)];
  return svg(
    "svg",
    {
      id: "pitch",
      viewBox: `${-BORDER} ${-BORDER} ${100 + 2 * BORDER} ${60 + 2 * BORDER}`,
      role: "img",
      "aria-label": `The pitch. ${names.home} attacks to the ${turned ? "left" : "right"}. The arrow keys place the ball.`,
      onclick,
    },
    svg("rect", { class: "border", x: -BORDER, y: -BORDER, width: 100 + 2 * BORDER, height: 60 + 2 * BORDER, rx: 4 }),
    svg("rect", { class: "cloth", width: 100, height: 60 }),
    svg("path", { class: "chalk", d: LINES }),
    svg("path", { class: "chalk dashed", d: "M25 0v60M75 0v60" }),
    svg("path", { class: "chalk spots", d: "M7 30h0M93 30h0" }),
    svg("text", { class: "out", x: 50, y: 64.7 }, "Tap the border when the ball goes out"),
    SIDES.map(end),
    from && to && svg("path", { class: "trail", d: `M${from.cx} ${from.cy}L${to.cx} ${to.cy}` }),
    from && svg("circle", { class: `ball ${side ?? ""}`, r: 1.9, ...from }),
    to && svg("circle", { class: "mark", r: 2.6, ...to }),
  );
}
