// The roll or the Reaction that is waiting for this player.
import { h } from "./dom.js";
import { die, GREEN, icon, ICONS, totalField, totalOf, vigil } from "./parts.js";
import { change, send, state } from "./state.js";
import { takeUp } from "./turn.js";

let typed = {}; // By what is asked, since its id changes when the app restarts.
let rolled = null; // It stays until the turn passes, or it is tapped.

const nameOf = (ask) => `${ask.lead} ${ask.title}`;

async function answer(ask, more) {
  const reply = await send({ type: "answer", ask: ask.id, ...more });
  if (!reply) return;
  delete typed[nameOf(ask)];
  const known = ask.kind === "total" && (reply.d20 || more.called !== null);
  rolled = known ? { ask, d20: reply.d20, total: more.called, acting: state.board.acting } : null;
  change();
}

const button = (look, text, onclick) => h(`button.${look}`, { type: "button", disabled: state.busy, onclick }, text);
const heading = (ask) => [h("p.caption", ask.lead), h("h2", ask.title), ask.detail && h("p.muted", ask.detail.replace(/^d20/, "Roll a d20"))];

// A total that has been typed is used, whichever button is pressed.
function roll(ask) {
  const called = totalOf(typed[nameOf(ask)]);
  const onsubmit = (event) => {
    event.preventDefault();
    if (called !== null) answer(ask, { called });
  };
  return h("form.card", { key: nameOf(ask), onsubmit }, heading(ask),
    button("gold", called === null ? "Roll" : `Send ${called}`, () => answer(ask, { called })),
    h("label.own", h("span.muted", "or your own total"),
      totalField("Your own total", typed[nameOf(ask)], (text) => change(void (typed[nameOf(ask)] = text))),
      h("button.plain", { disabled: called === null || state.busy }, "Send")));
}

function offers(all) {
  const use = (ask) => () => (ask.card ? takeUp(ask) : answer(ask));
  const pass = button("plain", "Pass", async () => { for (const ask of all) await answer(ask, { decline: true }); });
  const [first] = all, [lowest, ...higher] = first.slots ?? [];
  const raised = higher.length > 0 && h(".pills", h("span.muted", "or at level"), higher.map((slot) => button("pill", slot, () => answer(first, { slot }))));
  return h("section.card", { key: first.id }, all.length === 1
    ? [heading(first), h(".pair", button("gold", raised ? `Use it at level ${lowest}` : "Use it", use(first)), pass), raised]
    : [heading({ ...first, title: "Use one?" }), h(".choices", all.map((ask) => button("plain", ask.title.replace(/\?$/, ""), use(ask))), pass)]);
}

function deathSave(ask) {
  return h("section.pad", button("gold", "Roll", () => answer(ask)),
    h("p.caption", "Or what your own die shows"),
    h(".faces", ask.faces.map((tone, n) => button(`plain.${tone}`, n + 1, () => answer(ask, { called: n + 1 })))));
}

function result({ ask, d20, total }) {
  const working = d20 ? ask.detail?.replace("d20", d20) ?? d20 : `You sent ${total}`;
  return h("section.card.rolled", { key: "rolled", role: "status", onclick: () => change(void (rolled = null)) }, d20 && die(d20, GREEN),
    h("", h("p.caption", ask.title), h("p.big", working)));
}

export function asks({ board, seat }) {
  const all = seat.asks ?? [], ask = all.find((each) => !each.sent);
  typed = Object.fromEntries(all.map((each) => [nameOf(each), typed[nameOf(each)]]));
  if (rolled?.acting !== board.acting) rolled = null;
  const own = board.vigil?.name === seat.me.name ? board.vigil : null;
  const dying = ask?.kind === "death_save" && !own?.rolling;
  const shown = own ?? (seat.me.marks && (dying || !ask) ? { marks: seat.me.marks } : null);
  return [
    shown && vigil(shown, own || dying ? "Death save" : "Dying"),
    dying && deathSave(ask),
    ask?.kind === "total" && roll(ask),
    ask?.kind === "offer" && offers(all.filter((each) => each.kind === "offer" && !each.sent)),
    !ask && rolled && result(rolled),
    all.filter((each) => each.sent).map((each) => h("p.note", icon(ICONS.wait), `${each.title}: with the DM`)),
  ];
}
