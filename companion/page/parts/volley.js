// The attacks that are being put together, before they are sent.
/** @import { Declaration, FigureView, Preview, Refused } from "#protocol" */
/** @import { App } from "../app.js" */

/**
 * @typedef {object} Row One attack of the volley.
 * @property {string} key
 * @property {Declaration} blow
 * @property {Declaration} attack
 * @property {boolean} ready It has the target that it needs.
 */

export class Volley {
  /** @type {Declaration[]} Attacks with no target yet. */
  blows = [];
  /** @type {string[]} */
  targets = [];

  #app;
  #sending = false;
  /** @type {Map<Declaration, Map<string, Partial<Declaration>>>} What was chosen for single rows. */
  #choices = new Map();
  /** @type {Map<string, Preview | Refused | null>} */
  #previews = new Map();

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.store.subscribe(({ event }) => {
      const { figures } = app.store;
      this.blows = this.blows.filter(({ attacker }) => !attacker.figure || figures.has(attacker.figure));
      this.targets = this.targets.filter((id) => figures.has(id));
      if (event.table || event.figures?.length) this.#previews.clear();
    });
  }

  /** @param {Declaration[]} blows */
  add(blows) {
    this.blows.push(...blows);
    this.#app.redraw();
  }

  /** @param {Row} row */
  remove({ blow, attack }) {
    if (this.blows.length === 1 && this.#targetsOf(blow).length > 1) this.toggleTarget(attack.defender?.figure ?? "");
    else this.blows = this.blows.filter((other) => other !== blow);
    this.#app.redraw();
  }

  /** @param {string} id */
  toggleTarget(id) {
    // The attacks are dealt out afresh.
    for (const choices of this.#choices.values()) for (const choice of choices.values()) delete choice.defender;
    this.targets = this.targets.includes(id) ? this.targets.filter((other) => other !== id) : [...this.targets, id];
    this.#app.redraw();
  }

  clear() {
    this.blows = [];
    this.targets = [];
    this.#choices.clear();
    this.#app.redraw();
  }

  /**
   * One blow strikes every target. Several are dealt out among them.
   * @returns {Row[]}
   */
  rows() {
    return this.blows.flatMap((blow, place) => {
      const targets = this.#targetsOf(blow);
      const struck = this.blows.length === 1 && targets.length ? targets : [targets[place % targets.length]];
      return struck.map((figure, copy) => {
        const key = `${place}/${copy ? figure : ""}`;
        const attack = {
          ...blow,
          defender: figure ? { figure } : null,
          ...this.#choices.get(blow)?.get(copy ? figure : ""),
        };
        return { key, blow, attack, ready: Boolean(attack.defender) || this.#mayFaceFate(blow) };
      });
    });
  }

  /**
   * @param {Row} row
   * @param {Partial<Declaration>} choice
   */
  choose({ key, blow }, choice) {
    const choices = this.#choices.get(blow) ?? new Map();
    const copy = key.split("/")[1];
    this.#choices.set(blow, choices.set(copy, { ...choices.get(copy), ...choice }));
    this.#app.redraw();
  }

  /**
   * What the service makes of this row, once it has answered.
   * @param {Row} row
   */
  preview({ attack, ready }) {
    const key = JSON.stringify(attack);
    if (ready && !this.#previews.has(key)) {
      this.#previews.set(key, null);
      this.#app.connection?.request({ type: "get_preview", attack }).then((reply) => {
        if (reply?.type === "preview" || reply?.type === "refused") this.#previews.set(key, reply);
        this.#app.redraw();
      });
    }
    return this.#previews.get(key);
  }

  async send() {
    const rows = this.rows();
    if (this.#sending || !rows.length || !rows.every(({ ready }) => ready)) return;
    this.#sending = true;
    if (await this.#app.ask("done", { type: "declare", attacks: rows.map(({ attack }) => attack) })) this.clear();
    this.#sending = false;
  }

  /** @param {Declaration} blow */
  #targetsOf(blow) {
    return this.targets.filter((id) => canFace(blow, this.#app.store.figures.get(id)));
  }

  /** @param {Declaration} blow */
  #mayFaceFate({ terms }) {
    return terms.type === "split" && (terms.kind === "check" || terms.kind === "spell");
  }
}

/**
 * @param {Declaration} blow
 * @param {FigureView | undefined} figure
 */
export const canFace = (blow, figure) => figure?.rule === blow.terms.type && figure.id !== blow.attacker.figure;
