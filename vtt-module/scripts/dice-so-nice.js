// Each browser animates the dice in its own view, so nobody is shown one that the service withheld.
/** @import { Die, Snapshot, Update } from "#protocol" */
import { pause } from "./foundry.js";

const LONGEST_WAIT_MS = 4000;
const THROWN_BY_A_SIDE = ["attacker", "defender", "reroll"];

/** @type {Map<number, string[]>} */
const shown = new Map();

/**
 * Rolls the dice that this event reveals.
 * @param {Snapshot | Update} event
 * @returns {Promise<unknown> | undefined} Settles when they have landed, or the wait is up.
 */
export function rollIn3d(event) {
  const { dice3d } = game;
  if (!dice3d) return;
  if (event.type === "snapshot") shown.clear();
  const revealed = (event.attacks ?? []).flatMap(({ id, dice, unused }) => {
    const thrown = [...dice, ...unused].filter((die) => THROWN_BY_A_SIDE.includes(die.purpose));
    const seen = shown.get(id) ?? [];
    shown.set(
      id,
      thrown.map((die) => JSON.stringify(die)),
    );
    return thrown.filter((die) => {
      const place = seen.indexOf(JSON.stringify(die));
      return place < 0 || !seen.splice(place, 1);
    });
  });
  // A real die has been seen to land already.
  const virtual = revealed.filter(({ how }) => !how.endsWith("typed"));
  if (event.type === "snapshot" || !virtual.length) return;
  const landing = [...new Set(virtual.map(({ by }) => by))].map(async (name) => {
    const roll = asRoll(virtual.filter(({ by }) => by === name));
    return dice3d.showForRoll(roll, game.users.find((user) => user.name === name) ?? game.user, false);
  });
  return Promise.race([Promise.allSettled(landing), pause(LONGEST_WAIT_MS)]);
}

/** @param {Die[]} dice */
function asRoll(dice) {
  const faces = dice.map(({ face, sides }) => face || sides);
  const terms = dice.flatMap(({ sides }, place) => [
    { class: "OperatorTerm", operator: "+", evaluated: true },
    { class: "Die", number: 1, faces: sides, results: [{ result: faces[place], active: true }], evaluated: true },
  ]);
  const formula = dice.map(({ sides }) => `1d${sides}`).join(" + ");
  const total = faces.reduce((sum, face) => sum + face);
  return Roll.fromData(/** @type {any} */ ({ class: "Roll", formula, terms: terms.slice(1), total, evaluated: true }));
}
