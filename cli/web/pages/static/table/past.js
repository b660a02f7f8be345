// Looking at an earlier position, and undoing to it or amending the move that led to it.
import { send } from "./connection.js";
import { markMove } from "./marks.js";
import { isDoubleTap, offer } from "./moves.js";
import * as story from "./story.js";
import { can, frame, lookUp, notify, request } from "./table.js";
import { loadEarlier, showList, showOneLine } from "./telling.js";
import { say } from "./words.js";

let past = null; // The server's `Past` for the position on show.
let amending = null; // The moves chosen so far, and the position for which they were worked out.
let wanted = null;
let onChange;

export const earlierMove = () => past?.step.n ?? null;

export function watchPast(listener) {
  onChange = listener;
}

/** `marks` gives the move to put each sign on. */
export async function visit(n, marks = {}) {
  const asked = (wanted = { n });
  if (n < story.lines[0].n) await loadEarlier();
  const found = await lookUp("past", { n });
  if (wanted !== asked) return;
  if (!found) return notify(say("unsent"));
  story.skip();
  notify("");
  [past, amending] = [found, null];
  onChange();
  offer(past.step);
  for (const [sign, move] of Object.entries(marks)) markMove(move, sign);
  $("spoken").textContent = `${$("when").textContent} ${past.step.told}`;
}

export function leave() {
  const hadFocus = $("dock").contains(document.activeElement);
  const wasThere = past;
  past = amending = wanted = null;
  if (wasThere && hadFocus) $("panels").focus({ preventScroll: true });
  if (wasThere) onChange();
}

/** Every control keeps its place, whether or not it can be used. */
export function showPast() {
  $("then").hidden = !past || Boolean(amending);
  $("amending").hidden = !amending;
  document.body.classList.toggle("earlier", Boolean(past));
  if (!past) return;
  const { n, told } = past.step;
  showOneLine(amending?.told ?? (n ? told : say("setUp")));
  $("when").textContent = say("when", { n, last: story.lastShown() });
  $("back").disabled = n === 0;
  $("amend").disabled = !can("amend");
  $("amend").setAttribute("aria-disabled", !past.instead); // It still takes a tap, to say why not.
  $("undo-to").disabled = !past.can.includes("undo");
  $("note-there").disabled = !can("note");
  $("amend-it").disabled = !amending?.isWhole;
}

function chooseFrom(choice, preview) {
  offer(choice.board, { ...choice, preview, play: forecast });
}

function startAmending() {
  if (!past.instead) return notify(say("notAmendable"));
  const { n, told } = past.step;
  amending = { moves: [], told: say("instead", { told }) };
  onChange();
  chooseFrom(past.instead, (move) => lookUp("preview", { move, n }));
  $("panels").focus({ preventScroll: true });
  onChange();
}

/** Nothing changes until the player has read what the amendment would do. */
async function forecast(move) {
  const [asked, { position }] = [amending, frame];
  const moves = [...amending.moves, move];
  const answer = await send({ do: "forecast", position, n: past.step.n, text: moves.join("\n") });
  if (amending !== asked) return false;
  notify(answer.type === "done" ? "" : answer.text);
  if (answer.type !== "done") return false;
  const board = amending.board ?? past.instead.board;
  amending = { moves, position, told: answer.text, isWhole: !answer.then, board: answer.then?.board };
  if (answer.then) chooseFrom(answer.then);
  else offer(board);
  onChange();
  $("spoken").textContent = answer.text;
  if (!answer.then) {
    markMove(move, "star");
    $("amend-it").focus({ preventScroll: true });
  }
  return true;
}

async function change(name, more) {
  if (await request(name, { n: past.step.n, ...more })) leave();
}

/** Stepping passes over the moves of which nothing is told. */
function step(isForward) {
  const n = (wanted ?? past.step).n;
  const told = story.lines.filter((line) => line.told || !line.n).map((line) => line.n);
  const next = isForward ? told.find((each) => each > n) : (told.findLast((each) => each < n) ?? Math.max(0, n - 1));
  if (next !== undefined) visit(next);
}

$("story").onclick = ({ target }) => {
  const line = target.closest("[data-n]");
  if (!line) return;
  $("reading").close();
  visit(Number(line.dataset.n));
};
$("earlier").onclick = () => loadEarlier().then(() => showList(earlierMove()));
$("back").onclick = () => step(false);
$("forward").onclick = () => step(true);
$("to-now").onclick = (event) => isDoubleTap(event) || leave();
$("undo-to").onclick = (event) => isDoubleTap(event) || change("undo");
$("amend").onclick = (event) => isDoubleTap(event) || startAmending();
$("amend-it").onclick = (event) => isDoubleTap(event) || change("amend", { position: amending.position, text: amending.moves.join("\n") });
$("keep-it").onclick = (event) => isDoubleTap(event) || visit(past.step.n);
addEventListener("keydown", ({ key, target, defaultPrevented }) => {
  if (!past || defaultPrevented || target.closest("input, dialog")) return;
  if (key === "Escape") amending ? visit(past.step.n) : leave();
  if (!amending && (key === "ArrowLeft" || key === "ArrowRight")) step(key === "ArrowRight");
});
