const PACE = 900; // Milliseconds for a move, at the usual speed.
const entries = $("moves").children;
const last = entries.length - 1;
let shown = 0;
let timer = null;

function show(n) {
  entries[shown].removeAttribute("aria-current");
  shown = Math.max(0, Math.min(last, n));
  const entry = entries[shown];
  entry.setAttribute("aria-current", "step");
  $("moves").scrollTop = entry.offsetTop - $("moves").clientHeight / 2;

  const drawn = game.boards[shown].map((panel) => panel.map((part) => game.parts[part]).join(""));
  drawBoard(game.isPicture ? { panels: drawn } : { panels: [], text: drawn[0] });
  $("scrubber").value = $("number").textContent = shown;
  $("told").textContent = entry.querySelector("span").textContent;
  $("standing").hidden = shown !== last;
  const remarks = [...entry.querySelectorAll(".remark")].map((each) => each.cloneNode(true));
  $("remarks").replaceChildren(...remarks);
  if (chances) {
    $("cursor").setAttribute("transform", `translate(${(1000 * shown) / (last || 1)})`);
    document.querySelectorAll(".chance").forEach((label, line) => {
      label.textContent = `${chances[line][shown]}%`;
    });
  }
}

function go(n) {
  show(n);
  try {
    history.replaceState(null, "", `#${shown}`);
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
document.querySelectorAll(".try").forEach((link, index) => (keys[index + 1] = () => link.click()));
addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.matches(event.key === " " ? "select, #theme" : "select")) return;
  event.preventDefault();
  keys[event.key]();
});
$("first").onclick = keys.Home;
$("back").onclick = keys.ArrowLeft;
$("play").onclick = keys[" "];
$("next").onclick = keys.ArrowRight;
$("last").onclick = keys.End;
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
  jump(Number(link.hash.slice(1)));
  if ($("board").getBoundingClientRect().top < 0) $("board").scrollIntoView();
});

function followAddress() {
  setPlaying(false);
  show(Number(location.hash.match(/\d+/) ?? game.start));
}
addEventListener("hashchange", followAddress);
followAddress();
