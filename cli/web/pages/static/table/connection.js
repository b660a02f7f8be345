// The socket to the table. It comes back by itself, and carries one wish at a time.
import { say } from "./words.js";

const FINAL_CODES = [4404, 4409, 4429];
const JOINT = "<g ";
const LONGEST_PAUSE = 3000;
const PATIENCE = 30_000; // With no answer by then, the socket may be dead without knowing it.

export const address = (part, query = {}) =>
  `${location.pathname}/${part}?${new URLSearchParams({ lang: document.documentElement.lang, ...query })}`;

let socket, onFrame, timer;
let pause = 250;
let answer = null;
let panels = []; // Those of the last step heard on this socket.

export function connect(hear) {
  onFrame = hear;
  open();
  // A phone that slept may hold a socket that the server has long forgotten.
  document.addEventListener("visibilitychange", () => document.hidden || open());
  addEventListener("online", open);
}

/** Resolves to the server's answer, or to one that says why there is none. */
export async function send(wish) {
  if (answer || socket.readyState !== WebSocket.OPEN) return lost("unsent");
  socket.send(JSON.stringify(wish));
  timer = setTimeout(open, PATIENCE);
  return new Promise((resolve) => (answer = resolve));
}

const lost = (why) => ({ type: "lost", text: say(why) });

function settle(message) {
  clearTimeout(timer);
  answer?.(message);
  answer = null;
}

function open() {
  settle(lost("unanswered"));
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  panels = [];
  socket = new WebSocket(location.origin.replace("http", "ws") + address("socket"));
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    pause = 250;
    report("");
    if (message.type === "frame") onFrame(completed(message));
    else if (answer) settle(message);
    else report(message.text);
  };
  socket.onclose = ({ code }) => {
    settle(lost("unanswered"));
    if (FINAL_CODES.includes(code)) return report(say(code));
    report(say("reconnecting"));
    timer = setTimeout(open, pause);
    pause = Math.min(LONGEST_PAUSE, 2 * pause);
  };
}

/** A panel comes as its changes from the step before: see `changes.py`. */
function completed(frame) {
  for (const step of frame.steps) panels = step.panels = step.panels.map((parts, n) => changed(panels[n] ?? "", parts));
  return frame;
}

function changed(before, parts) {
  const known = before.split(JOINT);
  return parts?.map((part) => (typeof part === "number" ? known[part] : part)).join(JOINT) ?? before;
}

function report(trouble) {
  if ($("connection").textContent !== trouble) $("connection").textContent = trouble;
  $("board").classList.toggle("away", Boolean(trouble));
  $("board").inert = $("acting").inert = Boolean(trouble);
}
