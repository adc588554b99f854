// Sends input to Python. One message is in flight at a time, and the newest values wait for the
// reply, so a drag runs as fast as the page can draw and never builds a queue.
const RESEND_MS = 3000;
const POLL_MS = 200;

const waiting = [];
const idleListeners = new Set();
let flight = null;
let transmit = null;
let dragging = false;
let serial = Date.now();
let timer = null;

export const busy = () => flight !== null || waiting.length > 0;
export const whenIdle = (listener) => idleListeners.add(listener);

export function relay(key, name, value, isDrag = false) {
  const last = waiting.at(-1);
  if (dragging && last?.[0] === key && last[1] === name) waiting.pop();
  waiting.push([key, name, value]);
  dragging = isDrag;
  document.body.classList.add("nb-waiting");
  if (!flight?.inputs.length) send();
}

// Python marks the end of each run with the number of the last message that it handled.
export function onPulse({ received, unfinished, follow }, setStateValue) {
  transmit = setStateValue;
  if (follow !== null) document.querySelectorAll(".st-key-header a")[follow].click();
  if (flight && flight.serial !== received) return;
  clearTimeout(timer);
  flight = null;
  document.body.classList.remove("nb-waiting");
  document.body.dataset.unfinished = unfinished;
  if (waiting.length) return void (timer = setTimeout(send));
  if (unfinished) timer = setTimeout(send, POLL_MS);
  for (const listener of idleListeners) listener();
}

function send() {
  if (!transmit) return;
  flight = { serial: ++serial, inputs: waiting.splice(0), dragging };
  if (flight.inputs.length) document.body.classList.add("nb-waiting");
  repeat();
}

// A message that was lost with the connection goes again. Python ignores a repeated number.
function repeat() {
  clearTimeout(timer);
  transmit("message", { ...flight, sent: Date.now() });
  timer = setTimeout(repeat, RESEND_MS);
}
