// The lesson as one file: shows the step that the address names, and takes predictions.
// explorer/ui/offline/lesson_page.py wrote its words.
import { keptAnswers } from "./answers.js";
import "./glossary.js";
import { drawMarkup } from "./markup.js";
import { loadReel, playReel } from "./player.js";
import { onInput } from "./relay.js";
import { showSheet } from "./sheet.js";

const SHEET = "answer_sheet"; // no step's name has an underscore
const lesson = JSON.parse(await (await unpacked("lesson")).text());
const answers = keptAnswers(lesson.key);
const [page, player] = [document.querySelector("main"), document.querySelector(".nb-player")];
const stepNamed = (name) => lesson.steps.find((step) => step.name === name);
let step = null;
let turn = 0; // counts the showings, so that a slow one gives way to a later one

async function show() {
  const own = ++turn;
  const [name, last] = [location.hash.slice(1), step];
  const next = stepNamed(name) ?? step ?? stepNamed(answers.place()) ?? lesson.steps[0];
  const guess = answers.of(next).shown;
  const reel = await loadReel(next.reels[+(guess > 0)]);
  if (own !== turn) return;
  step = next;
  answers.setPlace(step.name);
  if (name !== SHEET && name !== step.name) location.replace(`${location.href.split("#")[0]}#${step.name}`);
  const texts = { bar: step.bar, question: step.question, reply: step.replies[guess], afterwards: guess ? step.afterwards : "" };
  for (const [key, html] of Object.entries(texts)) drawMarkup(page.querySelector(`[data-key=${key}]`), { html, refused: {} });
  for (const menu of page.querySelectorAll("select")) menu.value = menu.getAttribute("value");
  page.hidden = false;
  page.classList.toggle("nb-on-sheet", name === SHEET);
  Object.assign(page.querySelector("header a"), name === SHEET ? { href: `#${step.name}`, text: "Back to the lesson" } : { href: `#${SHEET}`, text: "Answer sheet" });
  if (step !== last) player.replaceChildren(); // a turn of the last step's picture may not suit this one
  playReel(player, reel);
  if (name === SHEET) showSheet(lesson, answers);
  page.dataset.shown = `${name === SHEET ? SHEET : step.name}:${guess}`;
}

async function predict(guess) {
  answers.set(step, guess);
  await show();
  page.querySelector(".st-key-lesson-reply").focus({ preventScroll: true }); // as the button has gone
  // A phone has the explanation under the picture, and no room for the question as well.
  (guess && matchMedia("(max-width: 900px)").matches ? player : page).scrollIntoView();
}

function go(name, value) {
  const [action, target] = name.split(":");
  location.hash = { go: target, chapter: value, close: SHEET }[action];
}

onInput("bar", go);
onInput("reply", (name) => {
  const [, asked, guess] = name.split(":");
  if (asked === step.name && !answers.of(step).shown) predict(+guess);
});
onInput("afterwards", () => predict(0));
// In a frame that a site fills itself, a link to "#name" would lead to the site's own address.
page.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  location.hash = link.getAttribute("href");
});
addEventListener("hashchange", () => show().then(() => scrollTo(0, 0)));
await show();
