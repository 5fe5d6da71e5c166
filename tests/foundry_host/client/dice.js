// Rolls and their terms. [types client/dice/roll.d.mts, terms/*.d.mts]

/** Faces for this browser's next dice. */
export const loadedDice = [];

class RollTerm {
  _evaluated = false;
  constructor({ options = {} }) {
    this.options = options;
  }
  async evaluate() {
    if (this._evaluated) throw new Error("This term has already been evaluated.");
    this._evaluated = true;
  }
  toJSON() {
    return { ...this, class: this.constructor.name, evaluated: this._evaluated };
  }
}

export class NumericTerm extends RollTerm {
  constructor(data) {
    super(data);
    this.number = data.number;
  }
  get formula() {
    return String(this.number);
  }
  get total() {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  constructor(data) {
    super(data);
    this.operator = data.operator;
  }
  get formula() {
    return ` ${this.operator} `;
  }
}

export class Die extends RollTerm {
  constructor({ number = 1, faces = 6, modifiers = [], results = [], ...rest }) {
    super(rest);
    Object.assign(this, { number, faces, modifiers, results });
  }
  get formula() {
    return `${this.number}d${this.faces}${this.modifiers.join("")}`;
  }
  get total() {
    return this.results.reduce((sum, { result, active }) => sum + (active ? result : 0), 0);
  }
  /** Only the results that it lacks are rolled: [5e dice/basic-die.mjs]; for core's own Die, [assumed]. */
  async evaluate() {
    await super.evaluate();
    const [, edge, extra] = /^(adv|dis)(\d*)/.exec(this.modifiers[0] ?? "") ?? [];
    if (edge) this.number += Number(extra || 1);
    while (this.results.length < this.number) {
      this.results.push({ result: loadedDice.shift() ?? 1 + Math.floor(Math.random() * this.faces), active: true });
    }
    const sorted = this.results.toSorted((a, b) => a.result - b.result);
    if (edge) for (const each of this.results) each.active = each === sorted.at(edge === "adv" ? -1 : 0);
  }
}

/** Sums only: a sign, then dice or a number. */
function parse(formula) {
  const pieces = formula
    .replaceAll(" ", "")
    .replaceAll("+-", "-")
    .split(/([+-])/);
  return pieces.map((piece) => {
    const dice = /^(\d+)d(\d+)$/.exec(piece);
    if (dice) return new Die({ number: Number(dice[1]), faces: Number(dice[2]) });
    if (/^[+-]$/.test(piece)) return new OperatorTerm({ operator: piece });
    if (/^\d+$/.test(piece)) return new NumericTerm({ number: Number(piece) });
    throw new Error(`Cannot parse ${formula}`);
  });
}

export class Roll {
  static classes = { Roll, Die, NumericTerm, OperatorTerm };
  _evaluated = false;

  constructor(formula, data = {}, options = {}) {
    Object.assign(this, { data, options, terms: parse(formula) });
    this.resetFormula();
  }
  resetFormula() {
    this.formula = this.terms.map((term) => term.formula).join("");
  }
  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }
  async evaluate() {
    if (this._evaluated) throw new Error("This roll has already been evaluated.");
    this._evaluated = true;
    let sign = 1;
    this.total = 0;
    for (const term of this.terms) {
      await term.evaluate();
      if (term instanceof OperatorTerm) sign = term.operator === "-" ? -1 : 1;
      else this.total += sign * term.total;
    }
    return this;
  }
  toJSON() {
    const { options, formula, terms, total, _evaluated: evaluated } = this;
    return { class: this.constructor.name, options, formula, terms, total, evaluated };
  }
  static fromData({ class: name, options, terms, total, evaluated, formula }) {
    const revived = terms.map((term) =>
      Object.assign(new Roll.classes[term.class](term), { _evaluated: term.evaluated }),
    );
    return Object.assign(new Roll.classes[name]("1d20", {}, options), {
      terms: revived,
      total,
      formula,
      _evaluated: evaluated,
    });
  }
}
