// dnd5e's three steps of a roll. [5e dice/basic-roll.mjs, d20-roll.mjs, d20-die.mjs]
import { element, utils } from "./basics.js";
import { Die, Roll } from "./dice.js";

const capitalised = (name) => name.charAt(0).toUpperCase() + name.slice(1);

/** Closing it gives no rolls. [5e applications/dice/d20-configuration-dialog.mjs] */
function askHowToRoll() {
  return new Promise((resolve) => {
    const bonus = element("input", { ariaLabel: "Situational bonus" });
    const answer = (label, advantageMode) => {
      const onclick = () => {
        dialog.remove();
        resolve(advantageMode === undefined ? null : { advantageMode, situational: bonus.value });
      };
      return element("button", { onclick }, label);
    };
    const dialog = element("div", { className: "application", role: "dialog", ariaLabel: "Attack Roll" }, bonus);
    dialog.append(answer("Advantage", 1), answer("Normal", 0), answer("Disadvantage", -1), answer("Close"));
    document.body.append(dialog);
  });
}

export class BasicRoll extends Roll {
  static async buildEvaluate(rolls, config = {}) {
    if (config.evaluate !== false) for (const roll of rolls) await roll.evaluate();
  }

  static async buildPost(rolls, _config, message) {
    if (message.create === false) return;
    await ChatMessage.create(
      { ...utils.expandObject(message.data), rolls },
      { rollMode: message.rollMode ?? host.mode() },
    );
  }
}

class D20Die extends Die {}

export class D20Roll extends BasicRoll {
  constructor(formula, data, options) {
    super(formula, data, options);
    const { advantageMode, elvenAccuracy, criticalSuccess } = options;
    const modifiers = advantageMode ? [advantageMode < 0 ? "dis" : elvenAccuracy ? "adv2" : "adv"] : [];
    this.terms[0] = new D20Die({ faces: 20, modifiers, options: { criticalSuccess, criticalFailure: 1 } });
    this.resetFormula();
  }
  get d20() {
    return this.terms[0];
  }
  get isCritical() {
    return this.d20.total >= this.d20.options.criticalSuccess;
  }
  get isFumble() {
    return this.d20.total <= this.d20.options.criticalFailure;
  }

  static async buildConfigure(config, dialog, message) {
    const names = [...config.hookNames, ""].map(capitalised);
    const before = names.flatMap((name) => [`dnd5e.preRoll${name}`, `dnd5e.preRoll${name}V2`]);
    if (!before.every((hook) => Hooks.call(hook, config, dialog, message))) return [];
    const keyed = { advantageMode: Number(Boolean(config.advantage)) - Number(Boolean(config.disadvantage)) };
    const chosen = dialog.configure === false ? keyed : await askHowToRoll();
    const build = ({ parts, options }) =>
      new D20Roll(
        ["1d20", ...parts, chosen.situational].filter(Boolean).join(" + "),
        {},
        { ...options, advantageMode: chosen.advantageMode },
      );
    const rolls = chosen ? config.rolls.map(build) : [];
    return names.every((name) => Hooks.call(`dnd5e.post${name}RollConfiguration`, rolls, config, dialog, message))
      ? rolls
      : [];
  }
}

Object.assign(Roll.classes, { BasicRoll, D20Roll, D20Die });
