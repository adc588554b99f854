// Back and Forward. Streamlit writes the address for us, but would add a stop for every write.
import { flush, relay, whenIdle } from "./relay.js";

const NUDGE = /^(Arrow|Page|Home$|End$)/;
const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
let hasStop = false; // whether the latest gesture has added its stop
let nudged = null; // the control that the latest gesture moved by a key. More keys continue it
let returning = false; // until Python has the address that Back led to, its writes are outdated
let mayRepeat = false; // only once, since an address may name no page at all

const pageInAddress = () => location.pathname.split("/").at(-1) || "explore";

for (const type of ["pointerdown", "click", "keydown", "change"]) {
  addEventListener(type, ({ target, key }) => {
    const isNudge = NUDGE.test(key) || (type === "change" && target === nudged);
    if (!isNudge || target !== nudged) hasStop = false;
    nudged = isNudge ? target : null;
  }, true);
}

history.replaceState = (...entry) => returning || replace(...entry);
history.pushState = (state, title, address) => {
  if (returning) return;
  const isSamePage = new URL(address, location).pathname === location.pathname;
  (hasStop && isSamePage ? replace : push)(state, title, address);
  hasStop = true;
};

addEventListener("popstate", ({ isTrusted }) => {
  const [page, search] = [pageInAddress(), location.search];
  returning = true;
  mayRepeat = isTrusted;
  hasStop = false;
  // After Streamlit has noted the page that the address names.
  setTimeout(() => {
    relay("address", page, search);
    flush();
    returning &&= "sent";
  });
});

// The link to the open page may hold an earlier state, and has nothing to do.
addEventListener("click", (event) => {
  const link = event.target.closest?.(".st-key-header a");
  if (link?.querySelector("strong") && link.pathname === location.pathname) {
    event.preventDefault();
    event.stopPropagation();
  } else if (link) returning = false;
}, true);

whenIdle(({ page, query, follow }) => {
  if (returning === "sent") {
    // A page that was on its way when Back was pressed has made itself Streamlit's current one.
    if (mayRepeat && page !== pageInAddress()) return dispatchEvent(new PopStateEvent("popstate"));
    returning = false;
  }
  if (follow !== null) return document.querySelectorAll(".st-key-header a")[follow].click();
  // Python leaves a new page's query to us, and a write that came while returning may be due.
  const [shown, wanted] = [location.search, query].map((own) => `${new URLSearchParams(own ?? "")}`);
  if (query && pageInAddress() === page && shown !== wanted) history.pushState({}, "", location.pathname + (wanted && `?${wanted}`));
});
