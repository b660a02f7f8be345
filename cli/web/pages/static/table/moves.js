// Choosing a move: by a target on the board, a preview, a button or typing.
import { address } from "./connection.js";
import { say } from "./words.js";

const FEW = 12; // More buttons than this are grouped by their first words.
const MOST_BUTTONS = 64;
const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

let offered = null; // The frame whose moves are on offer.
let preview = null;
let lastTap = null;
let isByKeyboard = false;
let play;

export function playBy(send) {
  play = send;
}

/** Draws a board, with the moves of a frame or with none. */
export function offer(board, frame = null) {
  const focused = document.activeElement;
  const hadFocus = focused.closest("#board, #dock") && focused !== $("typed");
  [offered, preview] = [frame, null];
  drawBoard(board);
  const legal = frame?.legal ?? [];
  const stops = new Set();
  const covered = new Set([...$("board").querySelectorAll("[data-moves]")].flatMap((each) => mark(each, legal, stops)));
  const others = legal.filter((move) => !covered.has(move));
  showButtons(others);
  $("cancel").hidden = true;
  $("typing").hidden = !(others.length > FEW || (frame?.mover === 0 && others.length) || frame?.legal_count > legal.length);
  if (hadFocus) $("board").focus({ preventScroll: true });
}

/** The focus waits on the board until there is something to do. */
export function focusNext() {
  if (!isByKeyboard || document.activeElement !== $("board")) return;
  const things = document.querySelectorAll(".target[tabindex], #onward a, #acting :is(button:not(.quiet), a)");
  [...things].find((each) => each.getClientRects().length)?.focus();
}

/** On a phone, all that can be tapped may be off the screen. */
export function bringIntoView() {
  const targets = [...$("board").querySelectorAll($("board").querySelector(".hinted") ? ".hinted" : ".target")];
  const floor = Math.min(innerHeight, $("dock").getBoundingClientRect().top);
  const middles = targets.map((each) => each.getBoundingClientRect()).map((box) => box.y + box.height / 2);
  if (!middles.some((y) => y > 0 && y < floor)) targets[0]?.scrollIntoView({ block: "center" });
}

/** Makes a target of a part of the picture, and returns the legal moves that it stands for. */
function mark(part, legal, stops) {
  const starts = part.dataset.moves.split("|");
  const moves = legal.filter(({ move }) => starts.some((start) => `${move} `.startsWith(`${start} `)));
  if (!moves.length) return [];
  part.classList.add("target");
  part.onclick = (event) => {
    event.stopPropagation();
    if (!isDoubleTap(event)) choose(part, moves);
  };
  if (moves.some(isHinted)) addStar(part);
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

/** It goes last in the picture, so that nothing covers it. */
function addStar(part) {
  const [picture, box] = [part.closest(".panel > svg"), part.getBoundingClientRect()];
  const { x, y } = new DOMPoint(box.x + box.width / 2, box.y).matrixTransform(picture.getScreenCTM().inverse());
  const star = $("star").content.querySelector("path").cloneNode();
  star.setAttribute("transform", `translate(${x} ${Math.max(y + 12, 16)})`);
  part.classList.add("hinted");
  picture.append(star);
}

const isHinted = ({ move }) => move === offered.hinted;
const nameOf = ({ label, help }) => (help ? `${label}: ${help}` : label);

/** A second tap may land after the board has changed, where it would play another move. */
function isDoubleTap({ timeStamp, clientX, clientY, detail }) {
  const isSecond =
    detail > 0 &&
    lastTap &&
    timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < DOUBLE_TAP.pixels;
  if (!isSecond) lastTap = { timeStamp, clientX, clientY };
  return isSecond;
}

function choose(part, moves) {
  if ("preview" in part.dataset) return showPreview(moves, Math.max(0, moves.findIndex(isHinted)));
  if (moves.length === 1) return play(moves[0].move);
  $("board").querySelector(".chosen")?.classList.remove("chosen");
  part.classList.add("chosen");
  narrow(moves);
}

function narrow(moves) {
  showButtons(moves);
  $("cancel").hidden = false;
  $("moves").firstChild.focus({ preventScroll: true });
}

function showButtons(moves) {
  const buttons = groups(moves).slice(0, MOST_BUTTONS).map(([words, group]) => {
    const [{ move, label, help }] = group;
    const isOne = group.length === 1;
    const onclick = (event) => isDoubleTap(event) || (isOne ? play(move) : narrow(group));
    const button = make("button", { onclick }, isOne ? label : `${words} …`);
    if (isOne && help) button.append(make("small", {}, help));
    button.classList.toggle("hinted", group.some(isHinted));
    return button;
  });
  $("moves").replaceChildren(...buttons);
  $("previewing").hidden = true;
  $("board").classList.remove("previewing");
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
  const query = { move: moves[index].move, seat: offered.mover };
  const board = await fetch(address("preview", query)).then((reply) => reply.json()).catch(() => null);
  if (preview !== wanted) return;
  if (!board) return narrow(moves);
  const isNew = $("previewing").hidden;
  wanted.isShown = true;
  drawBoard(board);
  $("moves").replaceChildren();
  $("board").classList.add("previewing");
  $("previewing").hidden = $("cancel").hidden = false;
  $("turn").hidden = moves.length === 1;
  $("spoken").textContent = nameOf(moves[index]);
  if (isNew) $("confirm").focus({ preventScroll: true });
}

const turn = () => showPreview(preview.moves, (preview.index + 1) % preview.moves.length);

function cancel() {
  offer(offered.steps.at(-1), offered);
  focusNext();
}

$("turn").onclick = turn;
$("board").addEventListener("click", (event) => preview?.isShown && !isDoubleTap(event) && turn());
$("confirm").onclick = (event) => preview.isShown && !isDoubleTap(event) && play(preview.moves[preview.index].move);
$("cancel").onclick = cancel;
addEventListener("keydown", ({ key }) => key === "Escape" && !$("cancel").hidden && cancel());
addEventListener("keydown", () => (isByKeyboard = true), { capture: true });
addEventListener("pointerdown", () => (isByKeyboard = false), { capture: true });
// The focus moves on to the next button, which a key that is held down would press too.
$("dock").onkeydown = (event) => void (event.repeat && event.key === "Enter" && event.preventDefault());
$("typing").onsubmit = async (event) => {
  event.preventDefault();
  if (await play($("typed").value)) $("typed").value = "";
};
