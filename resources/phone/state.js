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

// The reply, or nothing if it was refused. A second tap meanwhile is ignored.
export async function send(message) {
  if (state.busy) return null;
  change({ busy: true, refusal: "" });
  const reply = await request(message);
  change({ busy: false, refusal: reply.refusal ?? "" });
  return reply.refusal ? null : reply;
}
