// Players wrote much of the data, so it goes into the page only as text nodes.
const part = id => document.getElementById(id), on = (id, name, act) => part(id).addEventListener(name, act);
const game = JSON.parse(part("data").textContent), words = part("words").dataset;
const last = game.turns.length - 1, packedMaps = part("maps").textContent;
const map = new MapView(part("map"), id => { part("station").value = id; showPlace(); });
let mapOf = null, places = new Map();

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}
const paragraphs = lines => lines.map(line => make("p", {}, line));
const turnShown = () => Number(part("slider").value);
const ownCard = () => game.cards.find(card => card.name === part("player").value);
const kindOf = order => order.untried ? "untried" : order.later ? "later" : "now";
const terms = order => [order.price, order.dice?.join(" "), order.secret && words.secret].filter(Boolean).join(" · ");
// Only the present has moves.
const ownOrders = () => turnShown() === last && ownCard()?.orders || [];

function showTab(name) {
  for (const button of document.querySelectorAll("nav button")) {
    part(button.dataset.tab).hidden = button.dataset.tab !== name;
    button.setAttribute("aria-current", button.dataset.tab === name);
  }
  scrollTo(0, 0);
  if (name === "game") showHome();
}

function orderList(orders, mostUnfolded) {
  return ["now", "later", "untried"].flatMap(kind => {
    const some = orders.filter(order => kindOf(order) === kind);
    const groups = [...new Set(some.map(order => order.group))].map((name, at) => {
      const group = some.filter(order => order.group === name);
      const open = orders.length <= mostUnfolded || (kind === "now" && !at && group.length <= mostUnfolded);
      return make("details", {open}, make("summary", {}, name, make("small", {}, group.length)),
        ...group.map(order => make("button", {className: `order ${kind}`, onclick: () => showMove(order)},
          order.words, make("small", {}, terms(order)))));
    });
    return some.length ? [make("h2", {}, words[kind]), ...groups] : [];
  });
}

function showMove(order) {
  const notes = [order.untried && words.noteUntried, order.later && words.noteLater, order.secret && words.noteSecret];
  part("post").value = order.post;
  part("price").textContent = terms(order);
  part("note").textContent = notes.filter(Boolean).join(" ") || words.noteNow;
  part("copy").textContent = words.copy;
  part("to-seal").hidden = !(order.secret && game.sealing);
  part("move").showModal();
  // Focus on the text would raise a phone's keyboard.
  part(order.untried ? "post" : "copy").focus();
}

async function copy(field, button) {
  field.select();
  // Off https there is only the old way.
  const done = await navigator.clipboard?.writeText(field.value).then(() => true, () => false) || document.execCommand("copy");
  button.textContent = done ? words.copied : words.notCopied;
}

function showTurn() {
  const at = turnShown(), turn = game.turns[at], chosen = part("station").value;
  part("moment").value = turn.title;
  part("earlier").disabled = !at;
  part("later").disabled = at === last;
  part("news").replaceChildren(...paragraphs(turn.news));
  part("standings").replaceChildren(...paragraphs(turn.standings));
  places = new Map(game.turns.slice(0, at + 1).flatMap(one => Object.entries(one.places)));
  const named = [...places].sort(([, [a]], [, [b]]) => a.localeCompare(b));
  part("station").replaceChildren(part("station").options[0], ...named.map(([id, [name]]) => new Option(name, id)));
  part("station").value = places.has(chosen) ? chosen : "";
  if (mapOf) map.show(mapOf(at));
  showPlace();
}

function showPlace() {
  const id = part("station").value, hint = part("place-hint");
  const orders = ownOrders().filter(order => order.places?.includes(id));
  part("details").replaceChildren(...paragraphs(places.get(id)?.slice(1) ?? []));
  part("place-orders").replaceChildren(...orderList(orders, 8));
  hint.textContent = ownCard() ? hint.dataset.none : hint.dataset.player;
  hint.hidden = turnShown() !== last || orders.length > 0 || Boolean(ownCard() && !id);
  map.ring(ownOrders().flatMap(order => order.places ?? []), id);
}

