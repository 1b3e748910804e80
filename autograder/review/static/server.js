// Requests to classlab review. Each says which tab, browser and marker it comes from.

const tab = crypto.randomUUID();
localStorage.browser ??= crypto.randomUUID();

export const home = document.querySelector("nav").dataset.home;

export async function request(address, options = {}) {
  const headers = {
    "X-Tab": tab,
    "X-Browser": localStorage.browser,
    "X-Marker": encodeURIComponent(localStorage.marker ?? ""),
    ...options.headers,
  };
  const response = await fetch(address, { ...options, headers }).catch(() => null);
  const lost = !response || response.status === 403; // a restarted server has a new token
  document.querySelector("#lost").hidden = !lost;
  if (lost) throw new Error("There is no connection.");
  return response;
}

export async function ask(method, address, body = {}) {
  const response = await request(address, {
    method,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    keepalive: method === "PUT", // the last one is sent as the tab closes
  });
  const reply = await response.json().catch(() => ({
    error: "classlab review met an error. Its terminal has the details.",
  }));
  if (reply.error) throw new Error(reply.error);
  return reply;
}
