// A figure's state in the fight, with the controls to change it.
/** @import { FigureView, Pool, SetCondition } from "#protocol" */
/** @import { App } from "../app.js" */

import { button, chip, numberInput } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { tag } from "../shared/outcome-row.js";
import { t } from "../shared/text.js";

/** @typedef {Omit<SetCondition, "type" | "id" | "figure">} Change */

/** @param {Pick<FigureView, "sheet">} figure */
export function numbersOf({ sheet }) {
  if (!sheet) return "";
  if (sheet.type === "defense") return t("figure.ac", { ac: sheet.ac });
  return t("figure.dx", { dx: sheet.dx, stops: (sheet.armor ?? 0) + (sheet.shield ?? 0) });
}

/**
 * What anyone who sees the figure should know at a glance.
 * @param {FigureView} figure
 */
export function statusTags({ status, hidden, condition }) {
  const names = [
    status !== "up" && `status.${status}`,
    hidden && "figure.hidden",
    condition?.shield_from && "outcome.shielded",
  ];
  return names.map((name) => name && tag(t(name)));
}

/**
 * @param {Pool} pool
 * @param {Node} [points] In place of the plain number.
 */
export function poolBar({ kind, left, full }, points) {
  const props = { class: ["pool", left <= full / 4 && "low"], key: kind, vars: { left: Math.max(left, 0) / full } };
  return h(
    "span",
    props,
    h("small", null, t(`pool.${kind}`)),
    points ?? h("b", null, left),
    h("small", null, `/ ${full}`),
  );
}

/**
 * @param {App} app
 * @param {FigureView} figure
 * @param {Change} change
 */
const setCondition = (app, figure, change) => app.send({ type: "set_condition", figure: figure.id, ...change });

/**
 * @param {App} app
 * @param {FigureView} figure
 */
export function poolFields(app, figure) {
  return figure.pools.map((pool) => {
    const set = (/** @type {number | null} */ left) => {
      const lost = pool.full - (left ?? pool.left);
      // Points given back to ST heal wounds before they mend fatigue.
      const fatigue = Math.min(figure.condition?.fatigue ?? 0, lost);
      const change = { hp: { wounds: lost }, fp: { fatigue: lost }, st: { wounds: lost - fatigue, fatigue } };
      return setCondition(app, figure, change[pool.kind]);
    };
    const label = t("pool.left", { name: figure.name, pool: t(`pool.${pool.kind}`) });
    return poolBar(
      pool,
      numberInput(pool.left, set, { min: -999, max: pool.full, required: true, "aria-label": label }),
    );
  });
}

/**
 * Stances to choose, and a button to end each state that the fight has left.
 * @param {App} app
 * @param {FigureView} figure
 */
export function conditionChips(app, figure) {
  const { condition } = figure;
  if (!condition) return null;
  const ender = (/** @type {string} */ label, /** @type {Change} */ change) =>
    button(label, () => setCondition(app, figure, change), { class: "chip warn" });
  const stance = (/** @type {"defend" | "dodge"} */ name) =>
    chip(t(`stance.${name}`), figure.stance === name, () =>
      setCondition(app, figure, { stance: figure.stance === name ? "none" : name }),
    );
  const lost = (/** @type {"dropped" | "broken"} */ how) =>
    condition[how]?.map((weapon) =>
      ender(t(`condition.${how}`, { weapon }), { [how]: condition[how]?.filter((other) => other !== weapon) }),
    );
  return [
    figure.rule === "split" && figure.status === "up" && [stance("defend"), stance("dodge")],
    condition.knocked_down && ender(t("condition.knocked_down"), { knocked_down: false }),
    condition.reeling && ender(t("condition.reeling"), { reeling: false }),
    condition.reaction_spent && ender(t("condition.reaction_spent"), { reaction_spent: false }),
    lost("dropped"),
    lost("broken"),
    Boolean(condition.fatigue) &&
      button(t("condition.rest"), () => app.send({ type: "rest", minutes: 15, figures: [figure.id] }), {
        class: "chip",
      }),
  ];
}
