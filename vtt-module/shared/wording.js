// An attack in words. Every number here is the service's: nothing is worked out.
/** @import { Adjustment, AttackView, Damage, DefenseTerms, PartyView, Reaction, Verdict } from "#protocol" */
import { signed, t } from "./text.js";

const STANDING = ["armor", "shield", "reeling", "weakened"];
const FLAGS = /** @type {const} */ (["advantage", "disadvantage", "best_of_three", "auto_crit", "no_crit"]);

/** @param {PartyView | null} party */
export const partyName = (party) => (party ? (party.name ?? t("party.hidden")) : t("party.fate"));

/** @param {AttackView} attack */
export const isSpell = ({ terms }) => terms.type === "split" && Boolean(terms.kind?.endsWith("spell"));

/** @param {AttackView} attack */
export const isCheck = ({ terms }) => terms.type === "split" && terms.kind === "check";

/** @param {AttackView} attack */
export function headline(attack) {
  const { weapon } = attack;
  const names = { attacker: partyName(attack.attacker), defender: partyName(attack.defender), weapon };
  if (isSpell(attack)) {
    return t(attack.defender ? "attack.casts_at" : "attack.casts", { ...names, weapon: weapon ?? t("attack.a_spell") });
  }
  if (isCheck(attack) || !attack.defender) return t(weapon ? "attack.check_for" : "attack.check", names);
  return t(weapon ? "attack.attacks_with" : "attack.attacks", names);
}

/**
 * @param {AttackView} attack
 * @param {Verdict} verdict
 */
export function resultName(attack, { result }) {
  if (attack.terms.type === "defense" && result === "miss") return t("result.dodged");
  return t(isSpell(attack) && result.endsWith("_weapon") ? `result.spell.${result}` : `result.${result}`);
}

/** @param {Verdict} verdict */
export function score({ total, target }) {
  if (total === null) return "";
  return target === null ? String(total) : t("outcome.against", { total, target });
}

/** @param {AttackView} attack */
export function bandLine(attack) {
  if (!attack.verdict?.band) return "";
  const name = partyName(attack.terms.type === "defense" ? attack.defender : attack.attacker);
  return t(`band.${attack.verdict.band}`, { name, variant: attack.id });
}

/** @param {Damage} damage */
export function damageDetail({ parts, multiplier, stopped }) {
  const plain = parts.length === 1 && multiplier === 1 && !stopped;
  const rolled = plain ? parts[0].kind : parts.map(({ amount, kind }) => `${amount} ${kind}`.trim()).join(" + ");
  return [
    rolled,
    multiplier > 1 && t("outcome.multiplied", { multiplier }),
    stopped && t("outcome.stopped", { stopped }),
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {AttackView} attack */
export function stateLine(attack) {
  const names = attack.waiting_for.map((side) => partyName(attack[side])).join(", ");
  return t(`state.${attack.state}`, { names });
}

/**
 * The whole outcome as a sentence, for a screen reader or a notice.
 * @param {AttackView} attack
 */
export function outcomeSentence(attack) {
  const { verdict, damage } = attack;
  const parts = [
    headline(attack),
    verdict && score(verdict),
    verdict && resultName(attack, verdict),
    damage && t("outcome.damage", { total: damage.total }),
    (attack.state !== "resolved" || !verdict) && stateLine(attack),
  ];
  return `${parts.filter(Boolean).join(". ")}.`;
}

/** @param {Adjustment} adjustment */
export function adjustmentName({ label, amount }) {
  return `${STANDING.includes(label) ? t(`standing.${label}`) : label} ${signed(amount)}`;
}

/** @param {Reaction} reaction */
export const reactionName = ({ name, kind, bonus = "" }) => t(`offer.${kind}`, { name, bonus: withSign(bonus) });

/** @param {string} formula */
const withSign = (formula) => (/^[-+−]/.test(formula) ? formula.replace("-", "−") : `+${formula}`);

/**
 * What sets this attack apart from a plain one.
 * @param {AttackView} attack
 */
export function circumstances(attack) {
  const { terms } = attack;
  const ofTheRule =
    terms.type === "defense"
      ? defenseCircumstances(terms)
      : [
          terms.dice && terms.dice !== 3 && t("term.dice", { count: terms.dice }),
          ...(terms.standing ?? [])
            .filter(({ label }) => !terms.waive?.some((waived) => waived === label))
            .map(adjustmentName),
          ...(terms.adjustments ?? []).map(adjustmentName),
        ];
  const secrecy = [
    attack.hide_attacker && attack.attacker.name && t("term.hide_attacker"),
    attack.blind && t("term.blind"),
  ];
  return /** @type {string[]} */ ([...ofTheRule, ...secrecy].filter(Boolean));
}

/** @param {DefenseTerms} terms */
function defenseCircumstances(terms) {
  return [
    ...FLAGS.map((flag) => terms[flag] && t(`term.${flag}`)),
    terms.cover && terms.cover !== "none" && t(`term.cover.${terms.cover}`),
    terms.bonus_dice && t("term.bonus_dice", { dice: withSign(terms.bonus_dice) }),
    terms.crit_on && terms.crit_on < 20 && t("term.crit_on", { face: terms.crit_on }),
    terms.base === 12 && t("term.base", { base: terms.base }),
  ];
}

/** @param {number[]} dice Each die's sides: [10, 6, 6] reads "d10 + 2d6". */
export function diceName(dice) {
  const countOf = (/** @type {number} */ sides) => dice.filter((die) => die === sides).length;
  return [...new Set(dice)].map((sides) => t("dice.some", { sides, count: countOf(sides) })).join(" + ");
}
