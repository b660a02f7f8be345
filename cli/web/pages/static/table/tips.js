// A first game's tips, one at a time. This device remembers which it has shown.
const memory = { isOn: true, shown: [], ...stored(() => JSON.parse(localStorage.tips)) };
let offered = {};
let onShow = null;

/** Where a browser forbids storage, the memory lasts as long as the page. */
function stored(use) {
  try {
    return use();
  } catch {
    return {};
  }
}

function show() {
  const isNew = (key) => !memory.shown.includes(key);
  if (!(onShow in offered)) onShow = Object.keys(offered).find(isNew) ?? null;
  if (!memory.isOn) onShow = null;
  if (onShow && isNew(onShow)) memory.shown.push(onShow);
  stored(() => (localStorage.tips = JSON.stringify(memory)));
  $("tip").hidden = !onShow;
  $("tip-text").textContent = offered[onShow] ?? "";
  $("tips")?.setAttribute("aria-pressed", memory.isOn);
}

/** For a new position: its tips by key, the most pressing first. */
export function offerTips(tips = {}) {
  [offered, onShow] = [tips, null];
  show();
}

$("tip-read").onclick = () => {
  offerTips(offered);
  if (!onShow) $("panels").focus({ preventScroll: true });
};
// Switched on, they begin again.
$("tips")?.addEventListener("click", () => {
  Object.assign(memory, { isOn: !memory.isOn, shown: [] });
  show();
});
