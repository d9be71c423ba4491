// <d-twenty face="17" hue="352" rolling>. It only draws: the app has rolled.

const GOLDEN = (1 + Math.sqrt(5)) / 2, LANDING = 320;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function turned(point, angles) {
  const p = [...point];
  angles.forEach((angle, axis) => {
    const a = (axis + 1) % 3, b = (axis + 2) % 3, cos = Math.cos(angle), sin = Math.sin(angle);
    [p[a], p[b]] = [p[a] * cos - p[b] * sin, p[a] * sin + p[b] * cos];
  });
  return p;
}

// At rest, one face looks at the player with a corner up.
const CORNERS = [-1, 1]
  .flatMap((a) => [-GOLDEN, GOLDEN].flatMap((b) => [[0, b, a], [a, 0, b], [b, a, 0]]))
  .map((p) => turned(p.map((n) => n / Math.hypot(1, GOLDEN)), [-Math.atan(1 / GOLDEN ** 2), 0, 0]));
const joined = (a, b) => Math.hypot(...a.map((n, axis) => n - b[axis])) < 1.1;
const FACES = [];
CORNERS.forEach((a, i) => CORNERS.slice(0, i).forEach((b, j) => CORNERS.slice(0, j).forEach((c, k) => {
  if (joined(a, b) && joined(b, c) && joined(a, c)) FACES.push([i, j, k]);
})));

customElements.define("d-twenty", class extends HTMLElement {
  static get observedAttributes() { return ["face", "hue", "rolling"]; }

  constructor() {
    super();
    this.canvas = this.attachShadow({ mode: "open" }).appendChild(document.createElement("canvas"));
    Object.assign(this.canvas.style, { width: "100%", height: "100%", display: "block" });
    this.angles = this.from = [0, 0, 0];
    this.since = -Infinity;
    this.watcher = new ResizeObserver(() => this.wake());
  }

  connectedCallback() { this.watcher.observe(this); }
  disconnectedCallback() { this.watcher.disconnect(); }

  attributeChangedCallback(name) {
    const thrown = name === "face" && /\d/.test(this.getAttribute("face"));
    if ((thrown || name === "rolling") && !calm.matches) {
      const nearest = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));
      this.from = this.angles.some(Boolean) ? this.angles.map(nearest) : [-2.6, 2, -1.2];
      this.since = performance.now();
    }
    this.wake();
  }

  wake() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.move());
  }

  move() {
    const rolling = this.hasAttribute("rolling"), time = performance.now() - this.since;
    const left = Math.max(0, 1 - time / LANDING) ** 3;
    if (rolling && !calm.matches) this.angles = [0.011, 0.007, 0.004].map((speed) => speed * time);
    else this.angles = this.from.map((angle) => angle * left);
    this.draw(rolling ? 0 : Math.max(0, 1 - left * 6));
    if (this.isConnected && (left || (rolling && !calm.matches))) this.wake();
  }

  draw(ink) {
    const size = Math.round(this.clientWidth * devicePixelRatio), pen = this.canvas.getContext("2d");
    this.canvas.width = this.canvas.height = size;
    const radius = size * 0.48, hue = this.getAttribute("hue");
    const corners = CORNERS.map((corner) => turned(corner, this.angles));
    pen.translate(size / 2, size / 2);
    Object.assign(pen, { strokeStyle: "#e9c990", lineWidth: Math.max(1, size / 130), lineJoin: "round" });
    for (const face of FACES) {
      const [x, y, z] = [0, 1, 2].map((axis) => face.reduce((sum, n) => sum + corners[n][axis], 0) / 2.384);
      if (z <= 0) continue;
      const light = Math.max(0, -0.4 * x + 0.55 * y + 0.73 * z);
      pen.beginPath();
      face.forEach((n) => pen.lineTo(corners[n][0] * radius, -corners[n][1] * radius));
      pen.closePath();
      pen.fillStyle = `hsl(${hue}, ${58 - 10 * light}%, ${22 + 30 * light}%)`;
      pen.fill();
      pen.stroke();
    }
    Object.assign(pen, { globalAlpha: ink, fillStyle: "#fff8e6", textAlign: "center" });
    pen.font = `700 ${size * 0.23}px Sans, sans-serif`;
    pen.fillText(this.getAttribute("face") ?? "", 0, size * 0.09);
  }
});
