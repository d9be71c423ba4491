// Elements are made here alone, and a string is only ever text.

export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (props === undefined || props?.constructor !== Object) children.unshift(props);
  else for (const [name, value] of Object.entries(props)) {
    if (name === "class") classes.push(value);
    else if (name === "share") node.style.setProperty("--share", (node.share = value));
    else if (name.startsWith("on") || name === "value" || name === "key") node[name] = value;
    else if (name.startsWith("aria-") || (value !== false && value != null)) node.setAttribute(name, value);
  }
  if (classes.some(Boolean)) node.className = classes.filter(Boolean).join(" ");
  node.append(...children.flat(9).filter((child) => child || child === 0));
  return node;
}

const HANDLERS = ["onclick", "oninput", "onsubmit"];
const alike = (a, b) => a.nodeName === b.nodeName && a.key === b.key && kind(a) === kind(b);
const kind = (node) => node.classList?.[0];

// Changes what is there to match, so that a field keeps its caret and its keyboard.
export function patch(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (name !== "style" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if ("share" in fresh) old.style.setProperty("--share", fresh.share);
  for (const name of HANDLERS) old[name] = fresh[name];
  if (old.nodeName === "INPUT" && old.value !== fresh.value) old.value = fresh.value;
  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const place = spare.findIndex((each) => alike(each, child));
    return [place < 0 ? null : spare.splice(place, 1)[0], child];
  });
  spare.forEach((each) => each.remove());
  pairs.forEach(([kept, child], place) => {
    if (kept) patch(kept, child);
    if (old.childNodes[place] !== (kept ?? child)) old.insertBefore(kept ?? child, old.childNodes[place] ?? null);
  });
}
