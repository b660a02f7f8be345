// Finds out, by tapping alone, which moves a player can reach. It runs in any browser's table page.
const OFFERED = ".target, #moves button";
const one = (selector) => document.querySelector(selector);
const isShown = (element) => element.getClientRects().length > 0;
const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
const nameOf = (element) => element.dataset.moves ?? (element.id || element.className);

// Each tap comes a second after the last, however quick the machine is.
let now = 0;
Object.defineProperty(Event.prototype, "timeStamp", { configurable: true, get: () => (now += 1000) });

// The page sends one request at a time, and a move's answer may come after its frame.
let isAnswered = true;
const { send } = WebSocket.prototype;
const watch = ({ data }) => (isAnswered ||= !data.startsWith('{"type":"frame"'));
function sendAndWatch(request) {
  isAnswered = false;
  this.addEventListener("message", watch);
  send.call(this, request);
}
WebSocket.prototype.send = sendAndWatch;

async function until(what, holds) {
  for (const start = Date.now(); !holds(); await new Promise((go) => setTimeout(go, 2))) {
    if (Date.now() - start > 20_000) throw Error(`It waited in vain for ${what}.`);
  }
}

/** The points of a grid over the element, from the middle outwards, with what a tap there meets. */
function* probes(element, steps) {
  const { x, y, width, height } = element.getBoundingClientRect();
  for (const down of steps) {
    for (const across of steps) {
      const point = [Math.round(x + width * across), Math.round(y + height * down)];
      yield [point, document.elementFromPoint(...point)];
    }
  }
}

/** A part of a picture need not fill its box, so only what is not that picture can cover it. */
function requireInView(element) {
  const own = element.closest(".panel") ?? element;
  for (const [, met] of probes(element, [0.1, 0.9])) {
    if (!own.contains(met)) throw Error(`${nameOf(element)} is covered by ${met ? nameOf(met) : "the edge of the window"}.`);
  }
}

function spot(element) {
  requireInView(element);
  for (const [point, met] of probes(element, [0.5, 0.3, 0.7, 0.15, 0.85])) {
    if (met?.closest(".target, button") === element) return point;
  }
  throw Error(`No tap reaches ${nameOf(element)}.`);
}

/** A step is a selector and an index. This is where to tap for it. */
function aim([selector, index]) {
  const element = shown(selector)[index];
  const point = spot(element);
  if (element.matches("[data-preview], #turn")) delete one("#confirm").dataset.moves;
  else one("#confirm").dataset.moves ??= "";
  return point;
}

const settle = () => until("a preview", () => "moves" in one("#confirm").dataset);

async function tap(step) {
  document.elementFromPoint(...aim(step)).dispatchEvent(new MouseEvent("click", { bubbles: true }));
  await settle();
}

/** Tries every way of tapping, but keeps the moves from the server. It gives the way to each. */
async function waysToMoves() {
  const ways = {};
  let [sent, taken] = [null, []];
  WebSocket.prototype.send = function (request) {
    sent = JSON.parse(request).text;
    queueMicrotask(() => this.onmessage({ data: '{"type": "done", "text": ""}' }));
  };
  async function goTo(way) {
    if (taken.some((step, n) => step !== way[n])) {
      await tap(["#cancel", 0]);
      taken = [];
    }
    for (const step of way.slice(taken.length)) await tap(step);
    taken = way;
  }
  async function follow(way, step) {
    await goTo(way);
    sent = null;
    await tap(step);
    if (sent !== null) return void (ways[sent] ??= [...way, step]);
    if (!isShown(one("#cancel"))) throw Error(`A tap on ${step} did nothing. ${one("#notice").textContent}`);
    taken = way = [...way, step];
    if (!isShown(one("#previewing"))) return tryAll(way, "#moves button");
    if (one("#confirm").dataset.moves in ways) return;
    await follow(way, ["#confirm", 0]);
    if (isShown(one("#turn"))) await follow(way, ["#turn", 0]);
  }
  async function tryAll(way, selector) {
    for (const index of shown(selector).keys()) await follow(way, [selector, index]);
  }
  try {
    await tryAll([], OFFERED);
    await goTo([]);
  } finally {
    WebSocket.prototype.send = sendAndWatch;
  }
  return ways;
}

window.fingers = {
  aim,
  settle,
  waitFor: (n) =>
    until(`move ${n}`, () => {
      if (isShown(one("#skip"))) one("#skip").click();
      return isAnswered && document.body.dataset.position?.startsWith(`${n}.`);
    }),
  async look(seat) {
    const own = one(`.panel > [data-seat="${seat}"]`);
    for (const element of [one(".panel"), own, one("#news"), one("#status")]) if (element) requireInView(element);
    const tools = shown("#tools button:not(#others)").map(spot);
    return { tools, ways: await waysToMoves() };
  },
};
