// The server writes all HTML and all words. This keeps the page current and sends what the GM does.

import { morph, morphChildren, parse } from "./morph.js";
import { announce, dismiss, notice, outdate } from "./notice.js";
import { ask, content, saved } from "./requests.js";
import { openViewer } from "./viewer.js";

const PULSE_MS = 1500;
// Coming back to the page after this long looks at the thread, however slow the polls have grown.
const AWAY_MS = 30_000;
const TYPING_MS = 350;
const [main, peek, status] = ["main", "#peek", "#status"].map((selector) =>
  document.querySelector(selector),
);

let queue = Promise.resolve();
let acting = false;
let offline = false;
let lastCheck = 0;
let typing;
// The last thing sent, to be sent again if the GM insists.
let sent = null;
// The link that opened the post in the dialog.
let peekedFrom = null;
// For each opened post, the draft as it was when the GM began to look at it.
const seen = new WeakMap();

// One request at a time, so that an older reply never overwrites a newer one.
function inTurn(job) {
  queue = queue.then(job).then(() => {
    if (offline) dismiss();
    offline = false;
  }, goOffline);
  return queue;
}

function goOffline() {
  if (!offline) announce(new Text(document.body.dataset.offline), []);
  offline = true;
}

async function load(box, source, body) {
  const fresh = new DocumentFragment();
  if (source) fresh.append(await content(await ask(source, body)));
  morphChildren(box, fresh);
}

const loadFold = (fold) =>
  load(fold.querySelector(":scope > .loaded"), fold.open && fold.dataset.source);

function loadPast() {
  const past = document.querySelector("#past");
  return past && load(past, document.querySelector("#when")?.value);
}

async function compose() {
  const form = document.querySelector("[data-live]");
  if (!form) return;
  const body = new URLSearchParams(new FormData(form));
  await load(document.querySelector("#composed"), [...body.values()].some(Boolean) && form.dataset.live, body);
}

// While anything in the thread is open, new posts push none out of the list.
function pageAddress() {
  const isReading = document.querySelector("#thread details[open]");
  const oldest = isReading && [...document.querySelectorAll("#thread > .post")].at(-1);
  return oldest ? `/?${new URLSearchParams({ oldest: oldest.id.replace("post-", "") })}` : "/";
}

async function pulse() {
  const beat = await (await ask("/pulse")).json();
  morphChildren(status, parse(beat.status));
  if (beat.version === main.dataset.version) return;
  const page = new DOMParser().parseFromString(await (await ask(pageAddress())).text(), "text/html");
  const fresh = page.querySelector("main");
  if (fresh.dataset.basis !== main.dataset.basis) outdate();
  document.title = page.title;
  document.querySelector("#check").hidden = page.querySelector("#check").hidden;
  morph(main, fresh);
  for (const fold of document.querySelectorAll("details[data-source][open]")) await loadFold(fold);
  await loadPast();
  await compose();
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

const openedPost = (form) => form.closest(".post, #peek");

async function send(request) {
  const { form, action, body, places } = (sent = request);
  const response = await ask(action, body);
  if (await saved(response)) return dismiss();
  const words = await content(response);
  if (response.ok && form.dataset.into) {
    dismiss();
    const box = document.getElementById(form.dataset.into);
    box.replaceChildren(words);
    return box.querySelector("input:not([type=hidden])").focus();
  }
  if (response.ok && !("keeps" in form.dataset)) {
    form.reset();
    peek.close();
  }
  await ("slow" in form.dataset ? inTurn(pulse) : pulse());
  // He has now been shown what changed, or has changed it himself.
  if (openedPost(form) && (response.ok || words.querySelector?.("[data-stale]"))) {
    seen.set(openedPost(form), main.dataset.basis);
  }
  announce(words, [...places, main.querySelector("h2")], { goes: response.ok });
  if (!response.ok) notice.querySelector(".said button")?.focus();
  else if (!form.isConnected) (notice.closest("[tabindex]:not(#notice)") ?? notice).focus({ preventScroll: true });
}

// A form that may wait for a board keeps out of the queue, so that the rest of the desk works.
async function dispatch(request) {
  const { form, places } = request;
  if (!("slow" in form.dataset)) return busy(() => send(request));
  if (form.inert) return;
  form.inert = true;
  announce(new Text(document.body.dataset.waiting), places);
  await send(request).catch(goOffline);
  form.inert = false;
}

function submit(form, button) {
  const field = form.elements[button.dataset.with];
  if (field && !field.value.trim()) return field.focus();
  if (form.dataset.action !== "/rule" && !form.reportValidity()) return;
  const body = form.querySelector("[type=file]") ? new FormData(form) : new URLSearchParams(new FormData(form));
  body.set("text", (button.value ?? "") + (field?.value ?? ""));
  body.set("basis", main.dataset.basis ?? "");
  body.set("seen", seen.get(openedPost(form)) ?? "");
  body.set("preview", "preview" in button.dataset || "preview" in form.dataset ? "always" : "far");
  if (form.closest("details.secret")) body.set("secret", "1");
  const near = notice.contains(form) ? sent.places : [form, form.closest(".post"), peek.open && peekedFrom];
  const heading = (peek.open ? peekedFrom : form)?.closest(".card")?.firstElementChild;
  const places = [...near, heading].map((place) => place || null);
  return dispatch({ form, body, places, action: button.dataset.action ?? form.dataset.action });
}

function again(key) {
  sent.body.set(key, "1");
  return dispatch(sent);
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
    seen.set(peek, main.dataset.basis);
    if (peek.open) return;
    peekedFrom = link.closest("li, .board, .post");
    dismiss();
    peek.showModal();
  });
}

