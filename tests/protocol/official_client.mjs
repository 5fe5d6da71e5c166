// Sends each attack of a monster file through the official client, and prints the die and the verdict of each.
import { readFileSync } from "node:fs";
import { io } from "socket.io-client";

const [url, gmToken, playerToken, figure, file] = process.argv.slice(2);

function connect(token) {
  const socket = io(url, { transports: ["websocket"], forceNew: true, auth: { token, versions: [1] } });
  const next = (wanted) =>
    new Promise((resolve) => {
      const listener = (event) => {
        const found = wanted(event);
        if (found) resolve(found, socket.off("event", listener));
      };
      socket.on("event", listener);
    });
  const send = async (command) => {
    const reply = await socket.timeout(10000).emitWithAck("command", { id: crypto.randomUUID(), ...command });
    if (reply.type === "refused") throw new Error(reply.message);
  };
  return next((event) => event.type === "snapshot").then(() => ({ socket, next, send }));
}

const [gm, player] = await Promise.all([connect(gmToken), connect(playerToken)]);
for (const monster of JSON.parse(readFileSync(file, "utf8"))) {
  for (const { name, attack_bonus: bonus, desc } of monster.actions ?? []) {
    if (bonus === undefined || (bonus === 0 && !desc.includes("to hit"))) continue;
    const asked = player.next((event) => event.prompts?.[0]?.asks[0]);
    const terms = { type: "defense", bonus };
    await gm.send({
      type: "declare",
      attacks: [{ attacker: { name: monster.name }, defender: { figure }, weapon: name, terms }],
    });
    const { attack, revision } = await asked;
    const resolved = gm.next((event) => event.attacks?.find(({ state }) => state === "resolved"));
    await player.send({ type: "answer", throws: [{ attack, revision }] });
    const { dice, verdict } = await resolved;
    console.log(JSON.stringify([bonus, dice[0].face, verdict.result]));
  }
}
gm.socket.close();
player.socket.close();
