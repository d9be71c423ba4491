// A turn, shaped and sent to the DM. The app says what there is to choose.
import { h } from "./dom.js";
import { keep, randomName, recall, request } from "./link.js";
import { icon, ICONS, shortName, totalField, totalOf } from "./parts.js";
import { change, send, state } from "./state.js";

const PAUSE = 120; // Between asking for one form and the next.
const MANY = 16;
const blank = () => ({ card: "", again: false, targets: [], picks: {}, totals: {}, ask: "" });

let plan = recall("plan", blank());
let sent = recall("sent", {}); // By ticket, to come back to if it is declined or the app stops.
let form = null, asking = false, stale = true, wasMine = false, newCard = false;
let opened = false; // Out of turn.
let list = "", search = "", menu = ""; // Cast or Other, what is typed there, and the switch that is open.
let everyone = false, reveal = false; // To show the unlikely targets, and to scroll to the boxes.

const isMine = () => state.board.rows?.[state.board.acting]?.id === state.seat.me.id;
const isOpen = () => state.seat && (opened || (isMine() && state.seat.can_act));

function asSent(keys = Object.keys(plan.totals)) {
  const totals = keys.map((key) => [key, totalOf(plan.totals[key])]).filter(([, n]) => n !== null);
  return { ...plan, totals: Object.fromEntries(totals) };
}

async function refresh() {
  if (asking || !stale || !isOpen()) return;
  [asking, stale] = [true, false];
  const reply = await request({ type: "shape", plan: asSent(Object.keys(plan.totals).slice(-40)) });
  if (!stale && reply.form) {
    form = reply.form;
    if (plan.card) plan.card = form.chosen.name; // As the sheet spells it.
    const fit = form.targets?.slice(0, newCard ? form.likely : undefined); // A foe isn't healed by oversight.
    const kept = plan.targets.filter((id) => fit?.includes(id)).slice(-form.most);
    newCard = false;
    if (kept.length !== plan.targets.length) edit({ targets: kept });
  } else if (!stale && plan.card) edit({ card: "", picks: {} });
  change();
  if (!stale && reveal) [...document.querySelectorAll(".box")].slice(0, 3).pop()?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  if (!stale) reveal = false;
  setTimeout(() => refresh((asking = false)), PAUSE);
}

function edit(values) {
  plan = keep("plan", { ...plan, ...values });
  stale = true;
  change({ refusal: "" });
}

export function takeUp(ask) {
  opened = true;
  edit({ ...blank(), card: ask.card, targets: ask.target ? [ask.target] : [], ask: ask.id });
}

export const isTakingUp = () => Boolean(plan.ask && opened);

// For each new view.
export function follow(before) {
  stale = true;
  if (!state.seat) return;
  // Totals left from a turn that is over must not be sent with the next.
  const over = wasMine && !isMine() && !opened;
  wasMine = isMine();
  if (over || (before && before.me.id !== state.seat.me.id)) [plan, form, opened] = [keep("plan", blank()), null, false];
  if (plan.ask && !state.seat.asks?.some((ask) => ask.id === plan.ask)) [plan.ask, opened] = ["", false];
  for (const [ticket, each] of Object.entries(sent)) {
    const now = state.seat.sent?.find((told) => told.ticket === ticket)?.state, turn = `${state.board.acting}`;
    if (now !== "waiting") each.backAt = each.backAt ?? turn;
    if (now === "applied" || (each.backAt ?? turn) !== turn) delete sent[ticket];
  }
  keep("sent", sent);
}

async function propose() {
  const ticket = randomName(), { name, again = false } = form.chosen;
  const whole = { ...asSent((form.boxes ?? []).map((box) => box.key)), card: name, again };
  if (!(await send({ type: "propose", ticket, plan: whole }))) return change(void (stale = true));
  for (const [old, each] of Object.entries(sent)) if (each.backAt) delete sent[old]; // This takes its place.
  const done = state.seat?.sent?.some((each) => each.ticket === ticket && each.state === "applied");
  if (!done) sent = keep("sent", { ...sent, [ticket]: { plan: { ...plan, card: name, again }, hero: state.seat?.me.id } });
  opened = everyone = false;
  edit(blank());
  scrollTo({ top: 0 });
}

