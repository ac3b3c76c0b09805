// The box for typing, its pop-up of suggestions, and the attached file.
import { byId, el, notify } from "./dom.js";

const line = byId("line");
const list = byId("suggestions");
// Milliseconds without a key before the bot is asked.
const PAUSE = 100;

let page, file, timer;
let highlighted = -1;

function offer(suggestions) {
  highlighted = -1;
  const row = ({ label, hint, line: whole }, place) =>
    el(
      "button",
      { role: "option", id: `suggestion-${place}`, tabIndex: -1, onclick: () => type(whole) },
      el("b", {}, label),
      hint && el("small", {}, hint),
    );
  list.replaceChildren(...suggestions.map(row));
  list.hidden = !suggestions.length;
  list.scrollTop = 0;
  line.removeAttribute("aria-activedescendant");
}

function changed() {
  line.style.height = "auto";
  line.style.height = `${line.scrollHeight}px`;
  clearTimeout(timer);
  const typed = line.value;
  if (!typed.startsWith("/")) return offer([]);
  const mine = setTimeout(async () => {
    const suggestions = await page.suggest(typed);
    if (timer === mine && line.value === typed) offer(suggestions);
  }, PAUSE);
  timer = mine;
}

function shut() {
  clearTimeout(timer);
  timer = null;
  offer([]);
}

/** Puts a line in the box, ready to be sent or finished. */
export function type(text) {
  line.value = text;
  line.focus();
  changed();
}

function attach(chosen) {
  const most = page.mostMegabytes();
  const isTooLarge = chosen?.size > most * 2 ** 20;
  notify(isTooLarge ? `The demo takes files of up to ${most} MB. Choose a smaller one.` : "");
  file = isTooLarge ? null : chosen;
  const words = file ? `📎 ${file.name} · limit ${most} MB` : "";
  Object.assign(byId("attached"), { textContent: words, hidden: !file });
  byId("file").value = "";
}

function encoded(chosen) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: chosen.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${chosen.name} could not be read.`));
    reader.readAsDataURL(chosen);
  });
}

async function send(event) {
  event.preventDefault();
  const typed = line.value;
  if (!typed.trim() && !file) return;
  shut();
  // What was refused stays in the box, to be put right.
  if (!(await page.send(typed, file && encoded(file)))) return;
  if (line.value.startsWith(typed)) line.value = line.value.slice(typed.length);
  attach(null);
  changed();
}

function highlight(step) {
  const rows = [...list.children];
  highlighted = (Math.max(highlighted + step, -1) + rows.length) % rows.length;
  rows.forEach((row, place) => (row.ariaSelected = place === highlighted));
  rows[highlighted].scrollIntoView({ block: "nearest" });
  line.setAttribute("aria-activedescendant", rows[highlighted].id);
}

function onKey(event) {
  if (event.isComposing || event.shiftKey) return;
  const take = () => list.children[Math.max(highlighted, 0)].click();
  const submit = () => byId("composer").requestSubmit();
  const keys = list.hidden
    ? { Enter: submit }
    : {
        // Enter sends the line as it stands, unless the arrows have picked a suggestion.
        Enter: highlighted < 0 ? submit : take,
        Tab: take,
        Escape: shut,
        ArrowDown: () => highlight(1),
        ArrowUp: () => highlight(-1),
      };
  if (!keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
}

/** `given` has `send(line, file)`, `suggest(line)` and `mostMegabytes()`. */
export function setUp(given) {
  page = given;
  line.oninput = () => {
    notify();
    changed();
  };
  line.onkeydown = onKey;
  line.onblur = shut;
  line.onpaste = ({ clipboardData: { files } }) => void (files.length && attach(files[0]));
  // The box keeps the focus, and so a phone keeps its keyboard.
  list.onmousedown = (event) => event.preventDefault();
  byId("composer").onsubmit = send;
  byId("attach").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => attach(target.files[0]);
  byId("attached").onclick = () => attach(null);
}
