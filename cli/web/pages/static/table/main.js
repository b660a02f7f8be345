// The table page. The server draws and words every frame, so nothing here knows any rules.
import { address, connect, send } from "./connection.js";
import { bringIntoView, offer, playBy } from "./moves.js";
import * as story from "./story.js";
import { say } from "./words.js";

let frame = null;
let shown = null;
let onOffer = null; // What the moves on show were drawn from, so that a choice outlives other news.

const nameOf = (seat) => frame.players[seat - 1].name;
const mySeat = () => frame.players.find((player) => player.is_you)?.seat;
const can = (wish) => frame.can.includes(wish);
const notify = (text) => ($("notice").textContent = text);

/** Resolves to whether the wish was granted. */
async function wish(name, more = {}) {
  if (!frame) return false;
  notify(name === "hint" ? say("thinking") : "");
  const answer = await send({ do: name, position: frame.position, ...more });
  if (answer) notify(answer.text);
  return answer?.type === "done";
}

function hear(next) {
  const before = frame;
  frame = next;
  if (before?.position !== frame.position && !frame.earlier) notify("");
  const wasAsking = before?.question && before.question.asker === mySeat();
  if (wasAsking && !frame.question && before.position === frame.position) notify(say("stands"));
  if ($("inviting").open && JSON.stringify(before?.links) !== JSON.stringify(frame.links)) showLinks();
  story.hear(frame);
  refresh();
}

function showStep(step, told) {
  [shown, onOffer] = [step, null];
  // The set-up is long, and is in the list. A formality leaves the news before it on show.
  const n = step.how === "automatic" ? step.n - 1 : step.n;
  $("told").replaceWith(make("span", { id: "told" }, n ? story.toldAt(n) : ""));
  if (story.isTelling()) offer(step);
  refresh();
  $("spoken").textContent = `${told} ${$("standing").textContent}`;
}

/** While steps are still being shown, nothing can be played and the end is not given away. */
function refresh() {
  const isNow = !story.isTelling();
  const wanted = isNow ? `${frame.position} ${frame.mover}` : "";
  const isNew = isNow && onOffer !== wanted;
  if (isNew) offer(frame.steps.at(-1), frame);
  else if (!isNow && onOffer) offer(shown);
  onOffer = wanted;
  document.body.dataset.position = isNow ? frame.position : "";
  $("skip").hidden = isNow;
  $("told").hidden = isNow && frame.is_declared;
  $("acting").hidden = !isNow;
  $("standing").textContent = isNow ? standing() : "";
  $("dock").classList.toggle("yours", isNow && frame.mover !== null);
  $("dock").classList.toggle("over", isNow && frame.is_over);
  $("ending").hidden = !frame.is_over;
  $("rematch").hidden = !can("rematch");
  $("resume").hidden = !can("resume");
  $("trouble").hidden = !frame.trouble;
  for (const button of document.querySelectorAll("[data-can]")) button.disabled = !isNow || !can(button.dataset.can);
  $("players").replaceChildren(...frame.players.map((player) => badge(player, isNow)));
  showQuestion();
  showLooks();
  if (isNew) bringIntoView();
}

function standing() {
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
  $("looks").replaceChildren(...(can("look") ? buttons : []));
}

async function showLinks() {
  const reply = await fetch(address("links"));
  if (reply.ok) $("links").innerHTML = await reply.text();
}

function openDialog(id) {
  if (id === "inviting") showLinks();
  if (id === "resigning") {
    $("resigning-title").textContent = say("resign", { name: nameOf(mySeat() ?? frame.mover) });
    $(id).dataset.position = frame.position;
  }
  $(id).showModal();
}

addEventListener("click", ({ target, detail }) => {
  const { wish: name, text, opens } = target.closest("button")?.dataset ?? {};
  if (name && detail < 2) wish(name, { text });
  if (opens) openDialog(opens);
});
$("noting").onsubmit = async ({ submitter }) => {
  if (!submitter.value || !(await wish("note", { text: $("note-text").value }))) return;
  $("note-text").value = "";
  notify(say("noted"));
};
// By now it may be somebody else's move, so this is for the position that was asked about.
$("resigning").onsubmit = ({ submitter }) =>
  submitter.value && wish("resign", { position: $("resigning").dataset.position });
$("skip").onclick = story.skip;
$("review").onclick = () => void notify(say("thinking"));
addEventListener("pageshow", () => notify(""));

// The way back to a tournament is remembered, since the rules or the review may come in between.
if ($("leave")) {
  const { referrer } = document;
  if (referrer.startsWith(`${location.origin}/tournament/`)) sessionStorage[location.pathname] = referrer;
  $("leave").href = sessionStorage[location.pathname] ?? "";
  $("leave").hidden = !sessionStorage[location.pathname];
}

playBy((text) => {
  story.hurry();
  return wish("move", { text });
});
story.tellTo(showStep);
connect(hear);