function choose(card, again = false) {
  list = menu = search = "";
  [everyone, newCard] = [false, true];
  edit({ card, again, picks: {}, ask: "" });
}

function aim(id) {
  const { targets } = plan, full = targets.length >= form.most;
  reveal = form.most === 1;
  const off = targets.includes(id) && (!form.repeats || full);
  edit({ targets: off ? targets.filter((each) => each !== id) : [...targets, id].slice(-form.most) });
}

function pick(name, value) {
  const picks = { ...plan.picks, [name]: value };
  if (value === null) delete picks[name];
  [menu, reveal] = ["", true];
  edit({ picks });
}

// With a key, one that is being tapped never turns into its neighbour.
const pill = (text, on, onclick, key = text) => h("button.pill", { key, type: "button", "aria-pressed": Boolean(on), onclick }, text);

function cardButton({ name, icon: letter, caption, spent }, on, onclick) {
  return h("button.choice", { type: "button", class: spent && "spent", "aria-pressed": on, onclick },
    icon(letter), h("b", name), h("small", caption));
}

function cards() {
  const { chosen, cards: shown = [], spells = [], others = [] } = form;
  const isChosen = (card) => card.name === chosen?.name && card.again === chosen.again;
  const behind = chosen && !shown.some(isChosen) && (spells.includes(chosen.name) ? "Cast" : "Other");
  const more = [["Cast", ICONS.cast, spells], ["Other", ICONS.other, others]].filter(([, , names]) => names.length);
  return [
    h(".choices",
      shown.map((card) => cardButton(card, !list && isChosen(card), () => choose(card.name, card.again))),
      more.map(([name, letter, names]) => cardButton(
        behind === name && !list ? { ...chosen, name: `${chosen.name} ▾` } : { name, icon: letter, caption: names.slice(0, 2).join(", ") + "…" },
        list ? list === name : behind === name,
        () => change(void ([list, search] = [list === name ? "" : name, ""]))))),
    list && (list === "Cast" ? picker(spells, form.own_spells) : picker(others)),
  ];
}

