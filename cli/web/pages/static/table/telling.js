// The story on the page: the news in the dock, and the list of turns that leads to earlier positions.
import * as story from "./story.js";
import { frame, lookUp } from "./table.js";
import { say } from "./words.js";

const LEAST_HEIGHT = 16; // Pixels. With less, only a slice of a line would show.

const opened = new Set(); // The turns whose moves are listed, by their first moves.
let listed = {}; // What the list was drawn from.
let news = [];

function inColour(element, seat) {
  element.style.borderLeftColor = frame.players[seat - 1]?.colour ?? "";
  return element;
}

const inShort = ({ who, summary }) => [make("b", {}, who), `: ${summary}`];

/** All that has happened since the viewer's last move, a turn to a line. */
export function showNews() {
  const since = Math.min(frame.since, story.lastShown());
  const turns = frame.is_declared ? [] : story.turnsShown().filter((turn) => turn.last >= since);
  news = turns.map((turn) => {
    const told = story.linesIn(Math.max(since, turn.first), turn.last).map((line) => line.told);
    return { turn, text: told.join(" ") };
  });
  // These come last and whole, since older lines are summed up or scroll away.
  const isNews = ({ n, is_news }) => is_news && !frame.is_over && since - 1 <= n && n <= story.lastShown();
  news.push(...frame.notes.filter(isNews).map(({ text }) => ({ text })));
  fitNews();
}

export function showOneLine(text) {
  news = [{ text }];
  fitNews();
}

/** Where whole sentences do not fit, the oldest turns are summed up, and then cut to a line each. */
export function fitNews() {
  const box = $("news");
  const items = news.filter(({ text }) => text);
  const drawn = items.map(({ turn, text }) => inColour(make("p", {}, text), turn?.seat));
  const isFull = () => box.scrollHeight > box.clientHeight + 1;
  box.replaceChildren(...drawn);
  items.forEach(({ turn, text }, n) => {
    const isShorter = turn && turn.summary !== "…" && turn.who.length + turn.summary.length < text.length;
    if (isShorter && isFull()) drawn[n].replaceChildren(...inShort(turn));
  });
  for (const line of drawn.slice(0, -1)) if (isFull()) line.classList.add("cut");
  box.scrollTop = box.scrollHeight;
  box.classList.toggle("squeezed", box.clientHeight < LEAST_HEIGHT);
}

/** `current` is the earlier position that is on show, if any. */
export function showList(current = null) {
  const turns = story.turnsShown();
  // Another side has other lines, even where its turns are summed up in the same words.
  const now = { lines: story.lines, rest: JSON.stringify([turns, frame.notes, current]) };
  if (now.lines === listed.lines && now.rest === listed.rest) return;
  listed = now;
  const focused = $("story").contains(document.activeElement) && document.activeElement.dataset.key;
  const items = turns.map((turn) => turnItem(turn, current));
  if (story.lines[0].n === 0) items.unshift(make("li", {}, moveLine({ n: 0, told: say("setUp") }, current), ...notesIn(0, 0)));
  $("story").replaceChildren(...items.reverse());
  $("earlier").hidden = story.lines[0].n === 0;
  if (focused) $("story").querySelector(`[data-key="${focused}"]`)?.focus({ preventScroll: true });
}

function turnItem(turn, current) {
  const lines = story.linesIn(turn.first, turn.last);
  const isCurrent = current !== null && turn.first <= current && current <= turn.last;
  const notes = notesIn(turn.first, turn.last);
  if (lines.length < 2) {
    const line = moveLine(lines[0] ?? { n: turn.last, told: `${turn.who}: ${turn.summary}` }, current);
    return inColour(make("li", {}, line, ...notes), turn.seat);
  }
  const summary = make("summary", {}, ...inShort(turn));
  const moves = make("details", { open: isCurrent || opened.has(turn.first) }, summary, ...lines.map((line) => moveLine(line, current)));
  summary.dataset.key = `turn ${turn.first}`;
  summary.onclick = () => void (moves.open ? opened.delete(turn.first) : opened.add(turn.first));
  return inColour(make("li", {}, moves, ...notes), turn.seat);
}

function moveLine({ n, told }, current) {
  const line = make("button", { className: "line" }, make("i", {}, n), make("span", {}, told));
  Object.assign(line.dataset, { n, key: n });
  if (n === current) line.setAttribute("aria-current", "step");
  return line;
}

const notesIn = (first, last) =>
  frame.notes.filter(({ n }) => first <= n && n <= last).map((note) => make("p", { className: "remark" }, note.text));

export async function loadEarlier() {
  const [position, part] = [frame.position, await lookUp("story", { before: story.lines[0].n })];
  if (part && position === frame.position) story.hearEarlier(part);
}
