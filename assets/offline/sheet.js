// The answer sheet: a table on the page, and a CSV file to hand in.
import { created } from "./player.js";

const SURE = "Erase all predictions?";
const sheet = document.querySelector(".nb-sheet");
const form = sheet.querySelector("form");
const verdict = (step, guess) => (guess ? (guess === step.answer ? "yes" : "no") : "");

export function showSheet(lesson, answers) {
  const asked = () => lesson.steps.filter(({ options }) => options.length).map((step) => [step, answers.of(step).first]);
  sheet.querySelector("tbody").replaceChildren(...asked().map(([step, guess]) => created(
    "tr", {},
    created("td", {}, created("a", { href: `#${step.name}` }, step.title)),
    created("td", {}, guess ? step.options[guess - 1] : "–"),
    created("td", { className: verdict(step, guess) }, verdict(step, guess)),
  )));
  const count = (verdicts) => asked().filter((entry) => verdicts.includes(verdict(...entry))).length;
  sheet.querySelector("#tally").textContent = `${count(["yes", "no"])} of ${asked().length} answered, ${count(["yes"])} right.`;
  sheet.querySelector("#forgetful").hidden = answers.isKept();
  sheet.querySelector("h2").focus({ preventScroll: true });

  form.student.value = answers.name();
  form.oninput = () => answers.setName(form.student.value);
  // Not on "submit", which a sandboxed frame never sends. Enter clicks the button too.
  form.querySelector("button").onclick = (event) => {
    event.preventDefault();
    if (form.reportValidity()) download(lesson, asked(), form.student.value);
  };
  // It asks by its own label, since such a frame also refuses dialogs.
  const forget = sheet.querySelector("#forget");
  forget.onblur = () => (forget.textContent = "Start again");
  forget.onclick = ({ detail: clicks }) => {
    if (forget.textContent !== SURE) return void (forget.textContent = SURE);
    if (clicks > 1) return; // a double click is no second thought
    answers.forget(lesson.steps);
    showSheet(lesson, answers);
  };
  forget.onblur();
}

// Python has made the lesson's own cells safe for a spreadsheet. A name keeps only what names hold,
// and starts with a letter or a digit, so it cannot be a formula.
function download(lesson, asked, typed) {
  const name = typed.replace(/[^\p{L}\p{M}\p{N}.,'’()@_-]+/gu, " ").replace(/^[^\p{L}\p{N}]+/u, "").trim();
  const rows = asked.map(([step, guess]) => [name, lesson.title, step.cells[0], guess ? step.cells[guess] : "", verdict(step, guess)]);
  const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
  const text = [["name", "lesson", "step", "prediction", "right"], ...rows].map((row) => `${row.map(quoted)}\r\n`).join("");
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  const stem = ["answers", ...(name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])].join("-").slice(0, 60);
  created("a", { href, download: `${stem}.csv` }).click();
}
