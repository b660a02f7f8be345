// Draws the game's pictures as large as they can be while all of them are in view.
import { arrangeDock } from "./dock.js";

const GAP = 4;
const LEGIBLE = 290; // Pixels across. Below that, the other seats' panels make way.
const AMPLE = 400; // More width than this is better spent on the first panel.
const WIDEST = 720;
const LARGEST_LETTER = 32;

const room = $("panels");
let ownSeat = null;

/** With no panel, there is text. */
export function draw({ panels, text }) {
  const drawn = panels.map((svg) => make("div", { className: "panel", innerHTML: svg }));
  room.replaceChildren(...(drawn.length ? drawn : [make("pre", { tabIndex: 0 }, text)]));
  $("others").setAttribute("aria-pressed", false);
  fit();
}

export function keepInView(seat) {
  ownSeat = seat;
}

/** Height that the pictures do not need goes to the dock. */
export function fit() {
  arrangeDock();
  room.style.maxHeight = "";
  const { clientWidth: width, clientHeight: height } = room;
  const used = room.querySelector("pre") ? fitText(width, height) : fitPanels(width, height);
  if (getComputedStyle(room.parentElement).display === "flex") room.style.maxHeight = `${Math.ceil(used)}px`;
}

function fitText(width, height) {
  const text = room.firstChild;
  text.style.fontSize = `${LARGEST_LETTER}px`;
  const scale = Math.min(1, width / text.scrollWidth, height / text.scrollHeight);
  text.style.fontSize = `${Math.max(10, Math.floor(LARGEST_LETTER * scale))}px`;
  return text.offsetHeight;
}

function fitPanels(width, height) {
  const all = [...room.children];
  if (!all.length) return height;
  let [shown, plan] = [all, bestPlan(all, width, height)];
  const isCrowded = plan.small < LEGIBLE && all.some(seatOf);
  if (isCrowded) {
    const wantsOthers = $("others").getAttribute("aria-pressed") === "true";
    const isWanted = (panel) => (wantsOthers ? seatOf(panel) !== ownSeat : seatOf(panel) === ownSeat || panel.querySelector(".target"));
    shown = all.filter((panel, n) => !n || !seatOf(panel) || isWanted(panel));
    plan = bestPlan(shown, width, height);
  }
  $("others").classList.toggle("needless", !isCrowded);
  for (const panel of all) panel.hidden = !shown.includes(panel);
  const right = Math.max(...plan.places.map(({ x, size }) => x + size));
  plan.places.forEach(({ x, y, size }, n) =>
    Object.assign(shown[n].style, { left: `${x + (width - right) / 2}px`, top: `${y}px`, width: `${size}px` }),
  );
  return Math.max(...plan.places.map(({ y, size }, n) => y + size * tallness(shown[n])));
}

const seatOf = (panel) => Number(panel.firstElementChild.dataset.seat ?? 0);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function tallness(panel) {
  const { width, height } = panel.firstElementChild.viewBox.baseVal ?? {};
  return width ? height / width : 1;
}

/** The first panel leads, and the rest go in one or two columns, below it or beside it. */
function bestPlan(panels, width, fullHeight) {
  const [lead, ...rest] = panels.map(tallness);
  const height = fullHeight - GAP * rest.length;
  const plans = [1, 2].slice(0, rest.length || 1).flatMap((count) => {
    const columns = inColumns(rest, count);
    const tallest = Math.max(...columns.map(sum));
    const across = (small) => count * (small + GAP) - GAP;
    const stack = (small, x, y) =>
      columns.flatMap((column, c) =>
        column.map((_panel, n) => ({ x: x + c * (small + GAP), y: y + small * sum(column.slice(0, n)) + n * GAP, size: small })),
      );
    const below = () => {
      const small = Math.min(AMPLE, (width + GAP) / count - GAP, height / (lead + tallest));
      const size = Math.min(WIDEST, width, (height - small * tallest) / lead);
      const wider = Math.max(size, across(small));
      return { small, places: [{ x: (wider - size) / 2, y: 0, size }, ...stack(small, (wider - across(small)) / 2, size * lead + GAP)] };
    };
    const beside = () => {
      const small = Math.min(AMPLE, (width + GAP) / (count + 1) - GAP, height / tallest);
      const size = Math.min(WIDEST, width - across(small) - GAP, fullHeight / lead);
      return { small, places: [{ x: 0, y: 0, size }, ...stack(small, size + GAP, 0)] };
    };
    return rest.length ? [below(), beside()] : [below()];
  });
  const worth = ({ small, places: [{ size }] }) => 3 * Math.min(small, size) + size;
  return plans.reduce((best, plan) => (worth(plan) > worth(best) ? plan : best));
}

/** In their order, and as evenly as that allows. */
function inColumns(heights, count) {
  if (count === 1) return [heights];
  const splits = heights.slice(1).map((_height, n) => [heights.slice(0, n + 1), heights.slice(n + 1)]);
  const tallest = (columns) => Math.max(...columns.map(sum));
  return splits.reduce((best, split) => (tallest(split) < tallest(best) ? split : best));
}

$("others").onclick = () => {
  $("others").setAttribute("aria-pressed", $("others").getAttribute("aria-pressed") !== "true");
  fit();
};