// A hidden map has no sizes, so this waits until it is seen.
let isHome = false;
function showHome() {
  if (isHome || !mapOf || part("game").hidden) return;
  isHome = true;
  map.showAll();
  map.showAround(ownCard()?.places ?? [...places.keys()]);
  showPlace();
}

function showCard() {
  const card = ownCard();
  part("card-lines").replaceChildren(...paragraphs(card?.lines ?? []));
  part("card-orders").replaceChildren(...orderList(card?.orders ?? [], 12));
  part("to-card").hidden = !card;
  part("nick").value = card?.name ?? "";
  part("result").hidden = true;
  isHome = false;
  showHome();
}

function showRules() {
  const sought = part("search").value.trim().toLowerCase();
  part("book").replaceChildren(...game.rules.flatMap(({heading, lines}) => {
    const found = lines.filter(line => `${heading} ${line}`.toLowerCase().includes(sought));
    if (!(found.length && heading)) return paragraphs(found);
    const open = Boolean(sought) || game.rules.length < 3;
    return make("details", {open}, make("summary", {}, heading), ...paragraphs(found));
  }));
}

function setUpSealing({key, turn}) {
  const typed = id => part(id).value.trim();
  part("key").value = key;
  part("no-key").hidden = Boolean(key);
  part("turn").value = turn ?? 0;
  part("turn-row").hidden = turn === null;
  on("seal-form", "input", () => { part("result").hidden = true; });
  on("seal-form", "submit", event => {
    event.preventDefault();
    part("sealed").value = seal(typed("nick"), Number(typed("turn")), typed("order"), typed("key"));
    part("copy-sealed").textContent = words.copy;
    part("result").hidden = false;
    part("result").scrollIntoView();
  });
  on("copy-sealed", "click", () => copy(part("sealed"), part("copy-sealed")));
  on("to-seal", "click", () => {
    part("order").value = part("post").value;
    part("result").hidden = true;
    part("move").close();
    showTab("sealing");
  });
}

// A browser may forbid a local file to remember anything.
function remembered(name) {
  try {
    if (name !== undefined) localStorage.setItem(`player ${location.pathname}`, name);
    return localStorage.getItem(`player ${location.pathname}`);
  } catch {
    return null;
  }
}

part("player").append(...game.cards.map(card => new Option(card.name, card.name)));
part("player").value = game.cards.find(card => card.name === remembered())?.name ?? "";
Object.assign(part("slider"), {max: last, value: last});
part("history").hidden = !last;
part("chart").hidden = part("place").hidden = !packedMaps;
if (!packedMaps) part("to-card").after(part("standings").previousElementSibling, part("standings"));
part("game").classList.toggle("mapped", Boolean(packedMaps));
part("findings").append(...game.findings.reverse().map(({post, text, url}) =>
  make("p", {}, /^https?:/.test(url) ? make("a", {href: url}, post) : make("b", {}, post), " ", text)));
for (const button of document.querySelectorAll("nav button")) {
  button.hidden = {sealing: !game.sealing, rules: !game.rules.length}[button.dataset.tab] ?? false;
  button.addEventListener("click", () => showTab(button.dataset.tab));
}
on("player", "change", () => { remembered(part("player").value); showCard(); });
on("station", "change", () => { map.showAround([part("station").value]); showPlace(); });
on("slider", "input", showTurn);
on("earlier", "click", () => { part("slider").stepDown(); showTurn(); });
on("later", "click", () => { part("slider").stepUp(); showTurn(); });
on("zoom-in", "click", () => map.zoom(1 / 1.6));
on("zoom-out", "click", () => map.zoom(1.6));
on("zoom-all", "click", () => map.showAll());
on("to-card", "click", () => showTab("card"));
on("search", "input", showRules);
on("copy", "click", () => copy(part("post"), part("copy")));
on("close", "click", () => part("move").close());
if (game.sealing) setUpSealing(game.sealing);
showTurn();
showCard();
showRules();
showTab("game");
if (packedMaps)
  MapView.unpack(packedMaps).then(found => {
    mapOf = found;
    showTurn();
    showHome();
  }, () => { part("map").textContent = part("map").dataset.old; });
