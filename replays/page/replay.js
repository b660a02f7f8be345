const PACE = 900; // Milliseconds for a move, at the usual speed.
const entries = $("moves").querySelectorAll(".line");
const last = entries.length - 1;
let shown = 0;
let timer = null;

/** The boards are those after each move, and then those that the better moves would have left. */
function draw(board) {
  const drawn = game.boards[board].map((panel) => panel.map((part) => game.parts[part]).join(""));
  drawBoard(game.isPicture ? { panels: drawn } : { panels: [], text: drawn[0] });
}

/** Opens the turn that holds this line of the story in place of the one before, and scrolls to it. */
function follow(entry, before) {
  before.removeAttribute("aria-current");
  before.closest("details")?.removeAttribute("open");
  entry.setAttribute("aria-current", "step");
  entry.closest("details")?.setAttribute("open", "");
  const [list, line] = [$("moves"), entry].map((each) => each.getBoundingClientRect());
  if (line.top < list.top || line.bottom > list.bottom) $("moves").scrollTop += line.top - list.top - list.height / 2;
}

function show(n) {
  const before = entries[shown];
  shown = Math.max(0, Math.min(last, n));
  const entry = entries[shown];
  follow(entry, before);
  draw(shown);
  $("lesson").replaceChildren();
  $("now").hidden = false;
  $("words").scrollTop = 0;
  $("words").classList.remove("teaching");
  $("scrubber").value = $("number").textContent = shown;
  $("told").textContent = entry.querySelector("span").textContent;
  $("standing").hidden = shown !== last;
  const remarks = [...$("moves").querySelectorAll(`[data-after="${shown}"]`)].map((each) => each.cloneNode(true));
  $("remarks").replaceChildren(...remarks);
  if (chances) {
    $("cursor").setAttribute("transform", `translate(${(1000 * shown) / (last || 1)})`);
    document.querySelectorAll(".chance").forEach((label, line) => {
      label.textContent = `${chances[line][shown]}%`;
    });
  }
}

/** The dock is fixed, so the page leaves room for it to scroll clear. */
function makeRoomForDock() {
  document.documentElement.style.setProperty("--dock", `${$("words").parentNode.offsetHeight}px`);
}

function go(n) {
  show(n);
  setAddress(`#${shown}`);
}

function setAddress(hash) {
  try {
    history.replaceState(null, "", hash);
  } catch {
    // Browsers ration address changes, which dragging the scrubber can exceed.
  }
}

function setPlaying(isPlaying) {
  clearInterval(timer);
  const advance = () => (shown < last ? go(shown + 1) : setPlaying(false));
  timer = isPlaying ? setInterval(advance, PACE / $("speed").value) : null;
  $("play").classList.toggle("playing", isPlaying);
  if (isPlaying && shown === last) go(0);
}

function jump(n) {
  setPlaying(false);
  go(n);
}

const keys = {
  ArrowRight: () => jump(shown + 1),
  ArrowLeft: () => jump(shown - 1),
  ArrowDown: () => jump(game.turns.find((start) => start > shown) ?? last),
  ArrowUp: () => jump(game.turns.findLast((start) => start < shown) ?? 0),
  Home: () => jump(0),
  End: () => jump(last),
  " ": () => setPlaying(!timer),
};
$("side").querySelectorAll(".try").forEach((link, index) => (keys[index + 1] = () => link.click()));
addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.matches(event.key === " " ? "select, #theme, summary, .option" : "select")) return;
  event.preventDefault();
  keys[event.key]();
});
$("first").onclick = keys.Home;
$("back").onclick = keys.ArrowLeft;
$("play").onclick = keys[" "];
$("next").onclick = keys.ArrowRight;
$("last").onclick = keys.End;
$("controls").addEventListener("click", ({ target }) => {
  // On a phone, a review's chart pushes the board down behind the controls.
  const isBelow = $("board").getBoundingClientRect().top > innerHeight / 2;
  if (isBelow && target.closest("button")) $("board").scrollIntoView();
});
$("speed").onchange = () => setPlaying(Boolean(timer));
$("scrubber").oninput = (event) => jump(event.target.valueAsNumber);
if (chances) {
  $("chart").onclick = (event) => {
    const chart = $("chart").getBoundingClientRect();
    jump(Math.round((last * (event.clientX - chart.left)) / chart.width));
  };
}

addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link) return;
  event.preventDefault();
  setAddress(link.hash);
  visit(link.hash);
  if (link.matches(".line") && $("board").getBoundingClientRect().top < 0) $("board").scrollIntoView();
});

/** An address names a move or a costly decision. It is no element's id, or the browser would scroll there. */
function visit(hash) {
  setPlaying(false);
  const decision = [...document.querySelectorAll(".decision")].find((each) => each.dataset.address === hash);
  if (decision) teach(decision);
  else show(Number(hash.match(/\d+/) ?? game.start));
}
addEventListener("hashchange", () => visit(location.hash));
visit(location.hash);

new ResizeObserver(makeRoomForDock).observe($("words"));
