// dnd5e's activities and attack messages, in the formats of 5.x and 6.x.
import { Collection, element, utils } from "./basics.js";
import { BasicRoll, D20Roll } from "./dnd5e-rolls.js";
import { ChatMessage, Item } from "./documents.js";

const isSix = Number.parseInt(game.system.version, 10) >= 6;

/** One for each actor in [5e utils.mjs]; one for each token in [5e 6 fields/targets-field.mjs]. */
function targetDescriptors() {
  const described = [...game.user.targets].map(({ name, actor, document }) => {
    const ac = actor.statuses.has("coverTotal") ? null : (actor.system.attributes?.ac?.value ?? null);
    return isSix
      ? [document.uuid, { name, ac, actor: actor.uuid, token: document.uuid }]
      : [actor.uuid, { name, ac, uuid: actor.uuid }];
  });
  return [...new Map(described).values()];
}

/** [5e documents/activity/mixin.mjs, attack.mjs] and [5e 6 documents/activity/attack.mjs] */
class Activity {
  constructor(item, id, data) {
    Object.assign(this, { item, id }, data);
  }
  get actor() {
    return this.item.actor;
  }
  get requiresSpellSlot() {
    return this.item.type === "spell" && Boolean(this.actor.system.spells);
  }

  #messageData(type) {
    const [activity, targets] = [{ id: this.id, item: this.item.uuid }, targetDescriptors()];
    const flavor = `${this.item.name} - ${type}`;
    return isSix
      ? { flavor, type, system: { activity, targets } }
      : { flavor, flags: { dnd5e: { activity, targets, roll: { type } } } };
  }

  async use(usage = {}) {
    if (!Hooks.call("dnd5e.preUseActivity", this, usage)) return;
    if (this.requiresSpellSlot) {
      const slot = usage.spell?.slot ?? `spell${this.item.system.level}`;
      if (!this.actor.system.spells[slot].value) return;
      await this.actor.update({ [`system.spells.${slot}.value`]: this.actor.system.spells[slot].value - 1 });
    }
    const results = { message: await ChatMessage.create({ flavor: `${this.item.name} - usage` }) };
    const goesOn = Hooks.call("dnd5e.postUseActivity", this, usage, results) && usage.subsequentActions !== false;
    // Nobody awaits the attack.
    if (goesOn && this.type === "attack") this.rollAttack();
    return results;
  }

  async rollAttack(config = {}, dialog = {}, message = {}) {
    const { ammunition } = this.item.system;
    const options = {
      ammunition,
      attackMode: "oneHanded",
      criticalSuccess: this.criticalThreshold ?? 20,
      criticalFailure: 1,
      ...this.rollOptions,
    };
    const rollConfig = {
      ...config,
      hookNames: ["attack", "d20Test"],
      subject: this,
      rolls: [{ parts: this.parts, options }],
    };
    const messageConfig = utils.mergeObject({ create: true, data: this.#messageData("attack") }, message);
    const rolls = await CONFIG.Dice.D20Roll.buildConfigure(rollConfig, dialog, messageConfig);
    await CONFIG.Dice.D20Roll.buildEvaluate(rolls, rollConfig, messageConfig);
    if (!rolls.length) return null;
    utils.setProperty(messageConfig.data, isSix ? "system.ammunition" : "flags.dnd5e.roll.ammunition", ammunition);
    await CONFIG.Dice.D20Roll.buildPost(rolls, rollConfig, messageConfig);

    // The count is read, then a write is awaited, and only then is the count written.
    const ammo = this.actor.items.get(ammunition);
    const ammoUpdate = ammo ? { id: ammo.id, quantity: Math.max(0, ammo.system.quantity - 1) } : null;
    await this.item.setFlag("dnd5e", `last.${this.id}`, { ammunition });
    for (const hook of ["dnd5e.rollAttack", "dnd5e.rollAttackV2"])
      Hooks.callAll(hook, rolls, { subject: this, ammoUpdate });
    await ammo?.update({ "system.quantity": ammoUpdate.quantity });
    Hooks.callAll("dnd5e.postRollAttack", rolls, { subject: this });
    return rolls;
  }

  async rollDamage({ isCritical, attackMode, ammunition }, _dialog, message) {
    const rolls = [
      new BasicRoll(`${isCritical ? 2 : 1}d6 + 2`, {}, { isCritical, attackMode, ammunition: ammunition?.name }),
    ];
    await BasicRoll.buildEvaluate(rolls);
    await BasicRoll.buildPost(rolls, {}, utils.mergeObject({ data: this.#messageData("damage") }, message));
    return rolls;
  }
}

class Item5e extends Item {
  load(source) {
    super.load(source);
    const activities = Object.entries(this.system.activities ?? {}).map(([id, data]) => [
      id,
      new Activity(this, id, data),
    ]);
    this.system.activities = new Collection(activities);
  }
}

/** [5e documents/chat-message.mjs] and [5e 6 data/chat-message/attack-message-data.mjs] */
class ChatMessage5e extends ChatMessage {
  load(source) {
    super.load(source);
    if (isSix) this.system.ammunitionItem = this.getAssociatedActor()?.items.get(this.system.ammunition) ?? null;
  }
  get #data() {
    return (isSix ? this.system : this.flags.dnd5e) ?? {};
  }
  getAssociatedActivity() {
    return fromUuidSync(this.#data.activity?.item)?.system.activities.get(this.#data.activity.id);
  }
  getAssociatedActor() {
    return this.getAssociatedActivity()?.actor;
  }
  /** 5.x adds to what the core hook saw. 6.x draws from a template; that this replaces it is [assumed]. */
  async renderHTML() {
    const html = await super.renderHTML();
    const [roll] = this.rolls;
    if (roll instanceof D20Roll && this.isContentVisible) {
      const misses = (ac) => (isSix && ac === null) || (!roll.isCritical && (roll.total < ac || roll.isFumble));
      const verdicts = this.#data.targets.map(({ name, ac }) => `${name}: ${misses(ac) ? "miss" : "hit"}`);
      const content = html.querySelector(".message-content");
      if (isSix) content.replaceChildren(element("div", { className: "dice-roll" }, `Rolled ${roll.total}`));
      if (game.user.isGM) content.append(element("div", { className: "targets-tray" }, verdicts.join(", ")));
    }
    Hooks.callAll("dnd5e.renderChatMessage", this, html);
    return html;
  }
}

Hooks.once("init", () => {
  Object.assign(CONFIG.Dice, { BasicRoll, D20Roll });
  Object.assign(CONFIG.documents, { Item: Item5e, ChatMessage: ChatMessage5e });
});
