// The form of one answer: what is in it, and what of that has been saved.

import * as drafts from "./drafts.js";
import { ask } from "./server.js";

export class MarkForm {
  constructor(element) {
    this.element = element;
    this.address = element.getAttribute("action");
    this.points = element.querySelector("#points");
    this.comment = element.querySelector("#comment");
    this.boxes = [...element.querySelectorAll("[type=checkbox]")];
    this.answer = element.dataset.answer;
    this.doubt = element.dataset.doubt;
    // The marks that the form holds. A save replaces these, and never any other.
    this.seen = element.dataset.standing.split(" ").filter(Boolean);
    this.known = new Set(this.seen); // these, and the marks that were only reported
    // Edits are numbered, because more can be made while a save is on its way.
    this.lastEdit = this.lastMarkEdit = this.lastSaved = 0;
    this.restore(drafts.find(this.address));
  }

  get unsaved() {
    return this.lastEdit > this.lastSaved;
  }

  get change() {
    const ticked = this.boxes.filter((box) => box.checked);
    return {
      answer: this.answer,
      replaces: this.seen,
      items: ticked.map((box) => ({ text: box.dataset.text, points: Number(box.value) })),
      points: this.points.value,
      comment: this.comment.value,
      comment_only: this.lastMarkEdit <= this.lastSaved,
    };
  }

  restore(draft) {
    if (!draft) return;
    const content = ({ answer, items, points, comment }) => JSON.stringify([answer, items, points, comment.trim()]);
    const arrived = !this.doubt && content(draft) === content(this.change); // only the reply was lost
    if (arrived) return drafts.discard(this.address);
    for (const box of this.boxes) {
      box.checked = draft.items.some((item) => item.text === box.dataset.text);
    }
    this.points.value = draft.points;
    this.comment.value = draft.comment;
    this.answer = draft.answer;
    this.seen = draft.replaces;
    this.known = new Set(this.seen);
    if (draft.comment_only) this.commentEdited();
    else this.markEdited();
  }

  commentEdited() {
    this.lastEdit += 1;
    drafts.keep(this.address, this.change);
  }

  markEdited() {
    this.lastMarkEdit = this.lastEdit + 1;
    this.commentEdited();
  }

  setMark(ticked, points) {
    for (const box of this.boxes) box.checked = ticked;
    this.points.value = points;
    this.markEdited();
  }

  addUpRubric() {
    const { items } = this.change;
    const sum = items.reduce((total, item) => total + item.points, 0);
    this.points.value = items.length ? Number(sum.toFixed(4)) : "";
    this.markEdited();
  }

  get lines() {
    return this.comment.value ? this.comment.value.trimEnd().split("\n") : [];
  }

  addLines(text) {
    const added = text.split("\n").filter((line) => line && !this.lines.includes(line));
    this.comment.value = [...this.lines, ...added].join("\n");
  }

  toggleLine(text) {
    const others = this.lines.filter((line) => line.trim() !== text);
    if (others.length < this.lines.length) this.comment.value = others.join("\n");
    else this.addLines(text);
    this.commentEdited();
  }

  // Confirm the form's mark in place of every mark on show, and take in their comments.
  keep() {
    for (const { dataset } of this.element.querySelectorAll(".given")) {
      if (this.seen.includes(dataset.id)) continue;
      this.addLines(dataset.comment);
      this.seen = [...this.seen, dataset.id];
    }
    this.markEdited();
  }

  async save() {
    const { change, lastEdit } = this;
    const reply = await ask("POST", this.address, change);
    this.lastSaved = lastEdit;
    this.answer = this.element.dataset.answer; // a restored draft may have been for an older one
    this.seen = [...this.seen.filter((id) => !change.replaces.includes(id)), ...reply.saved];
    for (const id of reply.saved) this.known.add(id);
    if (this.unsaved) drafts.keep(this.address, this.change);
    else drafts.discard(this.address);
    return reply;
  }

  keepOpen() {
    return ask("PUT", `${this.address}?${new URLSearchParams(this.seen.map((id) => ["seen", id]))}`);
  }

  // Show how the answer stands, and return whether there is a mark or a doubt that is new.
  report({ standing, doubt, html }) {
    const news = standing.some((id) => !this.known.has(id)) || (doubt && doubt !== this.doubt);
    for (const id of standing) this.known.add(id);
    if (html !== this.html) this.element.querySelector("#standing").innerHTML = html;
    this.html = html;
    this.doubt = doubt;
    return news;
  }
}