function picker(names, own = 0) {
  const found = names.filter((name) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const first = found.filter((name) => names.indexOf(name) < own), rest = found.slice(first.length);
  const pills = (some) => h(".pills", some.map((name) => pill(name, false, () => choose(name))));
  const oninput = ({ target }) => change(void (search = target.value));
  return [
    names.length > MANY && h("input.search", { placeholder: "Find", "aria-label": "Find", autocomplete: "off", value: search, oninput }),
    first.length > 0 && pills(first),
    own > 0 && rest.length > 0 && h("p.caption", "Others of your class"),
    pills(rest),
  ];
}

function targets() {
  const rows = [...(state.board.rows ?? []), state.seat.me];
  const all = (form.targets ?? []).map((id) => rows.find((row) => row.id === id)).filter(Boolean);
  const found = all.filter((who, n) => everyone || n < (form.likely ?? all.length) || plan.targets.includes(who.id));
  const title = form.repeats ? `Tap up to ${form.most} times` : form.area ? "Everyone in it" : form.most > 1 ? "Targets" : "Target";
  return found.length > 0 && [h("p.caption", title), h(".pills.targets", found.map((who) => {
    const times = plan.targets.filter((id) => id === who.id).length;
    const side = h("span.side", { class: who.in_party ? "party" : "foe" });
    return pill([side, who.name === who.group ? who.name : shortName(who, state.board), times > 1 && ` × ${times}`], times, () => aim(who.id), who.id);
  }), found.length < all.length && pill("Others…", false, () => change(void (everyone = true))))];
}

function switches() {
  const all = form.switches ?? [], open = all.find((each) => each.name === menu);
  const press = ({ name, on, options }) => () => (options ? change(void (menu = menu === name ? "" : name)) : pick(name, on ? null : ""));
  return [
    all.length > 0 && h(".pills.switches", all.map((each) => pill([each.label, each.options && " ▾"], each.on, press(each), each.name))),
    open?.options && h(".options.pills", open.options.map(([text, on]) => pill(text, on, () => pick(menu, text)))),
  ];
}

function boxes() {
  const all = form.boxes ?? [];
  return [
    all.map(({ key, title, hint }) => h("label.box", { key }, h("b", title), h("small", hint),
      totalField(title, plan.totals[key], (text) => edit({ totals: { ...plan.totals, [key]: text } })))),
    all.some((box) => !box.needed) && h("p.aside", "Type your totals, or leave them blank for the app to roll."),
  ];
}

function composer() {
  const close = () => edit({ ask: ((opened = false), (list = "")) });
  const onsubmit = (event) => event.preventDefault();
  const title = plan.ask ? plan.card : isMine() ? "Your turn" : state.board.round ? "Plan ahead" : "Act";
  const showTargets = () => document.querySelector(".targets")?.scrollIntoView({ block: "center", behavior: "smooth" });
  const caughtUp = form && (!plan.card || plan.card === form.chosen?.name);
  return h("form.turn", { onsubmit },
    h(".title", h("h2", { class: isMine() && "now" }, title),
      opened && !isMine() && h("button.flat", { type: "button", onclick: close }, "Close")),
    form && [!plan.ask && cards(), !list && caughtUp && [targets(), (plan.targets.length > 0 || !form.most || !form.lacks) && switches(), boxes(),
      h(".send", h("button", { type: "button", class: form.lacks ? "plain muted" : "gold", disabled: state.busy, onclick: form.lacks ? showTargets : propose },
        form.lacks?.replace(/\.$/, "") ?? "Send to the DM"))]]);
}

function forget(ticket) {
  delete sent[ticket];
  change(void keep("sent", sent));
}

function reopen(ticket) {
  opened = true;
  edit({ ...sent[ticket].plan, ask: "" });
  forget(ticket);
}

async function takeBack(ticket) {
  const reply = await send({ type: "withdraw", ticket });
  const applied = state.seat?.sent?.some((each) => each.ticket === ticket);
  if (reply && !applied && sent[ticket]) reopen(ticket);
}

function outbox() {
  const told = state.seat.sent ?? [], flat = (text, onclick) => h("button.flat", { onclick }, text);
  const waiting = told.filter((each) => each.state === "waiting");
  const own = Object.keys(sent).filter((ticket) => sent[ticket].hero === state.seat.me.id);
  const back = own.filter((ticket) => !waiting.some((each) => each.ticket === ticket)).slice(-1);
  return [
    waiting.map(({ ticket, words }) => h(".note", { key: ticket, role: "status" }, icon(ICONS.wait),
      h("p", h("b", words), h("small", "With the DM")), flat("Take back", () => takeBack(ticket)))),
    !state.busy && back.map((ticket) => h(".note", { key: ticket, role: "status" }, icon(ICONS.cross),
      h("p", h("b", told.find((each) => each.ticket === ticket)?.words ?? sent[ticket].plan.card), h("small", "Not played")),
      flat("Change", () => reopen(ticket)), flat("OK", () => own.filter((t) => !waiting.some((w) => w.ticket === t)).forEach(forget)))),
  ];
}

function ending() {
  const say = (done) => () => send({ type: "end_turn", done });
  if (!state.seat.done) return h("button.wide.plain", { onclick: say(true) }, "End my turn");
  return h(".note", { role: "status" }, icon(ICONS.wait), h("p", h("b", "Your turn is over"), h("small", "With the DM")),
    h("button.flat", { onclick: say(false) }, "Take back"));
}

export function turn() {
  refresh();
  const open = () => change(void (opened = true));
  const label = state.board.round ? "Plan your turn, or act out of it" : "Cast or use something";
  return [outbox(), isOpen() ? composer() : state.seat.can_act && h("button.wide.plain", { onclick: open }, label), isMine() && ending()];
}
