// Shows what happened one step at a time, and keeps the list of it.
const PACE = 1100; // Milliseconds that a step stays on show when another follows.
const MOST_LINES = 200;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

let lines = [];
let notes = [];
let waiting = [];
let shownAt = -Infinity;
let timer = null;
let onStep;

/** `show(step, told)` draws a step. `told` includes any steps that were skipped. */
export function tellTo(show) {
  onStep = show;
}

export const toldAt = (n) => lines.find((line) => line.n === n)?.told ?? "";
export const isTelling = () => waiting.length > 0;

export function hear(frame) {
  notes = frame.notes;
  if (frame.earlier) {
    // After an undo or a change of sides, nothing that was on show may linger.
    [lines, waiting] = [frame.earlier, [...frame.steps]];
    return skip();
  }
  const known = (waiting.at(-1) ?? lines.at(-1)).n;
  waiting.push(...frame.steps.filter((step) => step.n > known));
  if (lessMotion.matches) skip();
  else if (!timer) next();
  list();
}

/** The viewer's own move needs no pause before it. */
export function hurry() {
  shownAt = -Infinity;
}

export function skip() {
  show(waiting.splice(0));
}

function next() {
  const left = shownAt + PACE - performance.now();
  timer = null;
  if (left > 0 && isTelling()) timer = setTimeout(next, left);
  else show(waiting.splice(0, 1));
}

function show(steps) {
  clearTimeout(timer);
  timer = null;
  if (!steps.length) return;
  lines = [...lines, ...steps.map(({ n, told }) => ({ n, told }))].slice(-MOST_LINES);
  shownAt = performance.now();
  list();
  onStep(steps.at(-1), steps.map((step) => step.told).join(" "));
  if (isTelling()) next();
}

function list() {
  const items = lines.map(({ n, told }) => {
    const remarks = notes.filter((note) => note.n === n);
    const item = make("li", { hidden: !told && !remarks.length });
    item.append(make("span", { className: "line" }, make("i", {}, n), " ", told));
    item.append(...remarks.map((note) => make("p", { className: "remark" }, note.text)));
    return item;
  });
  $("story").replaceChildren(...items.reverse());
}
