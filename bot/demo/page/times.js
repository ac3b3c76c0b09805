// Times are worded against the simulated clock, which skipping puts ahead of the real one.
const TIME = { hour: "numeric", minute: "2-digit" };
const STYLES = {
  t: TIME,
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  clock: { weekday: "short", ...TIME },
};
const UNITS = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 };

let ahead = 0;
export const now = () => Date.now() / 1000 + ahead;
export const setClock = (seconds) => (ahead = seconds - Date.now() / 1000);

function relative(seconds) {
  const fits = ([, length]) => Math.abs(seconds) >= length * 0.98;
  const [unit, length] = Object.entries(UNITS).find(fits) ?? ["second", 1];
  return new Intl.RelativeTimeFormat("en").format(Math.round(seconds / length), unit);
}

/** `style` is one of Discord's letters, `clock`, or `sent` for the time on a message. */
export function worded(at, style) {
  if (style === "R") return relative(at - now());
  const date = new Date(at * 1000);
  const isToday = date.toDateString() === new Date(now() * 1000).toDateString();
  return date.toLocaleString("en", STYLES[style] ?? (isToday ? TIME : STYLES.clock));
}

export function wordTimes(selector = "time") {
  for (const time of document.querySelectorAll(selector)) {
    const words = worded(Number(time.dataset.at), time.dataset.style);
    if (time.textContent !== words) time.textContent = words;
  }
}
