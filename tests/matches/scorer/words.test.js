import assert from "node:assert/strict";
import { test } from "node:test";
import { shortNames } from "../../../matches/static/scorer/words.js";

test("long names are shortened to the first words that tell them apart", () => {
  for (const [home, away, ...short] of [
    ["Ada Voss", "Ada Diaz", "Ada Voss", "Ada Diaz"],
    ["Ada Voss", "Bram Okafor", "Ada Voss", "Bram Okafor"],
    ["Siobhán O’Callaghan", "The Mighty Reds", "Siobhán", "The Mighty"],
    ["Manchester City", "Manchester United", "City", "United"],
    ["Zoë Müller-Lüdenscheidt", "Bo", "Zoë", "Bo"],
    ["José María Núñez de la Peña", "José María Fernández", "Núñez", "Fernández"],
    ["The Riverside Rovers", "The Hilltop Harriers", "Riverside", "Hilltop"],
    ["Christopher Lee", "Christopher Lee Junior", "Christopher Lee", "Christopher Lee Junior"],
  ]) {
    assert.deepEqual(Object.values(shortNames({ home, away })), short);
  }
});
