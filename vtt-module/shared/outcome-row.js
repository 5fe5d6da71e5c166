/** @import { AttackView, Correction, Die, Verdict } from "#protocol" */
/** @import { Child } from "./dom.js" */
import { dieFace, sealedDie } from "./die.js";
import { h } from "./dom.js";
import { t } from "./text.js";
import {
  bandLine,
  circumstances,
  damageDetail,
  headline,
  partyName,
  reactionName,
  resultName,
  score,
  stateLine,
} from "./wording.js";

const VOID_STATES = ["cancelled", "superseded", "undone"];
const TOLD_EFFECTS = ["fatigue", "reeling", "knocked_down"];
const UNREMARKABLE_THROWS = ["tapped", "automatic"];

/** @param {AttackView} attack */
export const isVoid = (attack) => VOID_STATES.includes(attack.state);

/**
 * One attack in any state: who, the dice, the sum and target, the verdict, a line to narrate, damage and corrections.
 * @param {AttackView} attack
 * @param {object} [options]
 * @param {boolean} [options.fresh] The dice tumble before the verdict shows.
 * @param {boolean} [options.large]
 * @param {string} [options.viewer] The seat whose good and bad news the colours follow.
 * @param {Child} [options.actions] Buttons to put at its foot.
 */
export function outcomeRow(attack, { fresh = false, large = false, viewer, actions } = {}) {
  const { verdict } = attack;
  const stands = verdict && !isVoid(attack);
  return h(
    "div",
    {
      key: attack.id,
      class: ["sf-outcome", `sf-${tone(attack, viewer)}`, fresh && "sf-fresh", large && "sf-large"],
      "data-attack": attack.id,
      "data-state": attack.state,
      "data-result": verdict?.result,
    },
    h("p", { class: "sf-headline" }, headline(attack)),
    h(
      "div",
      // New dice make a new element, which tumbles again.
      { class: "sf-roll", key: `roll ${rolledDice(attack).length}` },
      h("span", { class: "sf-dice" }, diceOf(attack)),
      verdict && sum(verdict),
      verdict && h("strong", { class: "sf-verdict sf-after" }, resultName(attack, verdict)),
      (attack.state !== "resolved" || !verdict) && h("span", { class: "sf-state" }, stateLine(attack)),
    ),
    stands && verdict.band && h("p", { class: "sf-band sf-after", key: "band" }, bandLine(attack)),
    h("p", { class: "sf-notes sf-after", key: "notes" }, stands && damageNote(attack), notes(attack).map(tag)),
    attack.corrections.map((correction) => correctionLine(attack, correction)),
    actions && h("div", { class: "sf-actions", key: "actions" }, actions),
  );
}

/** @param {string} text */
export const tag = (text) => h("span", { class: "sf-tag" }, text);

/**
 * Good or bad news for the players, or for the viewer where players are on both sides.
 * @param {AttackView} attack
 * @param {string | undefined} viewer
 */
function tone(attack, viewer) {
  if (isVoid(attack)) return "void";
  if (!attack.verdict) return "open";
  const { seat } = attack.attacker;
  const playerActs = attack.terms.type === "split" && seat !== null && seat !== "gm";
  const cheersActor = playerActs && (viewer === "gm" || viewer !== attack.defender?.seat);
  return attack.verdict.hit === cheersActor ? "good" : "bad";
}

/** @param {AttackView} attack */
const rolledDice = (attack) => attack.dice.filter((die) => die.purpose !== "damage");

/** @param {AttackView} attack */
function diceOf(attack) {
  const dice = rolledDice(attack);
  if (!dice.length) {
    const halfIn = attack.terms.type === "split" && attack.state === "waiting" && attack.waiting_for.length === 1;
    return (halfIn || attack.state === "queued") && sealedDie();
  }
  const competes = (/** @type {Die} */ die) =>
    attack.terms.type === "defense" && (die.purpose === "defender" || die.purpose === "reroll");
  const kept = dice.find((die) => competes(die) && die.face === attack.verdict?.face);
  return [
    dice.map((die) => dieFace(die, !kept || !competes(die) || die === kept)),
    attack.unused.map((die) => dieFace(die, false)),
  ];
}

/** @param {Verdict} verdict */
function sum(verdict) {
  const { face, modifier } = verdict;
  const working = modifier && t("outcome.sum", { face, sign: modifier < 0 ? "−" : "+", modifier: Math.abs(modifier) });
  return h("span", { class: "sf-sum sf-after" }, working ? `${working} ` : null, h("b", null, score(verdict)));
}

/** @param {AttackView} attack */
function damageNote({ damage }) {
  if (!damage) return null;
  const detail = damageDetail(damage);
  const total = h("b", null, t("outcome.damage", { total: damage.total }));
  return h("span", { class: "sf-damage", key: "damage" }, total, detail && ` (${detail})`);
}

/** @param {AttackView} attack */
function notes(attack) {
  const throws = new Set(rolledDice(attack).map((die) => die.how));
  const nameOf = (/** @type {string} */ figure) =>
    partyName(figure === attack.defender?.figure ? attack.defender : attack.attacker);
  const effects = isVoid(attack) ? [] : attack.effects.filter(({ kind }) => TOLD_EFFECTS.includes(kind));
  const castShield = attack.reactions.some(({ reaction }) => reaction.kind === "shield");
  return [
    ...effects.map(({ kind, amount, figure }) => t(`effect.${kind}`, { amount, name: nameOf(figure) })),
    ...attack.reactions.map(({ reaction }) => reactionName(reaction)),
    ...(attack.shielded && !castShield ? [t("outcome.shielded")] : []),
    ...circumstances(attack),
    ...[...throws].filter((how) => !UNREMARKABLE_THROWS.includes(how)).map((how) => t(`how.${how}`)),
    ...(attack.flagged ? [t("outcome.flagged")] : []),
  ];
}

/**
 * @param {AttackView} attack
 * @param {Correction} correction
 */
function correctionLine(attack, { kind, verdict, damage }) {
  const what = t(`correction.${kind}`);
  const before = [
    verdict && resultName(attack, verdict),
    verdict && score(verdict),
    damage && t("outcome.damage", { total: damage.total }),
  ].filter(Boolean);
  return h(
    "p",
    { class: "sf-correction" },
    before.length ? t("outcome.was", { what, before: before.join(", ") }) : what,
  );
}
