/** @import { D20Sheet, FigureView, Reaction, TftSheet } from "#protocol" */
/** @import { App } from "../app.js" */
/** @import { Child, Props } from "../shared/dom.js" */
import {
  button,
  checkbox,
  form,
  hint,
  labelled,
  NAME_FIELD,
  numberInput,
  row,
  select,
  textInput,
} from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/text.js";

/** @type {() => { defense: D20Sheet, split: TftSheet }} */
const blankSheets = () => ({ defense: { type: "defense", ac: 12 }, split: { type: "split", st: 10, dx: 10 } });

/**
 * Labelled fields for the values of one object, which they change in place.
 * @param {App} app
 * @param {Record<string, any>} values
 */
function fieldsOf(app, values) {
  const setter = (/** @type {string} */ name) => (/** @type {unknown} */ value) =>
    app.editing(values)({ [name]: value ?? undefined });
  return {
    /** @type {(name: string, props?: Props) => HTMLElement} */
    text: (name, props) => labelled(t(`editor.${name}`), textInput(values[name], setter(name), props)),
    /** @type {(name: string, props?: Props) => HTMLElement} */
    number: (name, props) => labelled(t(`editor.${name}`), numberInput(values[name], setter(name), props)),
    /** @type {(name: string, options: string[]) => HTMLElement} */
    choice: (name, options) =>
      labelled(
        t(`editor.${name}`),
        select(
          values[name],
          options.map((each) => [each, t(`${name}.${each}`)]),
          setter(name),
        ),
      ),
    /** @type {(name: string) => HTMLElement} */
    flag: (name) => checkbox(t(`editor.${name}`), values[name], setter(name)),
  };
}

/**
 * @param {App} app
 * @param {Reaction} reaction
 */
export function reactionFields(app, reaction) {
  const field = fieldsOf(app, reaction);
  const bonus = () =>
    textInput(reaction.bonus, (text) => (reaction.bonus = text), { required: true, placeholder: "1d8" });
  return [
    field.text("name", NAME_FIELD),
    field.choice("kind", ["shield", "bonus", "reroll"]),
    reaction.kind === "bonus" && labelled(t("editor.adds"), bonus()),
  ];
}

/**
 * @template Item
 * @param {App} app
 * @param {string} kind
 * @param {Item[]} items
 * @param {Item} blank
 * @param {(item: Item) => Child} fields
 */
function listEditor(app, kind, items, blank, fields) {
  const change = (/** @type {() => unknown} */ how) => () => {
    how();
    app.redraw();
  };
  return h(
    "fieldset",
    { class: "stack", key: kind },
    h("legend", null, t(`editor.${kind}`)),
    items.map((item, place) =>
      row(
        fields(item),
        button(
          "×",
          change(() => items.splice(place, 1)),
          { class: "quiet", "aria-label": t("remove") },
        ),
      ),
    ),
    h(
      "div",
      { key: "add" },
      button(
        t(`editor.add.${kind}`),
        change(() => items.push(blank)),
        { class: "small" },
      ),
    ),
  );
}

/**
 * @param {App} app
 * @param {D20Sheet} sheet
 */
function d20Fields(app, sheet) {
  const field = fieldsOf(app, sheet);
  sheet.attacks ??= [];
  sheet.multiattacks ??= [];
  sheet.reactions ??= [];
  const weapons = sheet.attacks;
  return [
    row(field.number("ac", { required: true }), field.number("hp", { min: 1, max: 9999 }), field.flag("no_crit")),
    listEditor(app, "attacks", weapons, { name: "", bonus: 0 }, (attack) => {
      const { text, number } = fieldsOf(app, attack);
      const damage = text("damage", { maxlength: 120, placeholder: "1d6+2", class: "formula" });
      return [
        text("name", NAME_FIELD),
        number("bonus", { min: -99, required: true }),
        damage,
        number("crit_on", { min: 2, max: 20, placeholder: 20 }),
      ];
    }),
    listEditor(
      app,
      "multiattacks",
      sheet.multiattacks,
      { name: t("editor.multiattack"), attacks: [] },
      (multiattack) => [
        fieldsOf(app, multiattack).text("name", NAME_FIELD),
        weapons.map(({ name }) => {
          const others = () => multiattack.attacks.filter((other) => other !== name);
          const set = (/** @type {number | null} */ count) =>
            app.editing(multiattack)({ attacks: [...others(), ...Array(count ?? 0).fill(name)] });
          return labelled(`${name} ×`, numberInput(multiattack.attacks.length - others().length, set, { max: 24 }));
        }),
      ],
    ),
    listEditor(app, "reactions", sheet.reactions, { name: t("editor.shield_spell"), kind: "shield" }, (reaction) =>
      reactionFields(app, reaction),
    ),
  ];
}

