// Asking the desk's server.

import { parse } from "./morph.js";

export function ask(path, body) {
  const url = new URL(path, location);
  const language = new URL(location).searchParams.get("lang");
  if (language) url.searchParams.set("lang", language);
  return fetch(url, body && { method: "POST", body });
}

export async function content(response) {
  const text = await response.text();
  const isHtml = response.headers.get("Content-Type")?.startsWith("text/html");
  return isHtml ? parse(text) : new Text(text);
}

// Whether the reply was a file to keep.
export async function saved(response) {
  const name = response.headers.get("Content-Disposition")?.match(/filename=(.+)/)?.[1];
  if (!name) return false;
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return true;
}
