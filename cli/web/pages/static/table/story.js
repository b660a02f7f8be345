// What has happened at the table. New steps are shown one at a time.
const PACE = 1100; // Milliseconds that a step stays on show when another follows.
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

export let lines = []; // The `n` and `told` of each move that has been shown.
let turns = [];
let waiting = [];
let shownAt = -Infinity;
let timer = null;
let onStep;

/** `show(step, told)` draws a step. `told` includes any steps that were skipped. */
export function tellTo(show) {
  onStep = show;
}

export const isTelling = () => waiting.length > 0;
export const lastShown = () => lines.at(-1).n;
export const linesIn = (first, last) => lines.filter(({ n, told }) => told && first <= n && n <= last);

/** A turn that is still being shown has no summary yet, which would give its end away. */
export const turnsShown = () =>
  turns.filter((turn) => turn.first <= lastShown()).map((turn) => (turn.last > lastShown() ? { ...turn, summary: "…" } : turn));

export function hear(frame) {
  const from = frame.earlier ? 0 : (frame.turns[0]?.first ?? 0);
  turns = [...turns.filter((turn) => turn.first < from), ...frame.turns];
  if (frame.earlier) {
    // After an undo or a change of sides, nothing that was on show may linger.
    [lines, waiting] = [frame.earlier, [...frame.steps]];
    return skip();
  }
  const known = (waiting.at(-1) ?? lines.at(-1)).n;
  waiting.push(...frame.steps.filter((step) => step.n > known));
  if (lessMotion.matches) skip();
  else if (!timer) next();
}

/** Takes in the part of the story that comes just before what is known. */
export function hearEarlier(part) {
  if (part.earlier.at(-1)?.n !== lines[0].n - 1) return;
  [lines, turns] = [[...part.earlier, ...lines], [...part.turns, ...turns]];
}

/** The viewer's own move needs no pause before it. */
export function hurry() {
  shownAt = -Infinity;
}

export function skip() {
  show(waiting.splice(0));
}

/** Steps of which nothing is told, such as a deal, are shown together with the next one. */
function next() {
  const count = waiting.findIndex((step) => step.told) + 1;
  const left = count ? shownAt + PACE - performance.now() : 0;
  timer = null;
  if (left > 0) timer = setTimeout(next, left);
  else show(waiting.splice(0, count || waiting.length));
}

function show(steps) {
  clearTimeout(timer);
  timer = null;
  if (!steps.length) return;
  lines = [...lines, ...steps.map(({ n, told }) => ({ n, told }))];
  if (steps.some((step) => step.told)) shownAt = performance.now();
  onStep(steps.at(-1), steps.map((step) => step.told).join(" "));
  if (isTelling()) next();
}
