// Short ways to write a hockey stream, and seeded random ones.
import { forecaster } from "../../../matches/static/scorer/forecast.js";
import hockeyForecast from "../../../matches/static/scorer/pads/hockey/forecast.js";

const forecastOf = (detail) => {
  const rules = { periods: 2, offside: true, detail };
  return forecaster(hockeyForecast({}, rules), rules);
};
export const FULL = forecastOf("full");
export const KEY = forecastOf("key");

export const START = { type: "period_start" };
export const UNDO = { type: "undo" };
export const note = (text) => ({ type: "note", text });
export const bully = (half, t) => ({ type: "bully", half, t });
export const flick = (outcome, t, more) => ({ type: "flick", outcome, t, ...more });
export const goal = (side, t) => flick("goal", t, { side, at: [side === "home" ? 90 : 10, 30] });
export const amend = (target, ...events) => ({ type: "amend", target, events });

export function score(forecast, stream) {
  const { home, away } = forecast.state(stream).score;
  return `${home.points}–${away.points}`;
}

/** Gives a function that picks a whole number below its argument. */
export function seeded(seed) {
  let state = seed * 7919 + 1;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}
