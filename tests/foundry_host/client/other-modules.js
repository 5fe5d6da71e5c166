// As much of two other modules as bears on ours.

if (game.modules.get("dice-so-nice")) {
  // A test lands the dice by calling `land`.
  host.rolledIn3d = [];
  const airborne = [];
  host.land = () => airborne.splice(0).forEach((resolve) => void resolve(true));
  /** A result marked `hidden` is not animated. [DSN] */
  const showForRoll = (roll, user) => {
    const faces = roll.dice.flatMap(({ results }) =>
      results.filter(({ hidden }) => !hidden).map(({ result }) => result),
    );
    if (faces.length) host.rolledIn3d.push([user.name, ...faces]);
    return new Promise((resolve) => airborne.push(resolve));
  };
  game.dice3d = { showForRoll };
  /** So is every roll in a new message that the user can see. [DSN] */
  Hooks.on("createChatMessage", (message) => {
    for (const roll of message.isContentVisible ? message.rolls : []) showForRoll(roll, message.author);
  });
}

/** Midi-QOL passes its workflow in the roll's configuration. [tposney/midi-qol a390dca5 activities/AttackActivity.ts] */
if (game.modules.get("midi-qol")) {
  Hooks.on("dnd5e.preRollAttackV2", (config) => {
    config.workflow = {};
  });
}
