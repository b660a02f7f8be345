// Choosing a move: by a target on the board, a preview, a button or typing.
import { isDockFull } from "./dock.js";
import { markRanks, parts } from "./marks.js";
import { draw, fit } from "./panels.js";
import { say } from "./words.js";

const FEW = 12; // More buttons than this are grouped by their first words.
const MOST_BUTTONS = 64;
const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

let offered = null;
let preview = null;
let lastTap = null;
let isByKeyboard = false;

/**
 * Draws a board, with moves to choose from or with none. `choice` has `legal` and `legal_count` as
 * in a frame, `play(text)`, and perhaps `preview(move)`, `hinted` moves and `isDraw`.
 */
export function offer(board, choice = { legal: [] }) {
  const focused = document.activeElement;
  const hadFocus = focused.closest("#panels, #acting") && focused !== $("typed");
  [offered, preview] = [{ board, hinted: [], ...choice }, null];
  draw(board);
  const { legal } = choice;
  const stops = new Set();
  const covered = new Set(parts().flatMap((part) => makeTarget(part, legal, stops)));
  const others = legal.filter((move) => !covered.has(move));
  $("cancel").hidden = true;
  const hasButtonEach = Math.min(groups(others).length, MOST_BUTTONS) === others.length && !(choice.legal_count > legal.length);
  $("typing").hidden = hasButtonEach && !(choice.isDraw && others.length);
  showButtons(others);
  fit(); // A panel with a target must be on show before anything in it is marked.
  markRanks(offered.hinted);
  if (hadFocus) $("panels").focus({ preventScroll: true });
}

/** The focus waits on the board until there is something to do. */
export function focusNext() {
  if (!isByKeyboard || document.activeElement !== $("panels")) return;
  const things = document.querySelectorAll(".target[tabindex], #onward a, #acting :is(button:not(.quiet), a)");
  [...things].find((each) => each.getClientRects().length)?.focus();
}

/** Returns the legal moves that the part stands for. */
function makeTarget(part, legal, stops) {
  const moves = legal.filter(({ move }) => standsFor(part, move));
  if (!moves.length) return [];
  part.classList.add("target");
  part.onclick = (event) => {
    event.stopPropagation();
    if (!isDoubleTap(event)) choose(part, moves);
  };
  const key = moves.map(({ move }) => move).join("|");
  if (!stops.has(key)) makeKeyboardStop(part, moves);
  stops.add(key);
  return moves;
}

function makeKeyboardStop(part, moves) {
  const name = moves.length > 1 ? moves.slice(0, 4).map((each) => each.label).join(", ") : nameOf(moves[0]);
  part.setAttribute("role", "button");
  part.setAttribute("tabindex", 0);
  part.setAttribute("aria-label", moves.some(isHinted) ? `${name} (${say("hinted")})` : name);
  part.closest(".panel > svg").setAttribute("role", "group"); // An image would hide its buttons.
  part.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) choose(part, moves);
  };
}

const isHinted = ({ move }) => move === offered.hinted[0];
const nameOf = ({ label, help }) => (help ? `${label}: ${help}` : label);

/** A second tap may land after the page has changed, where it would do something else. */
export function isDoubleTap({ timeStamp, clientX, clientY, detail }) {
  const isSecond =
    detail > 0 &&
    lastTap &&
    timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < DOUBLE_TAP.pixels;
  if (!isSecond) lastTap = { timeStamp, clientX, clientY };
  return isSecond;
}

function choose(part, moves) {
  if ("preview" in part.dataset && offered.preview) return showPreview(moves, Math.max(0, moves.findIndex(isHinted)));
  const mustConfirm = "confirm" in part.dataset;
  if (moves.length === 1 && !mustConfirm) return offered.play(moves[0].move);
  $("panels").querySelector(".chosen")?.classList.remove("chosen");
  part.classList.add("chosen");
  narrow(moves, mustConfirm && moves.length > 1 ? part.querySelector("title")?.textContent : "");
}

function narrow(moves, title) {
  const help = moves.length > 1 && moves.every((move) => move.help === moves[0].help) ? moves[0].help : "";
  $("cancel").hidden = false;
  showButtons(moves, help || title, sharedWords(moves), Boolean(help));
  $("moves").firstChild.focus({ preventScroll: true });
}

