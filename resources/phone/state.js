// All that the page knows. A change draws it again.
import { recall, request } from "./link.js";

export const state = {
  link: "new", board: null, seat: null,
  watching: recall("watching", false),
  refusal: "",
  busy: false, // An answer or a turn is on its way.
};

let draw;
export const drawWith = (run) => (draw = run);

export function change(values = {}) {
  Object.assign(state, values);
  draw();
}

const DOUBLE_TAP = 400;

// The reply, or nothing if it was refused. A second tap mustn't answer whatever is asked next.
export async function send(message) {
  if (state.busy) return null;
  change({ busy: true, refusal: "" });
  const pause = message.type === "answer" && !message.decline && new Promise((done) => setTimeout(done, DOUBLE_TAP));
  const [reply] = await Promise.all([request(message), pause]);
  change({ busy: false, refusal: reply.refusal ?? "" });
  return reply.refusal ? null : reply;
}
