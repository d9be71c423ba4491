// One hero's page.
import { asks } from "./asks.js";
import { h } from "./dom.js";
import { bar, face, hitPoints, icon, ICONS, isDown, order, shortName, vigil, words } from "./parts.js";
import { send } from "./state.js";
import { isTakingUp, turn } from "./turn.js";

const MOST_PIPS = 6, MOST_NAMED = 14;

function header({ me, ac }) {
  return h("header", face(me),
    h(".who", h("h1", me.name), h("p.muted", { "aria-label": `Armour Class ${ac}` }, icon(ICONS.shield), ` ${ac}`)),
    h(".health", { "aria-label": "Hit points" }, hitPoints(me), bar(me)));
}

function chips(me) {
  const state = me.health !== "Healthy" && h("span.chip", { class: me.health === "Stable" ? "good" : "bad" }, me.health);
  return (state || me.chips) && h(".chips", state, me.chips?.map((chip) => h("span.chip", icon(chip.icon), chip.text)));
}

function standing(who) {
  const health = who.hit_points && !isDown(who) ? hitPoints(who) : who.health !== "Healthy" && h("span.bad", who.health);
  return h(".standing", health);
}

function turnOrder(board, me) {
  const rows = (board.rows ?? []).map((who, place) => ({ who, now: place === board.acting }));
  const shown = rows.filter(({ who, now }) => who.in_party || now || !isDown(who));
  return h("section.order", h("p.caption", board.round ? "The order" : "At the table"),
    h("ol", shown.map(({ who, now }) => h("li", { key: who.id, "aria-current": now }, face(who),
      h("p", h("b", who.id === me.id ? "You" : who.name), who.chips && h("small", who.chips.map((chip) => chip.text).join(" · "))),
      standing(who)))));
}

function uses(all) {
  const pips = ({ left, most }) => (most > MOST_PIPS
    ? h("span", h("b", left), ` / ${most}`)
    : h("span.pips", { role: "img", "aria-label": `${left} of ${most}` }, Array.from({ length: most }, (_, n) => h("span", { class: n < left && "left" }))));
  return all && h("section.uses", h("p.caption", "Your uses"), h("ul", all.map((use) => h("li", h("span", use.name), pips(use)))));
}

function entries(feed, whole = false) {
  return feed.map((entry) => h("article", { class: entry.side },
    h("p", words(entry.headline), entry.d20 && h("span.d20", icon(ICONS.d20), entry.d20)),
    whole && entry.working?.map((line) => h("small", line)),
    entry.line && h("p.story", entry.line)));
}

function cue(board, me) {
  const acting = board.rows?.[board.acting];
  if (!acting || acting.id === me.id) return null;
  const next = board.rows[board.next]?.id === me.id;
  const names = order(board).map(({ who, now, count }) => {
    const name = who.id === me.id ? "you" : count > 1 ? `${who.short.replace(/ \d+$/, "")} × ${count}` : shortName(who, board);
    return h(now || who.id === me.id ? "b" : "span", { class: now && "now", "aria-current": now }, name);
  });
  return h("section.cue", { role: "status" }, h("p.caption", `Round ${board.round}`), next && h("strong", "You’re next"),
    names.length <= MOST_NAMED ? h("p.names", names.map((name, n) => [n > 0 && " · ", name])) : h("p.names", h("b.now", acting.name)));
}

export function seatPage(state) {
  const { board, seat } = state, feed = (board.feed ?? []).filter((entry) => !entry.turn);
  const theirs = board.vigil && board.vigil.name !== seat.me.name && board.vigil;
  const own = seat.can_act && board.rows?.[board.acting]?.id === seat.me.id && !board.feed?.[0]?.turn && feed[0];
  const asked = seat.asks?.some((ask) => !ask.sent) && !isTakingUp();
  return h("main.seat", header(seat), chips(seat.me), cue(board, seat.me),
    h(".asks", !isTakingUp() && asks(state)),
    h(".theirs", theirs && vigil(theirs, theirs.name)),
    // Under the cards, a player would never see what their attack did.
    own && !asked && h("section.done.feed", entries([{ headline: own.headline, side: own.side, d20: own.d20 }])),
    h(".acting", { class: asked && "behind" }, turn()),
    feed.length > 0 && h("section.latest.feed", { "aria-live": "polite" }, entries(feed.slice(0, 2), true)),
    turnOrder(board, seat.me), uses(seat.uses),
    feed.length > 2 && h("section.feed", h("p.caption", "Earlier"), entries(feed.slice(2))),
    h("button.flat", { onclick: () => send({ type: "leave" }) }, "Leave this seat"));
}
