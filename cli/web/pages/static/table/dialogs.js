// The menu, and the dialogs for the story, a note, resigning and inviting.
import { address } from "./connection.js";
import { isDoubleTap } from "./moves.js";
import { earlierMove } from "./past.js";
import { lastShown } from "./story.js";
import { can, frame, mySeat, notify, request } from "./table.js";
import { say } from "./words.js";

const drafts = new Map(); // Unsaved notes by seat, since at one screen a note may hold a secret.
let writer;

export async function showLinks() {
  const reply = await fetch(address("links")).catch(() => null);
  if (reply?.ok) $("links").innerHTML = await reply.text();
  else notify(say("unsent"));
}

const prepare = {
  inviting: showLinks,
  reading: () => $("reading").append($("past")),
  noting() {
    const n = earlierMove();
    $("noting-title").textContent = n === null ? say("noteNow") : say("noteThen", { n });
    $("noting").dataset.n = n ?? lastShown(); // The game may go on while the note is written.
    drafts.set(writer, $("note-text").value);
    writer = mySeat();
    $("note-text").value = drafts.get(writer) ?? "";
  },
  resigning() {
    $("resigning-title").textContent = say("resign", { name: frame.players[(mySeat() ?? frame.mover) - 1].name });
    $("ends-for-all").hidden = frame.players.length < 3;
    $("stand-in").hidden = $("hand-over").hidden = !can("hand-over");
    // By the time it is answered it may be somebody else's move.
    $("resigning").dataset.position = frame.position;
  },
};

addEventListener("click", (event) => {
  const { request: name, text, opens, warning } = event.target.closest("button")?.dataset ?? {};
  if (name && event.detail < 2 && (!warning || confirm(warning))) request(name, { text });
  if (!opens || isDoubleTap(event)) return;
  $("menu").close();
  prepare[opens]?.();
  $(opens).querySelector("[role=alert]")?.replaceChildren();
  $(opens).showModal();
});
$("reading").onclose = () => $("reading").open || $("dock").after($("past"));
$("noting").onsubmit = async (event) => {
  if (!event.submitter.value) return;
  event.preventDefault(); // The dialog stays open until the note is saved.
  if (!(await request("note", { text: $("note-text").value, n: Number($("noting").dataset.n) }))) return;
  const advice = $("noting").querySelector("[role=alert]").textContent;
  $("noting").close();
  $("note-text").value = "";
  notify(advice);
};
$("resigning").onclick = (event) => {
  const name = event.target.closest("button")?.value;
  if (!name) return;
  if (isDoubleTap(event)) event.preventDefault();
  else request(name, { position: $("resigning").dataset.position });
};

// The way back holds a key, so the server never sends it: only a tab that came from there knows it.
// It is remembered, since the rules or the review may come in between.
for (const link of document.querySelectorAll("[data-back]")) {
  const { referrer } = document;
  if (referrer.startsWith(location.origin + link.dataset.back)) sessionStorage[location.pathname] = referrer;
  link.href = sessionStorage[location.pathname] ?? "";
  link.hidden = !sessionStorage[location.pathname];
}
