// The table page. The server draws and words every frame, so nothing here knows any rules.
import { address, connect, send } from "./connection.js";
import { bringIntoView, focusNext, offer, playBy } from "./moves.js";
import * as story from "./story.js";
import { offerTips } from "./tips.js";
import { say } from "./words.js";

let frame = null;
let shown = null;
let onOffer = null; // What the moves on show were drawn from, so that a choice outlives other news.
let tipsFor = null; // Likewise for the tips, which outlive a hint too.
let leaving = null; // The position that our undo, redo or try leaves, whose notice is about the next.

const nameOf = (seat) => frame.players[seat - 1].name;
const mySeat = () => frame.players.find((player) => player.is_you)?.seat;
const can = (wish) => frame.can.includes(wish);

/** An open dialog covers the dock, so it has a place of its own for what went wrong. */
function notify(text) {
  const lines = text ? text.split(/^/m).map((line) => make("span", {}, line)) : [];
  (document.querySelector("dialog[open] [role=alert]") ?? $("notice")).replaceChildren(...lines);
}

/** Resolves to whether the wish was granted. */
async function wish(name, more = {}) {
  if (!frame) return false;
  if (["undo", "redo", "agree", "try"].includes(name)) leaving = frame.position;
  notify(name === "hint" ? say("thinking") : "");
  const answer = await send({ do: name, position: frame.position, ...more });
  const isDone = answer.type === "done";
  if (!isDone || !answer.text) leaving = null;
  notify(answer.text);
  if (name === "hint") bringIntoView(); // Its words take room from the board.
  return isDone;
}

function hear(next) {
  const before = frame;
  frame = next;
  if (before) updateNotice(before);
  if ($("inviting").open && JSON.stringify(before?.links) !== JSON.stringify(frame.links)) showLinks();
  story.hear(frame);
  refresh();
  if (!before) tryBetterMove();
}

/** The review links back here with a move to try. A reload must not ask for it again. */
function tryBetterMove() {
  const { position, n, move } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!move) return;
  history.replaceState(null, "", location.pathname + location.search);
  wish("try", { position, n: Number(n), text: move });
}

/** A notice lasts as long as its position. Whoever asked for an undo learns the answer. */
function updateNotice(before) {
  const hasMoved = before.position !== frame.position;
  const hasEnded = frame.is_over && !before.is_over;
  if (hasEnded || (hasMoved && before.position !== leaving)) $("notice").textContent = "";
  if (hasMoved) leaving = null;
  if (before.question && before.question.asker === mySeat() && !frame.question && !hasEnded) {
    const isShorter = frame.steps.at(-1).n < before.steps.at(-1).n;
    $("notice").textContent = say(isShorter ? "takenBack" : "stands");
  }
}

/** The standing says whose turn it is, so the news before it need not. */
function withoutTurn(told) {
  const isTwice = !story.isTelling() && frame.turn && told.endsWith(frame.turn);
  return isTwice ? told.slice(0, -frame.turn.length).trimEnd() : told;
}

function showStep(step, told) {
  [shown, onOffer] = [step, null];
  // The set-up is long, and is in the list. A formality leaves the news before it on show.
  const n = step.how === "automatic" ? step.n - 1 : step.n;
  $("told").replaceWith(make("span", { id: "told" }, n ? withoutTurn(story.toldAt(n)) : ""));
  if (story.isTelling()) offer(step);
  refresh();
  $("spoken").textContent = `${withoutTurn(told)} ${$("standing").textContent}`;
}

/** While steps are still being shown, nothing can be played and the end is not given away. */
function refresh() {
  const isNow = !story.isTelling();
  const wanted = isNow ? `${frame.position} ${frame.mover} ${frame.hinted}` : "";
  const isNew = isNow && onOffer !== wanted;
  if (isNew) offer(frame.steps.at(-1), frame);
  else if (!isNow && onOffer) offer(shown);
  onOffer = wanted;
  const asking = isNow ? `${frame.position} ${frame.mover}` : "";
  if (tipsFor !== asking) offerTips(isNow ? frame.tips : {});
  tipsFor = asking;
  document.body.dataset.position = isNow ? frame.position : "";
  $("skip").hidden = isNow;
  $("told").hidden = isNow && frame.is_declared;
  $("acting").hidden = !isNow;
  $("standing").textContent = isNow ? standing() : "";
  $("dock").classList.toggle("yours", isNow && frame.mover !== null);
  $("dock").classList.toggle("over", isNow && frame.is_over);
  $("board").classList.toggle("stopped", isNow && frame.is_declared);
  $("void").hidden = !frame.is_void;
  if ($("onward")) $("onward").hidden = !(frame.is_void || (isNow && frame.is_over));
  $("ending").hidden = !frame.is_over;
  $("rematch").hidden = !can("rematch");
  $("resume").hidden = !can("resume");
  $("trouble").hidden = !frame.trouble;
  for (const button of document.querySelectorAll("[data-can]")) button.disabled = !isNow || !can(button.dataset.can);
  $("players").replaceChildren(...frame.players.map((player) => badge(player, isNow)));
  showQuestion();
  showLooks();
  if (isNew && !frame.is_void) bringIntoView();
  focusNext();
}

