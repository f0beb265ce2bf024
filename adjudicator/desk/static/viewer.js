// The map at full size: zoom, a station's details, and earlier turns.

import { ask, content } from "./requests.js";

const MOST_ZOOM = 8;
const viewer = document.querySelector("#viewer");
const [frame, sheet, turns, places, details] = [
  ".window",
  ".sheet",
  "#viewed-turn",
  "#viewed-place",
  "#place",
].map((selector) => viewer.querySelector(selector));
let scale = 1;

export function openViewer(link) {
  const closed = link.dataset.map.split(" ").filter(Boolean);
  const earlier = closed.map((turn, at) => new Option(viewer.dataset.after.replace("#", turn), at + 1));
  turns.replaceChildren(new Option(viewer.dataset.now, 0), ...earlier.reverse());
  viewer.showModal();
  return draw();
}

// The picture stays an image. Only bare shapes are laid over it, to take the clicks.
async function draw() {
  const turn = turns.value;
  const source = `/map.svg?turn=${turn}&${Date.now()}`;
  const overlay = await content(await ask(`/places?turn=${turn}`));
  if (turn !== turns.value) return;
  const image = Object.assign(new Image(), { src: source, alt: "", draggable: false });
  const chosen = places.value;
  const options = [...overlay.querySelectorAll("option")];
  places.replaceChildren(new Option(places.dataset.none, ""), ...options);
  places.hidden = !options.length;
  places.value = chosen;
  sheet.replaceChildren(image, ...overlay.querySelectorAll("svg"));
  await tell();
}

async function tell() {
  const id = places.value;
  for (const mark of sheet.querySelectorAll("[data-id]")) mark.classList.toggle("chosen", mark.dataset.id === id);
  sheet.querySelector(".chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  const query = new URLSearchParams({ turn: turns.value, id });
  details.replaceChildren(id ? await content(await ask(`/places?${query}`)) : "");
}

// The point at `x`, `y` in the window stays where it is.
function zoom(factor, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
  const by = Math.min(MOST_ZOOM, Math.max(0.4, scale * factor)) / scale;
  const [left, top] = [(frame.scrollLeft + x) * by - x, (frame.scrollTop + y) * by - y];
  scale *= by;
  sheet.style.width = `${scale * 100}%`;
  frame.scrollTo(left, top);
}

turns.addEventListener("change", draw);
places.addEventListener("change", tell);
viewer.addEventListener("click", ({ target }) => {
  if (target.dataset.zoom) zoom(Number(target.dataset.zoom));
  if (target.dataset.id) {
    places.value = target.dataset.id;
    tell();
  }
});
frame.addEventListener("wheel", (event) => {
  event.preventDefault();
  const { left, top } = frame.getBoundingClientRect();
  zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, event.clientX - left, event.clientY - top);
});
frame.addEventListener("pointermove", ({ buttons, pointerType, movementX, movementY }) => {
  if (buttons && pointerType === "mouse") frame.scrollBy(-movementX, -movementY);
});
