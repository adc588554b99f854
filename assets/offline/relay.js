// Stands in for web/relay.js. With no server, input goes to whoever has asked for its element's key.

const handlers = new Map();
let drawing = 0;

export const onInput = (key, handler) => handlers.set(key, handler);
export const relay = (key, name, value) => handlers.get(key)?.(name, value);

// Play waits while the page is busy, so that a slow device shows every frame.
export const busy = () => drawing > 0;
export function busyUntilPainted() {
  drawing++;
  requestAnimationFrame(() => setTimeout(() => drawing--));
}

// Nothing is ever in flight.
export const whenIdle = () => {};
export const endDrag = () => {};
export const flush = () => {};