function standing() {
  if (frame.is_void) return "";
  if (frame.mover === 0) return say("drawn");
  return frame.mover && frame.mover === mySeat() ? say("yourMove") : frame.standing;
}

function badge(player, isNow) {
  const seat = make("span", { className: "seat" }, player.seat);
  const item = make("li", {}, seat, player.name);
  seat.style.background = player.colour;
  item.classList.toggle("waiting", isNow && player.is_waiting);
  if (player.is_you) item.append(make("small", {}, say("you")));
  if (isNow && player.has_won) {
    item.classList.add("winner");
    item.append($("crown").content.cloneNode(true), make("span", { className: "unseen" }, say("winner")));
  }
  return item;
}

function showQuestion() {
  const { question } = frame;
  $("question").hidden = !question;
  if (!question) return;
  $("asking").textContent = say("asking", { asker: nameOf(question.asker), owner: nameOf(question.owner) });
  $("would-go").replaceChildren(...question.moves.map((move) => make("li", {}, move)));
  $("agree").hidden = mySeat() !== question.owner;
  $("decline").hidden = ![question.owner, question.asker].includes(mySeat());
}

/** At one screen, a game with secrets is handed from player to player. */
function showLooks() {
  const button = (text, seat, className) => make("button", { className, onclick: () => wish("look", { seat }) }, text);
  const due = frame.players.filter((player) => player.is_person && player.is_waiting);
  const buttons = mySeat()
    ? [button(say("lookAway"), null, "quiet")]
    : due.map(({ name, seat }) => button(say("look", { name }), seat, "primary"));
  if ($("looks").contains(document.activeElement)) $("board").focus({ preventScroll: true });
  $("looks").replaceChildren(...(can("look") ? buttons : []));
}

async function showLinks() {
  const reply = await fetch(address("links")).catch(() => null);
  if (reply?.ok) $("links").innerHTML = await reply.text();
  else notify(say("unsent"));
}

function openDialog(id) {
  if (id === "inviting") showLinks();
  if (id === "resigning") {
    $("resigning-title").textContent = say("resign", { name: nameOf(mySeat() ?? frame.mover) });
    $(id).dataset.position = frame.position;
  }
  $(id).querySelector("[role=alert]")?.replaceChildren();
  $(id).showModal();
}

addEventListener("click", ({ target, detail }) => {
  const { wish: name, text, opens } = target.closest("button")?.dataset ?? {};
  if (name && detail < 2) wish(name, { text });
  if (opens) openDialog(opens);
});
$("noting").onsubmit = async (event) => {
  if (!event.submitter.value) return;
  event.preventDefault(); // The dialog stays open until the note is saved.
  if (!(await wish("note", { text: $("note-text").value }))) return;
  $("noting").close();
  $("note-text").value = "";
  notify(say("noted"));
};
// By now it may be somebody else's move, so this is for the position that was asked about.
$("resigning").onsubmit = ({ submitter }) =>
  submitter.value && wish("resign", { position: $("resigning").dataset.position });
$("notice-read").onclick = () => {
  notify("");
  $("board").focus({ preventScroll: true });
};
$("skip").onclick = story.skip;
$("review").onclick = () => void notify(say("thinking"));
addEventListener("pageshow", () => notify(""));

// The way back holds a key, so the server never sends it: only a tab that came from there knows it.
// It is remembered, since the rules or the review may come in between.
for (const link of document.querySelectorAll("[data-back]")) {
  const { referrer } = document;
  if (referrer.startsWith(location.origin + link.dataset.back)) sessionStorage[location.pathname] = referrer;
  link.href = sessionStorage[location.pathname] ?? "";
  link.hidden = !sessionStorage[location.pathname];
}

playBy((text) => {
  story.hurry();
  return wish("move", { text });
});
story.tellTo(showStep);
connect(hear);
