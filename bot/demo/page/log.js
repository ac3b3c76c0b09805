// The list of messages, and where it is scrolled to.
import { byId } from "./dom.js";
import { drawMessage } from "./message.js";

const log = byId("log");
const scroller = byId("scroller");
// What each message was drawn from, so that one which has not changed is left alone.
const drawnFrom = new WeakMap();

const bottom = () => scroller.scrollHeight - scroller.clientHeight;
export const isAtBottom = () => bottom() - scroller.scrollTop < 24;
const topOf = (node) =>
  node.getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop;
const find = (id) => log.querySelector(`article[data-id="${id}"]`);

// Gives the place to stay at while pictures load and bars come and go, until the reader scrolls.
let wanted = bottom;
let sceneStart = null;
let placedAt = 0;
let heightThen = 0;

function settle() {
  if (wanted) scroller.scrollTop = wanted();
  [placedAt, heightThen] = [scroller.scrollTop, scroller.scrollHeight];
  byId("newest").hidden = isAtBottom();
}

function hold(place) {
  wanted = place;
  settle();
}

scroller.addEventListener("scroll", () => {
  // The browser also scrolls by itself, when a picture has yet to load or has just done so.
  if (scroller.scrollHeight !== heightThen) return settle();
  if (Math.abs(scroller.scrollTop - placedAt) > 1) wanted = isAtBottom() ? bottom : null;
  placedAt = scroller.scrollTop;
  byId("newest").hidden = isAtBottom();
});
const sizes = new ResizeObserver(settle);
sizes.observe(log);
sizes.observe(scroller);

export const showNewest = () => hold(bottom);

/** For what arrives unasked: a reader at the bottom stays there, but loses no scene's start. */
export const follow = () => isAtBottom() && !(wanted && wanted === sceneStart) && showNewest();

/** Shows a message from its top, with as much as fits of what follows it. */
export function reveal(id) {
  if (!find(id)) return showNewest();
  hold(() => (find(id) ? Math.min(bottom(), topOf(find(id))) : bottom()));
}

/** Shows what led to a scene too, unless that would push its start into the lower half. */
export function revealScene({ message, title }, answer = message) {
  sceneStart = () => {
    if (!find(message)) return bottom();
    const titles = [...find(message).querySelectorAll(".text :is(strong, h2, h3, h4)")];
    const start = topOf(titles.find((each) => each.textContent.endsWith(title)) ?? find(message));
    const lead = Math.min(start, topOf(find(answer) ?? find(message)));
    return Math.min(bottom(), Math.max(lead, start - scroller.clientHeight / 2));
  };
  hold(sceneStart);
}

export const doneWithScene = () => (sceneStart = null);

/** Shows a message's buttons, and as much as fits of what comes before them. */
export function revealEnd(id) {
  const foot = (node) => node.getBoundingClientRect().bottom;
  const end = (node) => foot(node) - foot(scroller) + scroller.scrollTop;
  hold(() => (find(id) ? Math.max(end(find(id)), Math.min(bottom(), topOf(find(id)))) : bottom()));
}

/** The id of that message if it is here, or else of the newest with a control for the handler. */
export function withButtons(message, handler) {
  if (find(message)) return message;
  const controls = [...log.querySelectorAll("article:not(.private) [data-control]")];
  const control = controls.findLast((each) => each.dataset.control.split(":")[2] === handler);
  return control?.closest("article").dataset.id;
}

/**
 * Call it before a pressed message is redrawn, and what it gives afterwards. One that is taller than
 * the screen goes back to its top only if it starts with something new.
 */
export function keepingPlace(id, control) {
  const firstLine = () => find(id)?.querySelector(".text")?.innerText.split("\n")[0];
  const privatePicture = () => find(id)?.querySelector(".private .picture img")?.alt;
  const opening = () => `${firstLine()} ${privatePicture()}`;
  const menu = () => find(id)?.querySelector(`.menu[data-control="${CSS.escape(control)}"]`);
  const [openedWith, offset] = [opening(), menu() ? topOf(menu()) - scroller.scrollTop : 0];
  return () => {
    if (find(id).offsetHeight <= scroller.clientHeight || opening() !== openedWith) reveal(id);
    // The next menu is then still under the reader's thumb.
    else if (menu()) hold(() => (menu() ? topOf(menu()) - offset : bottom()));
    else revealEnd(id);
  };
}

export function draw(view, act) {
  const ids = new Set(view.messages.map((each) => each.id));
  for (const node of [...log.children]) if (!ids.has(node.dataset.id)) node.remove();
  let next = log.firstElementChild;
  for (const message of view.messages) {
    const old = next?.dataset.id === message.id ? next : null;
    const source = JSON.stringify(message);
    if (old) next = old.nextElementSibling;
    if (old && drawnFrom.get(old) === source) continue;
    const node = drawMessage(message, view, act);
    drawnFrom.set(node, source);
    log.insertBefore(node, next);
    old?.remove();
  }
}

export function markAnswer(id) {
  log.querySelector(".answer")?.classList.remove("answer");
  find(id)?.classList.add("answer");
}
