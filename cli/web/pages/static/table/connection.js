// The socket to the table. It comes back by itself, and carries one request at a time.
// cli/shared/protocol.py defines its messages.
import { say } from "./words.js";

const FINAL_CODES = [4404, 4409, 4429];
const LONGEST_PAUSE = 3000;
const PATIENCE = 30_000; // With no answer by then, the socket may be dead without knowing it.

export const address = (part, query = {}) =>
  `${location.pathname}/${part}?${new URLSearchParams({ lang: document.documentElement.lang, ...query })}`;

let socket, onFrame, timer;
let pause = 250;
let answer = null;

export function connect(hear) {
  onFrame = hear;
  open();
  // A phone that slept may hold a socket that the server has long forgotten.
  document.addEventListener("visibilitychange", () => document.hidden || open());
  addEventListener("online", open);
}

/** Resolves to the server's answer, or to one that says why there is none. */
export async function send(request) {
  if (answer || socket.readyState !== WebSocket.OPEN) return lost("unsent");
  socket.send(JSON.stringify(request));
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
  socket = new WebSocket(location.origin.replace("http", "ws") + address("socket"));
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    pause = 250;
    report("");
    if (message.type === "frame") onFrame(message);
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

function report(trouble) {
  if ($("connection").textContent !== trouble) $("connection").textContent = trouble;
  $("panels").classList.toggle("away", Boolean(trouble));
  // Safari 15.4 has no `inert`. There a tap gets through, and `send` says that it was not sent.
  $("panels").inert = $("acting").inert = Boolean(trouble);
}
