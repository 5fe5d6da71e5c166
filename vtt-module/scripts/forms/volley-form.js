// Sends the selected NPCs' attacks at the targets in one go. Each is a real dnd5e attack roll, with no dialog.
/** @import { Attack5e } from "../../types/dnd5e.js" */
import { form, hint, labelled, numberInput, row, select } from "../../shared/controls.js";
import { t } from "../../shared/text.js";
import { as5e } from "../dnd5e/reading.js";
import { selectedTokens, targetedTokens, warn } from "../foundry.js";
import { Panel } from "../ui/panel.js";

/**
 * @param {TokenDocument} token
 * @returns {Attack5e[]}
 */
const attacksOf = (token) =>
  [...(as5e(token.actor)?.items ?? [])]
    .flatMap(({ system }) => [...(system.activities ?? [])])
    .filter(({ type }) => type === "attack");

export function openVolleyForm() {
  const targets = targetedTokens();
  const attackers = selectedTokens().filter((token) => !token.actor?.hasPlayerOwner && attacksOf(token).length);
  if (!attackers.length || !targets.length) return warn(t("volley.how"));
  const lines = attackers.map((token, place) => ({
    token,
    attack: 0,
    count: 1,
    target: targets[place % targets.length].uuid,
  }));
  const all = { edge: "none" };

  function send() {
    for (const { token, attack, count, target } of lines) {
      for (let blow = 0; blow < count; blow++) {
        // dnd5e's own `target` is the AC of the user's only target, which need not be this one.
        const config = { standfastTarget: target, target: undefined, ...(all.edge !== "none" && { [all.edge]: true }) };
        attacksOf(token)[attack].rollAttack(config, { configure: false });
      }
    }
    panel.close();
  }

  /** @param {(typeof lines)[number]} line */
  function fields(line) {
    /** @type {[string, string][]} */
    const weapons = attacksOf(line.token).map(({ item }, place) => [`${place}`, item.name]);
    // One choice serves for every copy of a monster.
    const arm = (/** @type {string} */ place) => {
      for (const other of lines.slice(lines.indexOf(line))) {
        if (attacksOf(other.token)[Number(place)]?.item.name === weapons[Number(place)][1])
          panel.edit(other, { attack: Number(place) });
      }
    };
    return row(
      labelled(line.token.name, select(`${line.attack}`, weapons, arm)),
      labelled(
        t("volley.count"),
        numberInput(line.count, (count) => panel.edit(line, { count: count ?? 0 }), { max: 20 }),
      ),
      labelled(
        t("volley.target"),
        select(
          line.target,
          targets.map(({ uuid, name }) => [uuid, name]),
          (target) => panel.edit(line, { target }),
        ),
      ),
    );
  }

  /** @type {[string, string][]} */
  const edges = ["none", "advantage", "disadvantage"].map((edge) => [edge, t(`edge.${edge}`)]);
  /** @type {Panel} */
  const panel = new Panel(t("volley.title"), () =>
    form(
      t("volley.send"),
      send,
      lines.map(fields),
      labelled(
        t("form.edge"),
        select(all.edge, edges, (edge) => panel.edit(all, { edge })),
      ),
      hint(t("volley.uses")),
    ),
  );
  panel.show();
}
