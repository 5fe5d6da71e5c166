// One-tap chips that change an attack's terms, before it is sent or in an amendment.
/** @import { Adjustment, DefenseTerms, SplitTerms } from "#protocol" */

import { chip, labelled, numberInput, select } from "../shared/controls.js";
import { t } from "../shared/text.js";
import { adjustmentName } from "../shared/wording.js";

/**
 * @template Terms
 * @typedef {(change: (terms: Terms) => Partial<Terms>) => void} Alter Changes each of the attacks.
 */

/** @type {[label: string, term: keyof DefenseTerms, on: unknown, off: unknown][]} */
const SWITCHES = [
  ["chip.advantage", "advantage", true, false],
  ["chip.disadvantage", "disadvantage", true, false],
  ["term.best_of_three", "best_of_three", true, false],
  ["term.cover.half", "cover", "half", "none"],
  ["term.cover.three_quarters", "cover", "three_quarters", "none"],
  ["term.cover.total", "cover", "total", "none"],
  ["chip.crit_19", "crit_on", 19, 20],
  ["chip.crit_18", "crit_on", 18, 20],
  ["term.auto_crit", "auto_crit", true, false],
  ["term.no_crit", "no_crit", true, false],
];
const BONUS_DICE = { bless: "+1d4", bane: "-1d4" };
const FACINGS = { side: 2, rear: 4 };

/**
 * @param {DefenseTerms[]} all The terms of each attack that the chips apply to.
 * @param {Alter<DefenseTerms>} alter
 */
export function defenseChips(all, alter) {
  const switches = SWITCHES.map(([label, term, on, off]) => {
    const isOn = all.every((terms) => terms[term] === on);
    return chip(t(label), isOn, () => alter(() => ({ [term]: isOn ? off : on })));
  });
  /** @type {(terms: DefenseTerms) => string[]} */
  const diceOf = (terms) => (terms.bonus_dice ?? "").replace(/^(?=\d)/, "+").match(/[+-][^+-]+/g) ?? [];
  const bonuses = Object.entries(BONUS_DICE).map(([name, die]) => {
    const isOn = all.every((terms) => diceOf(terms).includes(die));
    const others = (/** @type {DefenseTerms} */ terms) => diceOf(terms).filter((other) => other !== die);
    return chip(t(`chip.${name}`), isOn, () =>
      alter((terms) => ({ bonus_dice: [...others(terms), isOn ? "" : die].join("").replace(/^\+/, "") })),
    );
  });
  return [switches, bonuses];
}

/**
 * @param {SplitTerms[]} all The terms of each attack that the chips apply to.
 * @param {Alter<SplitTerms>} alter
 */
export function splitChips(all, alter) {
  const amountOf = (/** @type {string} */ label, terms = all[0]) =>
    terms.adjustments?.find((each) => each.label === label)?.amount;
  /** @type {(labels: string[], added: Adjustment) => void} */
  const replace = (labels, added) =>
    alter(({ adjustments }) => ({
      adjustments: [...(adjustments ?? []).filter(({ label }) => !labels.includes(label)), added].filter(
        ({ amount }) => amount,
      ),
    }));

  const facingLabels = Object.keys(FACINGS).map((name) => t(`chip.${name}`));
  const facings = Object.values(FACINGS).map((amount, place) => {
    const label = facingLabels[place];
    const isOn = all.every((terms) => amountOf(label, terms));
    return chip(adjustmentName({ label, amount }), isOn, () =>
      replace(facingLabels, { label, amount: isOn ? 0 : amount }),
    );
  });
  const carried = new Map(all.flatMap((terms) => terms.standing ?? []).map((each) => [each.label, each]));
  const standing = [...carried.values()].map((adjustment) => {
    const label = /** @type {NonNullable<SplitTerms["waive"]>[number]} */ (adjustment.label);
    const applies = all.every((terms) => !terms.waive?.includes(label));
    return chip(adjustmentName(adjustment), applies, () =>
      alter(({ waive }) => ({
        waive: applies ? [...(waive ?? []), label] : (waive ?? []).filter((each) => each !== label),
      })),
    );
  });
  const [range, other] = [t("chip.range"), t("chip.other")];
  const further = () => replace([range], { label: range, amount: (amountOf(range) ?? 0) - 1 });
  const counts = [2, 3, 4, 5, 6, 7, 8].map((count) => /** @type {[string, string]} */ ([`${count}`, `${count}`]));
  return [
    standing,
    facings,
    chip(adjustmentName({ label: range, amount: amountOf(range) ?? -1 }), Boolean(amountOf(range)), further, {
      key: "range",
    }),
    amountOf(range) ? chip(t("chip.no_range"), false, () => replace([range], { label: range, amount: 0 })) : null,
    labelled(
      other,
      numberInput(amountOf(other), (amount) => replace([other], { label: other, amount: amount ?? 0 }), { min: -99 }),
    ),
    labelled(
      t("chip.dice"),
      select(`${all[0].dice ?? 3}`, counts, (count) => alter(() => ({ dice: Number(count) }))),
    ),
  ];
}
