/** @import { Refused, Snapshot } from "#protocol" */
/** @import { Pass } from "./memory.js" */
import { App, element } from "./app.js";
import { Connection } from "./connection.js";
import { consoleView } from "./gm/console.js";
import texts from "./lang/en.js";
import { currentPass, recall, remember } from "./memory.js";
import { followTheme } from "./parts/frame.js";
import { unlockChime } from "./shared/chime.js";
import { addTexts, t } from "./shared/text.js";
import { doorView, guestView, messageView } from "./views/door.js";
import { playerView } from "./views/player.js";
import { screenView } from "./views/screen.js";

const VIEWS = { gm: consoleView, player: playerView, screen: screenView, guest: guestView };

/** @param {Pass} pass */
function enter(pass) {
  // A reload would forget the tap on their name, which is what lets the browser sound the first prompt.
  if (!app.store.role || app.store.role === "guest") return connect(app, pass);
  remember("pass", pass, "sessionStorage");
  if (!recall("pass", "sessionStorage")) history.replaceState(null, "", `#token=${pass.token}`);
  location.reload();
}

/**
 * @param {App} app
 * @param {Pass} pass
 */
function connect(app, pass) {
  /** @param {Pick<Refused, "code" | "message">} refusal */
  const refused = ({ code, message }) => {
    if (code === "not_found" && pass.table) return enter({ token: pass.token });
    app.connection?.end();
    app.close();
    element("dock").replaceChildren();
    document.title = t("product");
    app.view = doorView(app, message);
  };
  let isSeated = false;
  app.connection?.end();
  app.pass = pass;
  app.view = messageView(t("connection.connecting"));
  app.redraw();
  // On standby, a pairing link that is opened by mistake does not push Foundry out.
  app.connection = new Connection(
    { ...pass, versions: [1], standby: true },
    {
      status: app.redraw,
      refused,
      event(event) {
        if (event.type === "closed") {
          return refused({ code: pass.table ? "not_found" : "bad_token", message: t("connection.revoked") });
        }
        app.store.receive(event);
        if (event.type !== "snapshot" || isSeated) return;
        if (event.role === "bridge") refused({ code: "forbidden", message: t("connection.pairing_link") });
        else sit(event.role);
      },
    },
  );
  /** @param {Exclude<Snapshot["role"], "bridge">} role */
  function sit(role) {
    isSeated = true;
    remember("pass", pass, "sessionStorage");
    if (role === "gm" || role === "player") remember("pass", pass);
    if (role === "guest") remember("code", pass.token);
    document.body.dataset.role = role;
    app.view = VIEWS[role](app);
  }
}

addTexts(texts);
followTheme();
const app = new App(enter);
const pass = currentPass();
if (pass) connect(app, pass);
else app.view = doorView(app);
app.redraw();

for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, unlockChime);
addEventListener("click", app.redraw, { once: true });
addEventListener("hashchange", () => location.hash.includes("token=") && location.reload());
addEventListener("online", () => app.connection?.wake());
document.addEventListener("visibilitychange", () => document.hidden || app.connection?.wake());
