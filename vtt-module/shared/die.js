import { h } from "./dom.js";
import { t } from "./text.js";

/**
 * A die in its own shape, showing a face.
 * @param {{ sides: number, face: number, purpose?: string }} die
 * @param {boolean} [kept]
 */
export function dieFace({ sides, face, purpose = "defender" }, kept = true) {
  return h(
    "span",
    {
      class: ["sf-die", `sf-d${sides}`, `sf-die-${purpose}`, !kept && "sf-die-unkept"],
      role: "img",
      "aria-label": t(kept ? "dice.shows" : "dice.not_kept", { sides, face }),
    },
    h("span", null, face),
  );
}

/** Dice that are thrown, and that nobody may see yet. */
export function sealedDie() {
  return h(
    "span",
    { class: "sf-die sf-d6 sf-die-sealed", role: "img", "aria-label": t("dice.sealed") },
    h("span", null, "?"),
  );
}
