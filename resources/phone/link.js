// The socket to the app. A phone drops it whenever it sleeps, so it is made again and again.

const PATIENCE = 5000, PULSE = 8000, RETRY = 1000;

export const randomName = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");

// A browser that keeps nothing still plays, until the page is closed.
export function recall(name, otherwise) {
  try { return JSON.parse(localStorage.getItem(name)) ?? otherwise; } catch { return otherwise; }
}
export function keep(name, value) {
  try { localStorage.setItem(name, JSON.stringify(value)); } catch { /* As above. */ }
  return value;
}

const token = keep("token", recall("token", randomName()));
const waiting = []; // The first is on its way. Each is safe to send twice.
let socket, timer, tell, ready = false;

export function request(message) {
  return new Promise((resolve) => {
    waiting.push({ message, resolve });
    if (waiting.length === 1) sendNext();
  });
}

function after(time, run) {
  clearTimeout(timer);
  timer = setTimeout(run, time);
}

function sendNext() {
  if (!ready) return;
  if (!waiting.length) return after(PULSE, () => request({ type: "ping" }));
  socket.send(JSON.stringify(waiting[0].message));
  after(PATIENCE, lost);
}

function hangUp() {
  ready = false;
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}

function connect() {
  hangUp();
  socket = new WebSocket(`ws://${location.host}${location.pathname.replace(/[^/]*$/, "")}socket/${token}`);
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data), first = !ready;
    ready = true;
    if (message.type === "view") tell({ link: "up", board: message.board, seat: message.seat });
    else waiting.shift()?.resolve(message);
    if (first || message.type !== "view") sendNext();
  };
  after(PATIENCE, lost);
}

// A socket doesn't say why it was refused, and a page does.
async function lost() {
  hangUp();
  after(RETRY, () => document.hidden || connect()); // A tab left behind mustn't take the socket.
  tell({ link: "down" });
  const answer = await fetch("icon.svg").catch(() => null);
  if (answer?.status === 404 && !ready) {
    hangUp();
    clearTimeout(timer);
    tell({ link: "old" });
  }
}

export function join(listener) {
  tell = listener;
  connect();
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
}