const CLICKS = [
  ["[data-post]", showPost],
  ["[data-picture]", copyPicture],
  ["[data-copy]", copyText],
  ["[data-map]", openViewer],
  ["[data-insist]", () => again("yes")],
  ["[data-again]", (button) => again(button.dataset.again)],
  ["#notice [data-close]", dismiss],
  ["dialog [data-close]", (button) => button.closest("dialog").close()],
  ["[type=reset]", (button) => (button.form.reset(), inTurn(compose))],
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
  if (event.key === "Escape") dismiss();
  if (event.key === "Enter" && event.target.matches("input")) {
    // Left to the browser, Enter would press the form's first button, whatever that rules.
    event.preventDefault();
    const buttons = (event.target.closest(".row") ?? event.target.form)?.querySelectorAll("button");
    if (buttons?.length === 1) buttons[0].click();
  }
});

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.matches(".post")) seen.set(target, main.dataset.basis);
    if (target.dataset.source) inTurn(() => loadFold(target));
  },
  true,
);
document.addEventListener("change", ({ target }) => {
  if (target.id === "when") inTurn(loadPast);
  if ("sends" in target.dataset && target.files.length) submit(target.form, { dataset: {} });
});
document.addEventListener("input", ({ target }) => {
  if (target.dataset.filter) {
    const sought = target.value.trim().toLowerCase();
    for (const one of target.parentElement.querySelectorAll(target.dataset.filter)) {
      one.toggleAttribute("data-filtered", !one.textContent.toLowerCase().includes(sought));
    }
  } else if (target.form?.dataset.live) {
    clearTimeout(typing);
    typing = setTimeout(() => inTurn(compose), TYPING_MS);
  } else if (target.form && target.form === sent?.form && notice.querySelector("[data-insist]")) {
    // What it offers to record is no longer what the form says.
    dismiss();
  }
});

// A file may be dropped anywhere. Left to the browser, it would take the desk's place.
const holdsFile = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => holdsFile(event) && event.preventDefault());
document.addEventListener("drop", (event) => {
  const input = event.target.closest("form")?.elements.page ?? document.querySelector("[type=file]:not([accept])");
  if (!holdsFile(event) || !input) return;
  event.preventDefault();
  input.files = event.dataTransfer.files;
  input.closest("details")?.setAttribute("open", "");
  input.scrollIntoView({ block: "nearest" });
  input.dispatchEvent(new Event("change", { bubbles: true }));
});
// A game that draws may still have nothing to show at the moment.
for (const kind of ["load", "error"]) {
  const show = ({ target }) => target.closest?.("#picture")?.toggleAttribute("hidden", kind === "error");
  document.addEventListener(kind, show, true);
}
peek.addEventListener("close", () => {
  if (peek.contains(notice)) dismiss();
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
