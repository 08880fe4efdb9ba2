// The oval: where the ball is, and who is injured where. Home kicks to the right.
import { svg } from "../../dom.js";
import { SIDES } from "../../words.js";

const HOME_SPOTS = { centre: [150, 60], defense: [42, 60], midfield: [150, 60], wing: [150, 19], forward: [258, 60] };

function spot(side, zone) {
  const [x, y] = HOME_SPOTS[zone];
  return side === "away" ? [300 - x, 120 - y] : [x, y];
}

function injury(side, zone) {
  const [x, y] = spot(side, zone);
  return svg(
    "g",
    { class: `injury ${side}`, transform: `translate(${x + (side === "home" ? -19 : 19)} ${y})` },
    svg("circle", { r: 6.5 }),
    svg("path", { d: "M-3.5 0h7M0-3.5v7" }),
  );
}

export function ground(state) {
  const side = state.possession;
  const [x, y] = spot(side, state.zone);
  return svg(
    "svg",
    { class: "ground", viewBox: "0 0 300 120", "aria-hidden": "true" },
    svg("rect", { class: "grass", x: 6, y: 2, width: 288, height: 116, rx: 110, ry: 58 }),
    svg("path", { class: "chalk", d: "M62 10a75 75 0 0 1 0 100M238 10a75 75 0 0 0 0 100M120 36h60v48h-60zM6 54h13v12H6M294 54h-13v12h13" }),
    svg("circle", { class: "chalk", cx: 150, cy: 60, r: 7 }),
    svg(
      "g",
      { class: `ball ${side ?? ""}`, style: `transform: translate(${x}px, ${y}px)` },
      svg("circle", { r: 12 }),
      svg("ellipse", { rx: 7.5, ry: 4.8, transform: "rotate(-30)" }),
      side && svg("path", { d: side === "home" ? "M16-6l7 6-7 6z" : "M-16-6l-7 6 7 6z" }),
    ),
    SIDES.map((hurt) => state.injured[hurt].map((zone) => injury(hurt, zone))),
  );
}
