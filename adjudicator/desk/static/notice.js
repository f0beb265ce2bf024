// The one notice. It stands in the page, next to what was pressed.

const STAYS_MS = 12_000;
export const notice = document.querySelector("#notice");
const said = notice.querySelector(".said");
let timer;
let passing = false;

export function dismiss() {
  clearTimeout(timer);
  passing = false;
  if (notice.contains(document.activeElement)) {
    notice.parentElement.closest("[tabindex]")?.focus({ preventScroll: true });
  }
  notice.hidden = true;
  said.replaceChildren();
}

// What was done is no news once the game has moved on.
export const outdate = () => passing && dismiss();

function leaveSoon() {
  timer = setTimeout(() => (notice.matches(":hover, :focus-within") ? leaveSoon() : dismiss()), STAYS_MS);
}

// `places` are what it may follow, the nearest first. A notice of success goes by itself.
export function announce(words, places, { goes = false } = {}) {
  clearTimeout(timer);
  const place = places.find((one) => one?.checkVisibility() && !notice.contains(one));
  if (place) place.after(notice);
  else document.querySelector("main").prepend(notice);
  said.replaceChildren(words);
  notice.hidden = false;
  notice.scrollIntoView({ block: "nearest" });
  passing = goes && !said.querySelector("[data-stays]");
  if (passing) leaveSoon();
}
