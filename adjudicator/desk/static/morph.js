// Brings a part of the page up to date in place, so that typed text, open folds and focus stay.

// Once an element is in the page, only the browser and the page's script set these.
const OWN_ATTRIBUTES = new Set(["open", "data-copied", "data-arrived", "data-filtered", "inert"]);

const keyOf = (node) => `${node.nodeName} ${node.id || node.dataset?.key || ""}`;

export function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}

export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  // What was fetched into it is brought up to date by its own request.
  if (old.classList.contains("loaded") && fresh.classList.contains("loaded")) return;
  if (old.dataset.copy !== fresh.dataset.copy) delete old.dataset.copied;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OWN_ATTRIBUTES.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !OWN_ATTRIBUTES.has(name)) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

export function morphChildren(old, fresh) {
  const waiting = new Map();
  // The notice is the script's own, and stays where it stands.
  const notice = [...old.children].find((child) => child.id === "notice");
  for (const child of old.children) {
    if (!waiting.has(keyOf(child))) waiting.set(keyOf(child), []);
    waiting.get(keyOf(child)).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [waiting.get(keyOf(child))?.shift(), child]);
  const kept = new Set(pairs.map(([element]) => element));
  for (const child of [...old.childNodes]) {
    if (!kept.has(child) && child !== notice) child.remove();
  }
  let next = old.firstChild;
  for (const [element, child] of pairs) {
    if (element) morph(element, child);
    if (notice && next === notice) next = next.nextSibling;
    if (element && element === next) next = next.nextSibling;
    else old.insertBefore(element ?? child, next);
    if (!element && child.classList?.contains("fresh") && kept.size > 1) child.dataset.arrived = "";
  }
}
