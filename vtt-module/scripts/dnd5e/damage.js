/** @import { AttackView } from "#protocol" */
/** @import { Message5e, Roll5e, Target5e } from "../../types/dnd5e.js" */
import { t } from "../../shared/text.js";
import { ID, warn } from "../foundry.js";
import { format } from "./formats.js";

/**
 * dnd5e's own damage roll, with this defender's critical state and aimed at them alone.
 * @param {ChatMessage.Implementation} chatMessage
 * @param {AttackView} attack
 * @param {Target5e} target
 * @param {Event} event
 */
export async function rollDamage(chatMessage, attack, target, event) {
  const message = /** @type {Message5e} */ (chatMessage);
  const used = message.getAssociatedActivity();
  const scaling = message.getFlag(ID, "card")?.scaling;
  const activity =
    used && scaling
      ? used.item.clone({ "flags.dnd5e.scaling": scaling }, { keepId: true }).system.activities?.get(used.id)
      : used;
  if (!activity) return warn(t("fault.no_weapon"));

  const { attackMode, ability } = /** @type {Roll5e} */ (message.rolls[0]).options;
  const isCritical = attack.verdict?.result === "critical_hit";
  await activity.rollDamage(
    { event, attackMode, ability, isCritical, ammunition: format().ammunition(message) },
    isCritical ? { options: { defaultButton: "critical" } } : {},
    { data: foundry.utils.expandObject({ [format().targetsPath]: [target] }) },
  );
}
