// Marking by keyboard. The server draws every page; this saves changes and swaps pages in place.
"use strict";

const TYPING_PAUSE_MS = 700;
const tab = crypto.randomUUID();
const $ = (selector) => document.querySelector(selector);
const boxes = () => [...document.querySelectorAll("#mark [type=checkbox]")];
const isField = (element) => element.matches("textarea, input:not([type=checkbox])");

let replaces = []; // the marks that this marker has seen, which the next save replaces
let stored = ""; // the form as last saved
let unseenDoubt = false;
let typing;
let work = Promise.resolve();

// One thing at a time, so that a key acts on the answer that the keys before it led to.
function enqueue(step) {
  work = work.then(step).catch((error) => {
    const lost = error instanceof TypeError;
    say(`Not saved. ${lost ? "Is classlab review still running?" : error.message}`, "none");
  });
}

function say(text, tone) {
  $("#saved").textContent = text;
  $("#saved").className = `end tag ${tone}`;
}

function entered() {
  return {
    items: boxes()
      .filter((box) => box.checked)
      .map((box) => ({ text: box.dataset.text, points: Number(box.value) })),
    points: $("#points").value.trim().replace(",", ".") || null,
    comment: $("#comment").value,
  };
}

const unsaved = () => $("#mark") !== null && JSON.stringify(entered()) !== stored;

function begin() {
  if (!$("#mark")) return;
  replaces = $("#mark").dataset.standing.split(" ").filter(Boolean);
  stored = JSON.stringify(entered());
}

async function save(always = false) {
  clearTimeout(typing);
  if (!always && !unsaved()) return;
  const form = $("#mark");
  const mark = entered();
  say("Saving", "waiting");
  const response = await fetch(form.action, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...mark, answer: form.dataset.answer, replaces }),
    keepalive: true,
  });
  const reply = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Error(reply.error);
  stored = JSON.stringify(mark);
  replaces = [reply.id];
  form.dataset.standing = reply.standing.join(" ");
  $("#standing").innerHTML = reply.html;
  say("Saved", "full");
  unseenDoubt = Boolean(reply.doubt);
}

async function show(address, remember = true) {
  const response = await fetch(address, { headers: { "X-Tab": tab } });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const main = page.querySelector("main");
  if (!main) throw new Error(page.body.textContent);
  for (const panel of main.querySelectorAll("details[id]")) {
    panel.open = document.getElementById(panel.id)?.open ?? panel.open;
  }
  $("main").replaceWith(main);
  if (remember) history.pushState(null, "", response.url);
  scrollTo(0, 0);
  begin();
}

// A doubt that came up while marking stops the marker once, so that it is not passed unseen.
async function go(address, remember = true) {
  await save();
  if (unseenDoubt) unseenDoubt = false;
  else await show(address, remember);
}

function setMark(ticked, points) {
  for (const box of boxes()) box.checked = ticked;
  $("#points").value = points;
}

function addUpRubric() {
  const { items } = entered();
  const sum = items.reduce((total, item) => total + item.points, 0);
  $("#points").value = items.length ? Number(sum.toFixed(4)) : "";
  return save();
}

async function markAndMoveOn(ticked, points) {
  setMark(ticked, points);
  await save(true);
  await go($("[data-key=enter]").href);
}

const BUTTONS = {
  f: () => markAndMoveOn(true, $("#mark").dataset.full),
  a: () => markAndMoveOn(false, controlFor("a").value),
  0: () => markAndMoveOn(false, 0),
  u() {
    setMark(false, "");
    return save();
  },
  async k() {
    replaces = $("#mark").dataset.standing.split(" ");
    await save(true);
    // The answer may have changed again while it was on show.
    unseenDoubt = false;
    await show(location.href, false);
  },
};

function reuse(comment) {
  const lines = $("#comment").value.split("\n").filter(Boolean);
  const others = lines.filter((line) => line !== comment);
  $("#comment").value = (others.length < lines.length ? others : [...lines, comment]).join("\n");
  return save();
}

function activate(control) {
  if (control.href) return go(control.href);
  if (control.matches(".reuse")) return reuse(control.value);
  if (control.type !== "checkbox") return BUTTONS[control.dataset.key]();
  control.checked = !control.checked;
  return addUpRubric();
}

const controlFor = (key) => $(`[data-key="${CSS.escape(key)}"]`);

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!key || !$("#mark") || event.isComposing) return;
  if (isField(event.target)) {
    const done = key === "enter" && (event.target.id === "points" || event.ctrlKey || event.metaKey);
    if (key === "escape" || done) {
      event.preventDefault();
      event.target.blur();
    }
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey || !controlFor(key)) return;
  if (key === "enter" && event.target.matches("a, button, summary")) return;
  event.preventDefault();
  if (isField(controlFor(key))) {
    controlFor(key).focus();
  } else if (!event.repeat) {
    enqueue(() => controlFor(key) && activate(controlFor(key)));
  }
});

document.addEventListener("click", (event) => {
  if (event.detail) event.target.closest("summary")?.blur(); // leave Enter for moving on
  const control = event.target.closest("nav a, a.button, button[data-key]");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  control.blur();
  enqueue(() => control.isConnected && activate(control));
});

document.addEventListener("change", (event) => {
  if (event.target.closest("#mark")) {
    enqueue(event.target.type === "checkbox" ? addUpRubric : save.bind(null, false));
  }
});

document.addEventListener("input", (event) => {
  if (!event.target.closest("#mark") || !isField(event.target)) return;
  clearTimeout(typing);
  typing = setTimeout(() => enqueue(() => save()), TYPING_PAUSE_MS);
});

document.addEventListener("submit", (event) => {
  if (event.target.id === "mark") event.preventDefault();
});
addEventListener("popstate", () => enqueue(() => go(location.href, false)));
addEventListener("beforeunload", (event) => {
  if (unsaved()) {
    enqueue(() => save());
    event.preventDefault();
  }
});
begin();
