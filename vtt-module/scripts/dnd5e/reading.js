// Reads a dnd5e attack and its targets into declarations.
/** @import { Declaration, DefenseTerms } from "#protocol" */
/** @import { Actor5e, Attack5e, MessageProcess, Roll5e, RollProcess, Target5e } from "../../types/dnd5e.js" */
import { newId } from "../../shared/ids.js";
import { t } from "../../shared/text.js";
import { ROLL_KEY } from "../cards.js";
import { partyOf } from "../forms/parties.js";
import { actorAt, asName, ID, isPrivateMode, tokenOf } from "../foundry.js";
import { actorUuidOf, format } from "./formats.js";
import { shieldTerms } from "./shield.js";

const HELPLESS_WITHIN_FEET = 5;

/** @param {Actor.Implementation | null | undefined} actor */
export const as5e = (actor) => /** @type {Actor5e | undefined} */ (/** @type {unknown} */ (actor ?? undefined));

/**
 * @param {RollProcess} config
 * @param {MessageProcess} message
 * @returns {Target5e[]}
 */
export function targetsOf(config, message) {
  const token =
    config.standfastTarget && fromUuidSync(/** @type {`Scene.${string}.Token.${string}`} */ (config.standfastTarget));
  const actor = token instanceof TokenDocument && as5e(token.actor);
  if (token instanceof TokenDocument && actor) {
    const ac = actor.statuses.has("coverTotal") ? null : (actor.system.attributes?.ac?.value ?? null);
    return [{ name: token.name, img: actor.img, ac, ...format().identify(token, actor) }];
  }
  const targets = foundry.utils.getProperty(message.data ?? {}, format().targetsPath);
  if (!Array.isArray(targets)) throw new Error(t("fault.targets"));
  return targets;
}

/**
 * A player's figure with an AC, or with total cover in place of one.
 * @param {Target5e} target
 */
export function defends(target) {
  const actor = actorAt(actorUuidOf(target));
  return Boolean(actor?.hasPlayerOwner && (target.ac !== null || actor.statuses.has("coverTotal")));
}

/**
 * @param {Roll5e} roll Configured, and not yet rolled.
 * @param {Attack5e} activity
 * @param {Target5e} target
 * @param {MessageProcess} message
 * @returns {Promise<Declaration & { key: string }>}
 */
export async function declarationFor(roll, activity, target, message) {
  const defender = /** @type {Actor.Implementation} */ (actorAt(actorUuidOf(target)));
  const token = activity.actor && tokenOf(activity.actor);
  return {
    attacker: { name: asName(token?.name ?? activity.actor?.name) },
    defender: partyOf(defender, target.name),
    weapon: asName(activity.item.name),
    terms: { type: "defense", ...(await attackTerms(roll)), ...defenderTerms(defender, target, activity) },
    damage: "",
    key: ROLL_KEY + newId(),
    hide_attacker: Boolean(token?.hidden),
    blind: isPrivateMode(message.messageMode ?? message.rollMode),
  };
}

/**
 * The bonus is any Foundry formula, so Foundry evaluates it: afresh for each defender.
 * @param {Roll5e} roll
 * @returns {Promise<Partial<DefenseTerms>>}
 */
async function attackTerms({ options, terms, data }) {
  const isLimited = (options.minimum ?? 1) > 1 || (options.maximum ?? 20) < 20 || (options.criticalFailure ?? 1) !== 1;
  if (isLimited || options.halflingLucky) throw new Error(t("fault.unusual_die"));
  const formula = ["0", ...terms.slice(1).map((term) => term.formula)].join(" ");
  const { total } = await new Roll(formula, data).evaluate({ allowInteractive: false });
  const hasAdvantage = options.advantageMode === 1;
  return {
    bonus: Math.floor(total),
    advantage: (hasAdvantage && !options.elvenAccuracy) || undefined,
    best_of_three: (hasAdvantage && options.elvenAccuracy) || undefined,
    disadvantage: options.advantageMode === -1 || undefined,
    crit_on: options.criticalSuccess,
  };
}

/**
 * @param {Actor.Implementation} actor
 * @param {Target5e} target
 * @param {Attack5e} activity
 * @returns {Partial<DefenseTerms>}
 */
function defenderTerms(actor, target, activity) {
  if (target.ac === null) return { cover: "total" };
  const { statuses, system } = /** @type {Actor5e} */ (as5e(actor));
  const cover = statuses.has("coverThreeQuarters") ? "three_quarters" : statuses.has("coverHalf") ? "half" : undefined;
  const cannotMove = statuses.has("paralyzed") || statuses.has("unconscious");
  return {
    ac: target.ac,
    cover,
    cover_in_ac: cover,
    auto_crit: actor.getFlag(ID, "helpless") || (cannotMove && isClose(activity, actor)) || undefined,
    no_crit:
      actor.getFlag(ID, "noCrit") || system.attributes?.ac?.equippedArmor?.system.properties?.has("ada") || undefined,
    ...shieldTerms(/** @type {Actor5e} */ (as5e(actor))),
  };
}

/**
 * Without two tokens on one map in feet, a melee attack counts as close.
 * @param {Attack5e} activity
 * @param {Actor.Implementation} defender
 */
function isClose(activity, defender) {
  const [one, other] = [activity.actor && tokenOf(activity.actor), tokenOf(defender)];
  const grid = one?.parent?.grid;
  if (!one || !other || !grid || one.parent !== other.parent || grid.units !== "ft")
    return activity.attack?.type?.value === "melee";
  /** @type {(start: "x" | "y", extent: "width" | "height") => number} Empty squares between them. */
  const gap = (start, extent) =>
    Math.max(
      (other[start] - one[start]) / grid.size - one[extent],
      (one[start] - other[start]) / grid.size - other[extent],
    );
  return Math.max(gap("x", "width"), gap("y", "height")) * grid.distance < HELPLESS_WITHIN_FEET;
}
