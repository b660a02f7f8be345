// The table as the last frame gave it, and asking the server for things.
import { address, send } from "./connection.js";
import { say } from "./words.js";

export let frame = null;
let leaving = null; // The position that our own change leaves, whose notice is about the next.

const seatIn = ({ players }) => players.find((player) => player.is_you)?.seat;
export const mySeat = () => seatIn(frame);
export const can = (request) => frame.can.includes(request);

export function takeFrame(next) {
  const before = frame ?? next;
  frame = next;
  updateNotice(before);
}

/** An open dialog covers the dock, so it has a place of its own for what went wrong. */
export function notify(text) {
  const lines = text ? text.split(/^/m).map((line) => make("span", {}, line)) : [];
  (document.querySelector("dialog[open] [role=alert]") ?? $("notice")).replaceChildren(...lines);
}

/** Resolves to whether the request was granted. */
export async function request(name, more = {}) {
  if (!frame) return false;
  if (["undo", "redo", "amend", "agree"].includes(name)) leaving = frame.position;
  notify(name === "hint" ? say("thinking") : "");
  const answer = await send({ do: name, position: frame.position, ...more });
  const isDone = answer.type === "done";
  if (!isDone || !answer.text) leaving = null;
  if (answer.text || name === "hint") notify(answer.text);
  if (answer.address) location.replace(answer.address + location.search); // So that Back leads to the review.
  return isDone;
}

/** Something to look at, from this viewer's side. It resolves to null if there is none. */
export const lookUp = (part, query) =>
  fetch(address(part, { seat: mySeat() ?? "", ...query }))
    .then((reply) => (reply.ok ? reply.json() : null))
    .catch(() => null);

/** A notice lasts as long as its position and its side. All learn of a change, and whoever asked learns of a "no". */
function updateNotice(before) {
  const hasMoved = before.position !== frame.position;
  const hasEnded = frame.is_over && !before.is_over;
  if (hasEnded || seatIn(before) !== mySeat() || (hasMoved && before.position !== leaving)) $("notice").textContent = "";
  if (hasMoved) leaving = null;
  const wasRefused = before.question && before.question.asker === mySeat() && !frame.question;
  if (frame.taken_back) $("notice").textContent = frame.taken_back;
  else if (wasRefused && !hasMoved && !hasEnded) $("notice").textContent = say(before.question.do === "redo" ? "no-redo" : "no-undo");
}
