// What has just happened, shown at the foot of the window and read out by screen readers.

import { button, fill, h } from "./dom.js";

const [status, alert] = ["status", "alert"].map((id) => document.getElementById(id));
let timer;

export function say(text, { action, lasting } = {}) {
  clearTimeout(timer);
  fill(status, text && h("span", null, text), action);
  if (!lasting) timer = setTimeout(() => fill(status), 5000);
}

/** Stays until it is dismissed. */
export function complain(...problems) {
  say("");
  const lines = problems.map((problem) => h("p", null, problem.message ?? problem));
  fill(alert, h("div", null, lines), button("Dismiss", calm));
}

export const calm = () => fill(alert);

export const failure = (error) => h("p.notice.bad", { role: "alert" }, error.message);
