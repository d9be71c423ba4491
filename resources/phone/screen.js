// The player screen, for a tablet or a television.
import { h } from "./dom.js";
import { bar, die, face, GREEN, hitPoints, order, vigil } from "./parts.js";

const MOST_IN_THE_RIBBON = 8;

function ribbon(board) {
  const all = order(board), now = all.findIndex((each) => each.now);
  const first = all.length > MOST_IN_THE_RIBBON ? Math.max(0, now) : 0;
  const shown = [...all.slice(first), ...all.slice(0, first)].slice(0, MOST_IN_THE_RIBBON);
  return h("ol.ribbon", board.round && h("li.muted", `Round ${board.round}`),
    (board.round ? shown : shown.filter(({ who }) => !who.in_party)).map(({ who, name, now, count }) =>
      h("li", { "aria-current": now }, face(who), h("b", { class: count === 1 && who.health === "Bloodied" && "bad" }, name))));
}

function result(board) {
  const last = board.feed?.[0], acting = board.rows?.[board.acting];
  if (!last) return h("section.result", h("", h("h2", acting ? `${acting.name}’s turn` : board.title)));
  const [text, tone] = last.result;
  return h("section.result", { "aria-live": "polite" },
    last.d20 ? die(last.d20, GREEN) : last.turn && acting && face(acting),
    h("", h("p", { class: text ? "lead" : "lead alone" }, last.lead), text && h("h2", { class: last.turn ? "now" : tone }, text),
      last.line && h("p.story", last.line)));
}

function hero(board, place) {
  const who = board.rows[place];
  const notes = [
    place === board.next && h("span.now", "Up next"),
    who.health !== "Healthy" && h("span", { class: who.health === "Stable" ? "good" : "bad" }, who.health),
    who.marks && `${who.marks[0]} ✓ ${who.marks[1]} ✗`,
    ...(who.chips ?? []).map((chip) => chip.text),
  ].filter(Boolean);
  return h("li", { key: who.id, "aria-current": place === board.acting },
    face(who), h("", h("h3", who.name), hitPoints(who)), bar(who),
    h("p.muted", notes.map((note, n) => [n > 0 && " · ", note])));
}

export function screenPage({ board }, leave) {
  return h("main.screen",
    board.vigil ? vigil(board.vigil, board.vigil.name)
      : [ribbon(board), result(board), h("ul.heroes", (board.heroes ?? []).map((place) => hero(board, place)))],
    h("button.flat", { onclick: leave }, "Choose a hero"));
}
