// House rules, each beside a picture of what it does to the odds.
/** @import { Curve, HouseRules, RuleChanges, Specials } from "#protocol" */
/** @import { App } from "../app.js" */
import { chanceChart } from "../parts/charts.js";
import { button, checkbox, chip, form, hint, labelled, numberInput, panel, row } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { percent, signed, t } from "../shared/text.js";

const THRESHOLDS = /** @type {const} */ ([
  "triple",
  "double",
  "automatic_hit",
  "automatic_miss",
  "dropped_weapon",
  "broken_weapon",
]);
const EXAMPLE_AC = 17;

/** @param {App} app */
export function rulesTab(app) {
  const shown = { bonus: 5, dice: 3, curves: /** @type {Curve[]} */ ([]) };
  const show = app.editing(shown);
  const loadCurves = async (bonus = shown.bonus) =>
    show({ bonus, curves: (await app.ask("curves", { type: "get_curves", bonus }))?.curves ?? [] });
  const change = (/** @type {RuleChanges} */ rules) => app.send({ type: "edit_table", rules }).then(() => loadCurves());
  loadCurves();

  return () => {
    const rules = app.store.table?.rules ?? {};
    /** @type {(name: keyof HouseRules) => HTMLElement} */
    const flag = (name) => checkbox(t(`rule.${name}`), Boolean(rules[name]), (on) => change({ [name]: on }));
    /** @type {(name: keyof HouseRules, values: unknown[]) => HTMLElement} */
    const choice = (name, values) =>
      h(
        "div",
        { class: "row", role: "group", "aria-label": t(`rule.${name}`) },
        values.map((value) => chip(t(`rule.${name}.${value}`), rules[name] === value, () => change({ [name]: value }))),
      );
    /** @type {(name: "deadline_seconds" | "reaction_seconds") => HTMLElement} */
    const seconds = (name) =>
      labelled(
        t(`rule.${name}`),
        numberInput(rules[name], (value) => change({ [name]: value }), { max: 3600, required: true }),
      );

    const [defense, split] = [null, shown.dice].map((count) => shown.curves.filter(({ dice }) => dice === count));
    const example = Object.fromEntries(
      defense.map(({ name, first, chances }) => [name, percent(chances[EXAMPLE_AC - first])]),
    );
    const bonus = signed(shown.bonus);
    return h(
      "div",
      { class: "cards" },
      panel(
        t("rules.defense"),
        choice("base", [11, 12]),
        defense.length > 0 && [
          h("p", null, t("rules.base_explained", { ...example, bonus, ac: EXAMPLE_AC })),
          chanceChart(t("rules.by_ac", { bonus }), t("editor.ac"), defense),
        ],
        labelled(
          t("rules.try_bonus"),
          numberInput(shown.bonus, (value) => loadCurves(value ?? 0), { min: -99 }),
        ),
        flag("offer_only_if_it_turns"),
      ),
      panel(
        t("rules.split"),
        choice("d10", [false, true]),
        h("p", null, t("rules.d10_explained")),
        split.length > 0 && chanceChart(t("rules.by_dx", { dice: shown.dice }), t("editor.adjdx"), split),
        h(
          "div",
          { class: "row", role: "group", "aria-label": t("chip.dice") },
          t("chip.dice"),
          [2, 3, 4, 5, 6, 7, 8].map((dice) => chip(dice, dice === shown.dice, () => show({ dice }))),
        ),
        choice("edition", ["legacy", "classic"]),
        flag("fatigue_points"),
        row(button(t("rules.specials"), () => editSpecials(app, loadCurves))),
      ),
      panel(
        t("rules.pace"),
        row(seconds("deadline_seconds"), seconds("reaction_seconds")),
        hint(t("rules.deadline_explained")),
        flag("typed_dice"),
        flag("gm_auto_roll"),
        flag("hide_targets"),
      ),
    );
  };
}

/**
 * @param {App} app
 * @param {() => unknown} after
 */
function editSpecials(app, after) {
  const rows = structuredClone(app.store.table?.specials ?? []);
  // Rows that the GM leaves alone go on following the edition.
  const own = new Set(app.store.table?.rules.specials?.map(({ dice }) => dice));
  const save = async (/** @type {Specials[]} */ specials) =>
    (await app.finish({ type: "edit_table", rules: { specials } })) && after();
  /** @type {(line: Specials, name: typeof THRESHOLDS[number]) => HTMLElement} */
  const cell = (line, name) => {
    const set = (/** @type {number | null} */ value) => own.add(Object.assign(line, { [name]: value }).dice);
    return h(
      "td",
      null,
      numberInput(line[name], set, { "aria-label": `${t("term.dice", { count: line.dice })}: ${t(`result.${name}`)}` }),
    );
  };
  const table = () =>
    h(
      "table",
      null,
      h(
        "tr",
        null,
        [t("chip.dice"), ...THRESHOLDS.map((name) => t(`result.${name}`))].map((name) =>
          h("th", { scope: "col" }, name),
        ),
      ),
      rows.map((line) =>
        h(
          "tr",
          null,
          h("th", { scope: "row" }, line.dice),
          THRESHOLDS.map((name) => cell(line, name)),
        ),
      ),
    );
  app.open(t("rules.specials"), () => [
    form(
      t("save"),
      () => save(rows.filter(({ dice }) => own.has(dice))),
      hint(t("rules.specials_explained")),
      h("div", { class: "wide" }, table()),
    ),
    row(button(t("rules.specials_reset"), () => save([]), { class: "quiet" })),
  ]);
}
