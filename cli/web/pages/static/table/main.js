// The table page. The server draws and words every frame, so nothing here knows any rules.
import { connect } from "./connection.js";
import { showLinks } from "./dialogs.js";
import { focusNext, offer } from "./moves.js";
import { fit, keepInView } from "./panels.js";
import { earlierMove, leave, showPast, visit, watchPast } from "./past.js";
import * as story from "./story.js";
import { can, frame, lookUp, mySeat, notify, request, takeFrame } from "./table.js";
import { fitNews, showList, showNews } from "./telling.js";
import { offerTips } from "./tips.js";
import { say } from "./words.js";

let shown = null; // The latest step that the story has reached.
let onOffer = null; // What the board was drawn from, so that a choice outlives other news.
let tipsFor = null; // Likewise for the tips, which outlive a hint too.
let copiesShown = null;

function hear(next) {
  const before = frame;
  takeFrame(next);
  if ($("inviting").open && JSON.stringify(before?.links) !== JSON.stringify(frame.links)) showLinks();
  story.hear(frame);
  if (frame.earlier) leave(); // That position may no longer be in the game, or be this viewer's to see.
  refresh();
  if (before) return;
  if ($("copy")) notify($("copy").dataset.began);
  tryBetterMove();
}

/** The review links back here with a move to try. A reload must not ask for it again. */
function tryBetterMove() {
  const { position, n, move } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!move) return;
  history.replaceState(null, "", location.pathname + location.search);
  request("try", { position, n: Number(n), text: move });
}

function showStep(step, told) {
  [shown, onOffer] = [step, null];
  refresh();
  $("spoken").textContent = `${told} ${$("standing").textContent}`;
}

function play(text) {
  story.hurry();
  return request("move", { text });
}

/** While steps are still being shown, nothing can be played and the end is not given away. */
function refresh() {
  const isPast = earlierMove() !== null;
  const isNow = !isPast && !story.isTelling();
  document.body.dataset.position = isNow ? frame.position : "";
  keepInView(mySeat() || frame.mover || frame.players.find((player) => player.is_waiting || player.has_won)?.seat || 1);
  showDock(isNow, isPast);
  showQuestion();
  showCopies(isNow);
  showLooks(isNow);
  showPast();
  $("players").replaceChildren(...frame.players.map((player) => badge(player, isNow)));
  for (const button of document.querySelectorAll("[data-can]")) button.disabled = !isNow || !can(button.dataset.can);
  const asking = isNow ? `${frame.position} ${frame.mover}` : "";
  if (tipsFor !== asking) offerTips(isNow ? frame.tips : {});
  tipsFor = asking;
  const wanted = isPast ? null : isNow ? `${asking} ${frame.hinted}` : "telling";
  if (wanted && wanted !== onOffer) showBoard(isNow);
  onOffer = wanted;
  if (!isPast) showNews();
  showList(earlierMove());
  focusNext();
}

function showBoard(isNow) {
  if (!isNow) return offer(shown);
  const { legal, legal_count, hinted, mover } = frame;
  const preview = (move) => lookUp("preview", { move });
  offer(frame.steps.at(-1), { legal, legal_count, hinted, play, preview, isDraw: mover === 0 });
}

function showDock(isNow, isPast) {
  const isOver = isNow && frame.is_over;
  $("status").hidden = isPast;
  $("skip").hidden = isNow;
  $("standing").textContent = isNow ? standing() : "";
  $("dock").classList.toggle("yours", isNow && frame.mover !== null);
  $("dock").classList.toggle("over", isOver);
  $("panels").classList.toggle("stopped", isNow && frame.is_declared);
  $("void").hidden = !frame.is_void;
  if ($("onward")) $("onward").hidden = !(frame.is_void || isOver);
  $("ending").hidden = !isOver;
  $("rematch").hidden = !can("rematch");
  $("resume").hidden = !(isNow && can("resume"));
  $("trouble").hidden = !frame.trouble;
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
  if (player.team) item.append(make("small", {}, say("team", { n: player.team })));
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
  $("asking").textContent = question.text;
  $("would-go").replaceChildren(...question.moves.map((move) => make("li", {}, move)));
  $("warning").textContent = question.warning;
  $("agree").dataset.text = $("decline").dataset.text = question.id;
  $("agree").hidden = !question.is_for_you;
  $("decline").hidden = !question.is_for_you && mySeat() !== question.asker;
}

/** They are drawn only when they change, so that a screen reader tells of each once. */
function showCopies(isNow) {
  const copies = isNow ? frame.copies : [];
  if (copiesShown === JSON.stringify(copies)) return;
  copiesShown = JSON.stringify(copies);
  const join = (address) => make("a", { className: "button", href: address + location.search }, say("join"));
  $("copies").replaceChildren(...copies.map(({ text, address }) => make("div", { className: "elsewhere" }, make("p", {}, text), join(address))));
}

/** At one screen, a game with secrets is handed from player to player. */
function showLooks(isNow) {
  const button = (text, seat, className) => make("button", { className, onclick: () => request("look", { seat }) }, text);
  const due = frame.players.filter((player) => player.is_person && player.is_waiting);
  const buttons = mySeat()
    ? [button(say("lookAway"), null, "quiet")]
    : due.map(({ name, seat }) => button(say("look", { name }), seat, "primary"));
  if ($("looks").contains(document.activeElement)) $("panels").focus({ preventScroll: true });
  $("looks").replaceChildren(...(isNow && can("look") ? buttons : []));
}

/** The dock takes the height that it needs, and the board then fits into the rest. */
function fitAll() {
  fit();
  if (frame) fitNews();
}

new MutationObserver((changes) => changes.some(({ target }) => !$("news").contains(target) && target.isConnected) && fitAll()).observe(
  $("dock"),
  { subtree: true, childList: true, attributes: true },
);
addEventListener("resize", fitAll);
$("notice-read").onclick = () => {
  notify("");
  $("panels").focus({ preventScroll: true });
};
$("show-it").onclick = () => visit(frame.question.n, { cross: frame.question.old, star: frame.question.new });
$("skip").onclick = story.skip;
$("review").onclick = () => void notify(say("thinking"));
addEventListener("pageshow", ({ persisted }) => persisted && notify(""));

watchPast(refresh);
story.tellTo(showStep);
connect(hear);
