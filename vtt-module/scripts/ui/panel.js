/** @import { Child } from "../../shared/dom.js" */
import { patch } from "../../shared/dom.js";
import { watch } from "../link/table.js";

/** @type {Map<string, Panel>} */
const open = new Map();

/** A Foundry window drawn from elements, so that no name is ever read as markup. */
export class Panel extends foundry.applications.api.ApplicationV2 {
  #draw;
  /** @type {HTMLElement | undefined} */
  #content;
  /** @type {(() => void) | undefined} */
  #unwatch;

  /**
   * @param {string} title
   * @param {() => Child} draw
   */
  constructor(title, draw) {
    super({ classes: ["standfast-panel"], window: { title }, position: { width: 440 } });
    this.#draw = draw;
  }

  /** Takes the place of an earlier window with this title. */
  show() {
    open.get(this.title)?.close();
    open.set(this.title, this);
    return this.render({ force: true });
  }

  redraw = () => this.#content && patch(this.#content, this.#draw());

  /**
   * @template {object} Values
   * @param {Values} values
   * @param {Partial<Values>} change
   */
  edit(values, change) {
    Object.assign(values, change);
    this.redraw();
  }

  /** @override */
  async _renderHTML() {
    this.#unwatch ??= watch(this.redraw);
  }

  /**
   * @override
   * @param {unknown} _
   * @param {HTMLElement} content
   */
  _replaceHTML(_, content) {
    this.#content = content;
    this.redraw();
  }

  /** @override */
  _onClose() {
    this.#unwatch?.();
  }
}
