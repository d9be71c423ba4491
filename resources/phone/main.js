import { h, patch } from "./dom.js";
import { join, keep } from "./link.js";
import { face, icon, ICONS } from "./parts.js";
import { screenPage } from "./screen.js";
import { seatPage } from "./seat.js";
import { change, drawWith, send, state } from "./state.js";
import { follow } from "./turn.js";

const watch = (watching) => change({ watching: keep("watching", watching), refusal: "" });

function lobby({ board }) {
  const seat = (place) => {
    const who = board.rows[place], taken = board.taken?.includes(place);
    return h("button.hero", { key: who.id, class: taken && "taken", onclick: () => send({ type: "sit", hero: who.id }) },
      face(who), h("b", who.name), taken && h("small", "Taken"));
  };
  return h("main.lobby", h("p.caption", board.title), h("h1", "Who are you?"),
    board.heroes?.map(seat) ?? h("p.muted", "The DM hasn’t added any heroes yet."),
    h("button.hero.watch", { onclick: () => watch(true) }, h(".face", icon(ICONS.screen)),
      h("p", h("b", "Just watch"), h("small", "The player screen, for a tablet or a television"))));
}

const notice = (letter, title, text) => h("main.notice", icon(letter), h("h1", title), h("p.muted", text));

function page() {
  if (state.link === "old") return notice(ICONS.code, "Scan again", "The DM has made a new code. Your seat is kept.");
  if (!state.board) return notice(ICONS.d20, "Joining", state.link === "down" ? "The table can’t be reached, or is full. Trying again…" : "");
  if (state.seat) return seatPage(state);
  return state.watching ? screenPage(state, () => watch(false)) : lobby(state);
}

drawWith(() => patch(document.getElementById("page"), h("", { id: "page" }, page(),
  state.board && state.link === "down" && h("p.offline.toast", { role: "alert" }, icon(ICONS.offline), " Reconnecting…"),
  state.refusal && h("p.toast", { role: "alert", onclick: () => change({ refusal: "" }) }, state.refusal))));

// What a player should look up for.
function calls({ board, seat }) {
  if (!seat) return [];
  const turn = board.rows?.[board.acting]?.id === seat.me.id ? [`round ${board.round}`] : [];
  return [...turn, ...(seat.asks ?? []).map((ask) => ask.id)];
}

join((news) => {
  const before = { ...state };
  Object.assign(state, news);
  if (news.board) follow(before.seat);
  change(news.board && !state.busy ? { refusal: "" } : {});
  if (calls(state).some((call) => !calls(before).includes(call))) {
    if (document.activeElement?.nodeName !== "INPUT") scrollTo({ top: 0 });
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  }
});
change();
