// What the GM can set on a player's actor: who rolls for it, and what dnd5e cannot tell.
import { checkbox, labelled, select } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { t } from "../../shared/text.js";
import { ID, selectedTokens, targetedTokens, warn } from "../foundry.js";
import { Panel } from "../ui/panel.js";
import { ownersOf, rollerOf } from "./parties.js";

export function openDefenderForm() {
  const actors = new Set(
    [...targetedTokens(), ...selectedTokens()].flatMap(({ actor }) => (actor?.hasPlayerOwner ? actor : [])),
  );
  if (!actors.size) return warn(t("defender.how"));

  /** @param {Actor.Implementation} actor */
  function fields(actor) {
    /** @type {[string, string][]} */
    const owners = ownersOf(actor).map(({ id, name }) => [id, name]);
    const flag = (/** @type {"helpless" | "noCrit"} */ name) =>
      checkbox(t(`defender.${name}`), actor.getFlag(ID, name), (on) => actor.setFlag(ID, name, on).then(panel.redraw));
    return h(
      "fieldset",
      { class: "stack" },
      h("legend", null, actor.name),
      labelled(
        t("defender.roller"),
        select(rollerOf(actor) ?? "", owners, (id) => actor.setFlag(ID, "roller", id)),
      ),
      flag("helpless"),
      flag("noCrit"),
    );
  }
  /** @type {Panel} */
  const panel = new Panel(t("defender.title"), () => [...actors].map(fields));
  panel.show();
}
