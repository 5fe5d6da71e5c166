// What the GM can do to an attack that has been sent.
/** @import { AttackView, DefenseTerms, Reaction, SplitTerms } from "#protocol" */
/** @import { App } from "../app.js" */
import { defenseChips, splitChips } from "../parts/circumstances.js";
import { button, form, hint, labelled, numberInput, row, select, textInput } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { isVoid } from "../shared/outcome-row.js";
import { isOpen } from "../shared/store.js";
import { t } from "../shared/text.js";
import { headline, reactionName } from "../shared/wording.js";
import { reactionFields } from "./figure-editor.js";

/**
 * @param {string} key
 * @param {() => unknown} action
 */
const small = (key, action) => button(t(key), action, { class: "small quiet" });

/**
 * @param {App} app
 * @param {AttackView} attack
 */
export function correctionButtons(app, attack) {
  if (isVoid(attack)) return null;
  const attacks = [attack.id];
  return [
    attack.state === "suspended" && small("correct.resume", () => app.send({ type: "resume", attacks })),
    isOpen(attack) && attack.defender && small("correct.retarget", () => retarget(app, [attack])),
    small("correct.amend", () => amend(app, attack)),
    attack.verdict?.hit && attack.terms.type === "defense" && small("correct.interrupt", () => interrupt(app, attack)),
    isOpen(attack)
      ? small("correct.cancel", () => app.send({ type: "cancel", attacks }))
      : small("correct.undo", () => app.send({ type: "undo", attack: attack.id })),
  ];
}

/**
 * @param {App} app
 * @param {AttackView[]} volley
 */
export function volleyButtons(app, volley) {
  const suspended = volley.filter(({ state }) => state === "suspended");
  const attacks = suspended.map(({ id }) => id);
  if (!suspended.length) return null;
  return h(
    "div",
    { class: "row away", key: "suspended" },
    h("b", null, t("correct.suspended", { count: attacks.length })),
    button(t("correct.retarget_all"), () => retarget(app, suspended)),
    button(t("correct.resume_all"), () => app.send({ type: "resume", attacks })),
    button(t("correct.cancel_all"), () => app.send({ type: "cancel", attacks })),
  );
}

/**
 * @param {App} app
 * @param {AttackView[]} attacks
 */
function retarget(app, attacks) {
  const [{ terms, defender, attacker }] = attacks;
  const figures = [...app.store.figures.values()]
    .filter(
      ({ id, rule, status }) =>
        rule === terms.type && status === "up" && id !== defender?.figure && id !== attacker.figure,
    )
    .sort((a, b) => Number(!a.owner) - Number(!b.owner));
  const aim = (/** @type {string} */ figure) =>
    app.finish({ type: "retarget", attacks: attacks.map(({ id }) => id), defender: { figure } });
  app.open(t("correct.retarget"), () => [
    hint(t(figures.length ? "correct.new_dice" : "compose.no_targets")),
    row(figures.map(({ id, name }) => button(name, () => aim(id), { key: id }))),
  ]);
}

/**
 * @param {App} app
 * @param {AttackView} attack
 */
function amend(app, attack) {
  /** Only what the GM changes is sent. */
  const changes = /** @type {DefenseTerms & SplitTerms} */ ({ type: attack.terms.type });
  const set = app.editing(/** @type {object} */ (changes));
  let damage = attack.formula ?? "";
  const save = () => app.finish({ type: "amend", attack: attack.id, terms: changes, damage });
  app.open(t("correct.amend"), () => {
    const terms = { ...attack.terms, .../** @type {object} */ (changes) };
    const alter = (/** @type {(terms: any) => object} */ change) => set(change(terms));
    const numbers =
      terms.type === "defense" ? { ac: terms.ac, bonus: terms.bonus } : { dx: terms.dx, armor: terms.armor };
    const number = (/** @type {[string, number | null | undefined]} */ [name, value]) =>
      labelled(
        t(`editor.${name}`),
        numberInput(value, (typed) => set({ [name]: typed }), { min: name === "bonus" ? -99 : 0 }),
      );
    return form(
      t("correct.apply"),
      save,
      h("p", null, h("b", null, headline(attack))),
      row(
        Object.entries(numbers).map(number),
        labelled(
          t("editor.damage"),
          textInput(damage, (text) => (damage = text), { maxlength: 120 }),
        ),
      ),
      h(
        "div",
        { class: "row chips" },
        terms.type === "defense" ? defenseChips([terms], alter) : splitChips([terms], alter),
      ),
      hint(t("correct.keeps_dice")),
    );
  });
}

/**
 * @param {App} app
 * @param {AttackView} attack
 */
function interrupt(app, attack) {
  const able = [...app.store.figures.values()].filter(({ owner, condition }) => owner && !condition?.reaction_spent);
  /** @type {Reaction} */
  const reaction = { name: t("correct.interrupt"), kind: "reroll", bonus: "" };
  const by = { figure: "" };
  const apply = (/** @type {Reaction} */ used, /** @type {string} */ figure) =>
    app.finish({ type: "interrupt", attack: attack.id, reaction: used, figure: figure || null });
  const remembered = () =>
    able.flatMap(({ id, name, sheet }) =>
      (sheet?.type === "defense" ? (sheet.reactions ?? []) : [])
        .filter(({ kind }) => kind !== "shield" || id === attack.defender?.figure)
        .map((each) => button(`${name}: ${reactionName(each)}`, () => apply(each, id))),
    );
  /** @type {[string, string][]} */
  const spenders = able.map(({ id, name }) => [id, name]);
  app.open(t("correct.interrupt"), () => [
    h("p", null, h("b", null, headline(attack))),
    row(remembered()),
    form(
      t("correct.apply"),
      () => apply(reaction, by.figure),
      row(reactionFields(app, reaction)),
      labelled(
        t("correct.spends"),
        select(by.figure, [["", t("correct.nobody")], ...spenders], (figure) => app.editing(by)({ figure })),
      ),
    ),
  ]);
}
