// The server writes all HTML and all words. This keeps the page current and sends what the GM does.

import { morph, morphChildren, parse } from "./morph.js";

const PULSE_MS = 1500;
// Coming back to the page after this long looks at the thread, however slow the polls have grown.
const AWAY_MS = 30_000;
const [main, notice, peek, status] = ["main", "#notice", "#peek", "#status"].map((selector) =>
  document.querySelector(selector),
);
const said = notice.querySelector(".said");

let queue = Promise.resolve();
let acting = false;
let offline = false;
let lastCheck = 0;
// The last thing sent, to be sent again if the GM insists.
let sent = null;

function ask(path, body) {
  const url = new URL(path, location);
  const language = new URL(location).searchParams.get("lang");
  if (language) url.searchParams.set("lang", language);
  return fetch(url, body && { method: "POST", body });
}

async function content(response) {
  const text = await response.text();
  const isHtml = response.headers.get("Content-Type")?.startsWith("text/html");
  return isHtml ? parse(text) : new Text(text);
}

// One request at a time, so that an older reply never overwrites a newer one.
function inTurn(job) {
  queue = queue.then(job).then(
    () => {
      if (offline) notice.hidden = true;
      offline = false;
    },
    () => {
      if (!offline) announce(new Text(document.body.dataset.offline));
      offline = true;
    },
  );
  return queue;
}

function announce(words) {
  // Behind an open dialog the notice could be neither read nor pressed.
  (peek.open ? peek : document.body).append(notice);
  notice.hidden = false;
  said.replaceChildren(words);
}

async function load(box, source) {
  const fresh = new DocumentFragment();
  if (source) fresh.append(await content(await ask(source)));
  morphChildren(box, fresh);
}

const loadFold = (fold) =>
  load(fold.querySelector(":scope > .loaded"), fold.open && fold.dataset.source);

function loadPast() {
  const past = document.querySelector("#past");
  return past && load(past, document.querySelector("#when")?.value);
}

async function pulse() {
  const beat = await (await ask("/pulse")).json();
  morphChildren(status, parse(beat.status));
  if (beat.version === main.dataset.version) return;
  const page = new DOMParser().parseFromString(await (await ask("/")).text(), "text/html");
  document.title = page.title;
  morph(main, page.querySelector("main"));
  for (const fold of document.querySelectorAll("details[data-source][open]")) await loadFold(fold);
  await loadPast();
}

async function check() {
  lastCheck = Date.now();
  await ask("/check", new URLSearchParams());
  await pulse();
}

async function busy(job) {
  if (acting) return;
  acting = true;
  document.body.setAttribute("aria-busy", "true");
  await inTurn(job);
  document.body.removeAttribute("aria-busy");
  acting = false;
}

async function send(form, body) {
  sent = { form, body };
  const response = await ask(form.dataset.action, body);
  const words = await content(response);
  if (response.ok) {
    form.reset();
    peek.close();
  }
  await pulse();
  announce(words);
  if (!response.ok) said.querySelector("button")?.focus();
  else if (!form.isConnected) document.querySelector("#questions")?.focus({ preventScroll: true });
}

function submit(form, button) {
  const field = form.elements[button.dataset.with];
  if (field && !field.value.trim()) return field.focus();
  const body = new URLSearchParams(new FormData(form));
  body.set("text", button.value + (field?.value ?? ""));
  body.set("basis", main.dataset.basis);
  return busy(() => send(form, body));
}

function insist() {
  sent.body.set("yes", "1");
  return busy(() => send(sent.form, sent.body));
}

async function copyText(button) {
  const source = button.closest(".part").querySelector("pre");
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.dataset.copied = "";
  } catch {
    // The browser keeps its clipboard shut, so leave the text ready for Ctrl+C.
    source.closest("details").open = true;
    getSelection().selectAllChildren(source);
  }
}

async function copyPicture(button) {
  const png = ask(button.dataset.picture).then((response) => response.blob());
  try {
    await navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
    button.dataset.copied = "";
  } catch {
    button.parentElement.querySelector("[download]").click();
  }
}

function showPost(link) {
  inTurn(async () => {
    const box = peek.querySelector(".loaded");
    box.replaceChildren();
    await load(box, `/post/${link.dataset.post}?part=whole`);
    notice.hidden = true;
    if (!peek.open) peek.showModal();
  });
}

const CLICKS = [
  ["[data-post]", showPost],
  ["[data-picture]", copyPicture],
  ["[data-copy]", copyText],
  ["[data-insist]", insist],
  ["#notice [data-close]", () => (notice.hidden = true)],
  ["#peek [data-close]", () => peek.close()],
  ["#check", () => busy(check)],
  // The second half of a double click would land on the next question.
  ["form button", (button, event) => event.detail > 1 || submit(button.form, button)],
];

document.addEventListener("click", (event) => {
  if (event.target === peek) return peek.close();
  for (const [selector, handle] of CLICKS) {
    const target = event.target.closest(selector);
    if (target) {
      event.preventDefault();
      return handle(target, event);
    }
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") notice.hidden = true;
  if (event.key === "Enter" && event.target.matches("input")) {
    // Left to the browser, Enter would press the form's first button, whatever that rules.
    event.preventDefault();
    event.target.closest(".row")?.querySelector("button").click();
  }
});

document.addEventListener(
  "toggle",
  ({ target }) => target.dataset.source && inTurn(() => loadFold(target)),
  true,
);
document.addEventListener("change", ({ target }) => target.id === "when" && inTurn(loadPast));
// A game that draws may still have nothing to show at the moment.
for (const kind of ["load", "error"]) {
  const show = ({ target }) => target.closest?.("#picture")?.toggleAttribute("hidden", kind === "error");
  document.addEventListener(kind, show, true);
}
peek.addEventListener("close", () => {
  document.body.append(notice);
  peek.querySelector(".loaded").replaceChildren();
});

function welcome() {
  if (!document.hidden && Date.now() - lastCheck > AWAY_MS) inTurn(check);
}
document.addEventListener("visibilitychange", welcome);
welcome();

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, PULSE_MS));
  await inTurn(pulse);
}