/** What the moves have in common can be said once, so that each button has only what is different. */
function sharedWords(moves, isTight = false) {
  const labels = moves.map(({ label }) => label.split(" "));
  const differs = (word, n) => labels.some((words) => words[n] !== word || n === words.length - 1);
  const count = moves.length > 1 ? Math.max(0, labels[0].findIndex(differs)) : 0;
  // An article stays with its noun. Where there is room, so does an adjective that follows the noun.
  return (isTight ? [count - 1] : [count - 1, count - 2]).find((n) => labels[0]?.[n]?.length < 3) ?? count;
}

/** Where the buttons do not fit they get shorter, and what a move costs is read after a tap on it. */
function showButtons(moves, title = "", wordsSaid = 0, isHelpSaid = false) {
  $("previewing").hidden = true;
  $("panels").classList.remove("previewing");
  for (const isTight of [false, true]) {
    const said = isTight ? sharedWords(moves, true) : wordsSaid;
    const start = said ? `${moves[0].label.split(" ").slice(0, said).join(" ")}…` : "";
    const buttons = groups(moves).slice(0, MOST_BUTTONS).map(([words, group]) => {
      const help = group.length > 1 || isHelpSaid ? "" : group[0].help;
      const text = (group.length > 1 ? `${words} …` : group[0].label).split(" ").slice(said).join(" ");
      const isFinal = group.length === 1 && !(isTight && help);
      const onclick = (event) => isDoubleTap(event) || (isFinal ? offered.play(group[0].move) : narrow(group, title));
      const button = make("button", { onclick }, text);
      button.dataset.moves = group.map((each) => each.move).join("|");
      if (help && isFinal) button.append(make("small", {}, help));
      const rank = offered.hinted.findIndex((best) => group.some((each) => each.move === best)) + 1;
      if (rank) button.dataset.rank = rank;
      return button;
    });
    $("about").replaceChildren(...[title, start].filter(Boolean).map((text) => make("span", {}, text)));
    $("moves").replaceChildren(...buttons);
    $("moves").classList.toggle("tight", isTight);
    if (!isDockFull() || moves.length < 2) return;
  }
}

/** Many moves are split at the first word in which they differ. */
function groups(moves) {
  for (let count = 1; moves.length > FEW && count < 10; count++) {
    const found = new Map();
    for (const move of moves) {
      const words = move.label.split(" ").slice(0, count).join(" ");
      found.set(words, [...(found.get(words) ?? []), move]);
    }
    if (found.size > 1) return [...found];
  }
  return moves.map((move) => [move.label, [move]]);
}

async function showPreview(moves, index) {
  const wanted = (preview = { moves, index });
  const board = await offered.preview(moves[index].move);
  if (preview !== wanted) return;
  if (!board) return narrow(moves);
  const isNew = $("previewing").hidden;
  wanted.isShown = true;
  draw(board);
  $("moves").replaceChildren();
  $("panels").classList.add("previewing");
  $("previewing").hidden = $("cancel").hidden = false;
  $("turn").hidden = moves.length === 1;
  $("confirm").dataset.moves = moves[index].move;
  $("about").replaceChildren(make("span", {}, moves[index].help));
  fit();
  $("spoken").textContent = nameOf(moves[index]);
  if (isNew) $("confirm").focus({ preventScroll: true });
}

const turn = () => showPreview(preview.moves, (preview.index + 1) % preview.moves.length);

function cancel() {
  offer(offered.board, offered);
  focusNext();
}

$("turn").onclick = turn;
$("panels").addEventListener("click", (event) => preview?.isShown && !isDoubleTap(event) && turn());
$("confirm").onclick = (event) => preview.isShown && !isDoubleTap(event) && offered.play(preview.moves[preview.index].move);
$("cancel").onclick = cancel;
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || $("cancel").hidden) return;
  event.preventDefault(); // So that the same key does not also leave an earlier position.
  cancel();
});
addEventListener("keydown", () => (isByKeyboard = true), { capture: true });
addEventListener("pointerdown", () => (isByKeyboard = false), { capture: true });
// The focus moves on to the next button, which a key that is held down would press too.
$("acting").onkeydown = (event) => void (event.repeat && event.key === "Enter" && event.preventDefault());
$("typing").onsubmit = async (event) => {
  event.preventDefault();
  if (await offered.play($("typed").value)) $("typed").value = "";
};
