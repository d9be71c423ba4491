// What a seat and the big screen both show.
import "./die.js";
import { h } from "./dom.js";

export const ICONS = {
  shield: "\u{F0499}", tick: "\u{F0E1E}", cross: "\u{F1398}", cast: "\u{F0068}", other: "\u{F01D8}",
  screen: "\u{F0502}", offline: "\u{F05AA}", code: "\u{F0433}", d20: "\u{F05EA}", wait: "\u{F051F}",
};
export const RED = 354, GREEN = 150;

export const icon = (letter) => h("i", { "aria-hidden": true }, letter);
export const words = (spans) => spans.map(([text, tone]) => h("span", { class: tone }, text));
export const isDown = (who) => !["Healthy", "Bloodied"].includes(who.health);

// "Kobold 2" for Kobold Warrior 2, unless another would be called so too.
export const shortName = (who, board) =>
  (board.rows?.some((other) => other.short === who.short && other.id !== who.id) ? who.name : who.short);

export function face(who) {
  const look = `${who.in_party ? "party" : "foe"} ${isDown(who) ? "down" : ""}`;
  return h(".face", { class: look }, who.picture ? h("img", { src: `faces/${who.picture}`, alt: "" }) : icon(who.icon));
}

export function hitPoints(who) {
  const [now, temporary, most] = who.hit_points;
  return h(".points", h("b", now), h("span", ` / ${most}`), temporary > 0 && h("span.temp", ` +${temporary}`));
}

export function bar(who) {
  const [now, , most] = who.hit_points;
  return h(".bar", { class: who.health === "Healthy" ? "" : "low", share: most ? now / most : 0 });
}

export function die(shown, hue, rolling = false) {
  const label = rolling ? "The die is in the air" : `d20: ${shown}`;
  return h("d-twenty", { rolling, face: shown, hue, role: "img", "aria-label": label });
}

export function marks(kind, count) {
  const letter = kind === "successes" ? ICONS.tick : ICONS.cross;
  return h(".marks", { class: kind, role: "img", "aria-label": `${count} of 3 ${kind}` },
    [0, 1, 2].map((n) => h("span", { class: n < count ? "made" : "" }, n < count && icon(letter))));
}

export function vigil({ marks: [successes, failures], rolling, face: shown, verdict, line }, title) {
  return h("section.vigil",
    h("h2", title),
    die(shown ?? (verdict ? "" : "?"), RED, Boolean(rolling)),
    marks("successes", successes),
    marks("failures", failures),
    verdict && h("p.verdict", { class: verdict[1], role: "status" }, verdict[0]),
    line && h("p.story", line));
}

// Like foes who stand together in the order are one, and the fallen make no crowd.
export function order(board) {
  const groups = [];
  (board.rows ?? []).forEach((who, place) => {
    const now = place === board.acting, last = groups[groups.length - 1];
    if (!who.in_party && isDown(who) && !now) return;
    if (last && !who.in_party && !now && !last.now && last.who.group === who.group && !last.who.in_party) last.count += 1;
    else groups.push({ who, now, count: 1 });
  });
  return groups.map((each) => ({ ...each, name: each.count > 1 ? `${each.who.group} × ${each.count}` : each.who.name }));
}

export function totalField(label, value, changed) {
  const oninput = ({ target }) => changed((target.value = target.value.match(/^-?\d{0,4}/)[0]));
  return h("input", { inputmode: "numeric", autocomplete: "off", "aria-label": label, value: value ?? "", oninput });
}

export const totalOf = (text) => (/\d/.test(text ?? "") ? Number(text) : null);