/**
 * @param {App} app
 * @param {TftSheet} sheet
 */
function tftFields(app, sheet) {
  const field = fieldsOf(app, sheet);
  sheet.attacks ??= [];
  return [
    row(field.number("st", { min: 1, max: 999, required: true }), field.number("dx", { required: true })),
    row(["armor", "armor_penalty", "shield", "shield_penalty"].map((name) => field.number(name))),
    listEditor(app, "weapons", sheet.attacks, { name: "", kind: "melee" }, (attack) => {
      const { text, number, choice } = fieldsOf(app, attack);
      const kind = choice("kind", ["melee", "thrown", "missile", "spell", "missile_spell"]);
      return [text("name", NAME_FIELD), kind, text("damage", { maxlength: 120, placeholder: "2d-1" }), number("cost")];
    }),
  ];
}

/**
 * Drops the blows of attacks that have been renamed or removed, which the form no longer shows.
 * @param {D20Sheet | TftSheet} sheet
 */
function tidied(sheet) {
  if (sheet.type === "split") return sheet;
  const exists = (/** @type {string} */ name) => sheet.attacks?.some((attack) => attack.name === name);
  const multiattacks = sheet.multiattacks?.map(({ name, attacks }) => ({ name, attacks: attacks.filter(exists) }));
  return { ...sheet, multiattacks: multiattacks?.filter(({ attacks }) => attacks.length) };
}

/**
 * Edits a figure that has an id. Otherwise adds figures, starting from what is given.
 * @param {App} app
 * @param {Partial<FigureView>} [figure]
 */
export function openEditor(app, figure = {}) {
  const sheets = { ...blankSheets(), ...(figure.sheet && { [figure.sheet.type]: structuredClone(figure.sheet) }) };
  const values = {
    name: figure.name ?? "",
    hidden: figure.hidden,
    count: 1,
    game: figure.sheet?.type ?? "defense",
    owner: figure.owner ?? "",
  };
  const field = fieldsOf(app, values);
  const save = () => {
    const { name, hidden, count, owner } = values;
    const common = { name: name.trim(), hidden, sheet: tidied(sheets[values.game]) };
    return app.finish(
      figure.id
        ? { type: "edit_figure", figure: figure.id, ...common }
        : { type: "add_figures", count, owner: owner || null, ...common },
    );
  };
  app.open(t(figure.id ? "editor.edit" : "editor.new"), () =>
    form(
      t(figure.id ? "save" : "editor.add_to_table"),
      save,
      row(
        field.text("name", NAME_FIELD),
        !figure.id && field.number("count", { min: 1, max: 60, required: true }),
        field.choice("game", ["defense", "split"]),
        !figure.id &&
          labelled(
            t("editor.owner"),
            ownerSelect(app, values.owner, (owner) => app.editing(values)({ owner })),
          ),
      ),
      h(
        "div",
        { class: "stack", key: values.game },
        values.game === "defense" ? d20Fields(app, sheets.defense) : tftFields(app, sheets.split),
      ),
      field.flag("hidden"),
      hint(t("editor.formulas")),
    ),
  );
}

/**
 * @param {App} app
 * @param {string} owner
 * @param {(seat: string) => unknown} change
 * @param {Props} [props]
 */
export function ownerSelect(app, owner, change, props) {
  /** @type {[string, string][]} */
  const players = [...app.store.seats.values()]
    .filter(({ role }) => role === "player")
    .map(({ id, name }) => [id, name]);
  return select(owner, [["", t("editor.gm")], ...players], change, props);
}
