const $ = (id) => document.getElementById(id);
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

  const board = game.boards[shown].map((part) => game.parts[part]).join("");
  $("board").className = game.isPicture ? "" : "text";
  $("board")[game.isPicture ? "innerHTML" : "textContent"] = board;
  $("scrubber").value = $("number").textContent = shown;
  $("told").textContent = entry.querySelector("span").textContent;
  $("standing").textContent = shown === last ? game.ending : "";
  if (chances) {
    $("cursor").setAttribute("transform", `translate(${(1000 * shown) / (last || 1)})`);
    document.querySelectorAll(".chance").forEach((label, seat) => {
      label.textContent = `${chances[shown][seat]}%`;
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
  timer = isPlaying ? setInterval(() => (shown < last ? go(shown + 1) : setPlaying(false)), 700) : null;
  $("play").textContent = $("play").dataset[isPlaying ? "pause" : "play"];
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
addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
$("first").onclick = keys.Home;
$("back").onclick = keys.ArrowLeft;
$("play").onclick = keys[" "];
$("next").onclick = keys.ArrowRight;
$("last").onclick = keys.End;
$("scrubber").oninput = (event) => jump(event.target.valueAsNumber);
if (chances) {
  $("chart").onclick = (event) => {
    const chart = $("chart").getBoundingClientRect();
    jump(Math.round((last * (event.clientX - chart.left)) / chart.width));
  };
}

function followAddress() {
  setPlaying(false);
  show(Number(location.hash.match(/\d+/)) || 0);
}
addEventListener("hashchange", followAddress);
followAddress();
