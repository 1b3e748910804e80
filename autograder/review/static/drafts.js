// Changes that the server has not accepted yet. The browser keeps them, so they outlive the tab
// and the server. A draft is named by its answer's address, without the token.

import { home } from "./server.js";

const prefix = `draft ${document.querySelector("nav").dataset.folder} `;
const nameFor = (address) => prefix + address.slice(home.length);

export const keep = (address, draft) => localStorage.setItem(nameFor(address), JSON.stringify(draft));
export const find = (address) => JSON.parse(localStorage.getItem(nameFor(address)));
export const discard = (address) => localStorage.removeItem(nameFor(address));

export function addresses() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(prefix));
  return names.map((name) => home + name.slice(prefix.length));
}
