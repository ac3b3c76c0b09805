// Holds the seat's view of the channel, sends its actions, and draws the bars around the messages.
import * as composer from "./composer.js";
import { byId, el, notify } from "./dom.js";
import * as log from "./log.js";
import { ask } from "./server.js";
import { chooseOne, fillIn } from "./sheets.js";
import { now, setClock, worded, wordTimes } from "./times.js";

// Milliseconds between looks for what the bot has posted unasked.
const LOOK_EVERY = 2000;
// A game with no adventure lacks the first.
const CHANNELS = [
  "The adventure, with Heropool as GM",
  "The GM's table, where you play every seat",
  "A spare one, for /campaign link or another campaign",
];

// A reload keeps the seat. A newcomer starts as the first player.
const FIRST_PLAYER = 1;
let view = JSON.parse(sessionStorage.getItem("place")) ?? { seat: FIRST_PLAYER, channel: 0 };
// By channel, so that the way back to a table leads to the same seat.
const seatsLeft = new Map();
const place = () => ({ seat: view.seat, channel: view.channel });
const isBusy = () => document.body.ariaBusy === "true";

function drawSeats() {
  const tab = ({ name, plays, isOffered }, seat) => {
    const isAwaited = view.awaited.some((each) => each.seat === seat);
    return el(
      "button",
      { hidden: !isOffered, ariaPressed: seat === view.seat, onclick: () => go({ seat }) },
      el("b", {}, name, isAwaited && el("span", { role: "img", ariaLabel: "awaited" }, " ⏳")),
      el("small", {}, plays),
    );
  };
  byId("seats").replaceChildren(...view.seats.map(tab));
}

/** Its state, its words, what a tap does in words, and what a tap does. */
function barFor({ awaited, unasked, seats, seat, welcome }) {
  const show = (step) => () => showStep(step);
  const mine = awaited.find((each) => each.seat === seat);
  if (mine) return ["you", `${mine.words}, ${seats[seat].name}`, "Show it", show(mine)];
  if (unasked) return ["open", unasked.words, "Show me", show(unasked)];
  const names = [...new Set(awaited.map((each) => seats[each.seat].name))];
  if (names.length) {
    return ["other", `Waiting for ${names.join(", ")}`, `Play as ${names[0]}`, show(awaited[0])];
  }
  const greet = () => go({ channel: welcome.channel }, () => showMessage(welcome.message));
  return ["nobody", "Nobody is awaited", "Show the welcome", greet];
}

function drawAwaited() {
  const [state, words, tap, onclick] = barFor(view);
  const bar = Object.assign(byId("awaited"), { onclick });
  bar.dataset.state = state;
  bar.replaceChildren(el("span", {}, words), el("b", {}, tap));
}

function drawOtherTable() {
  const { name, channel } = view.otherTable ?? {};
  const onclick = () => go({ channel, seat: seatsLeft.get(channel) ?? FIRST_PLAYER });
  Object.assign(byId("other-table"), { hidden: !name, textContent: name, onclick });
}

function drawClock() {
  byId("clock").lastElementChild.textContent = worded(now(), "clock");
}

function draw(next) {
  view = next;
  sessionStorage.setItem("place", JSON.stringify(place()));
  seatsLeft.set(view.channel, view.seat);
  setClock(view.now);
  byId("channel").textContent = `# ${view.channels[view.channel]}`;
  byId("line").placeholder = `Type as ${view.seats[view.seat].name}, or / for commands`;
  byId("attach").title = `Attach a file of up to ${view.mostMegabytes} MB`;
  drawSeats();
  drawOtherTable();
  drawAwaited();
  drawClock();
  log.draw(view, act);
  wordTimes();
}

/** Runs one thing at a time, so that a double tap counts once. Gives whether it went well. */
async function alone(work) {
  if (isBusy()) return false;
  document.body.ariaBusy = true;
  notify();
  try {
    await work();
    return true;
  } catch (error) {
    notify(error.message);
    return false;
  } finally {
    document.body.ariaBusy = false;
  }
}

function showMessage(id) {
  log.markAnswer(id);
  log.reveal(id);
}

/** Takes the step's seat, and shows its buttons. My turn has those that no message does. */
function showStep({ seat = view.seat, channel = view.channel, message, handler }) {
  return alone(async () => {
    draw(await ask({ do: "look", seat, channel }));
    const id = log.withButtons(message, handler);
    if (!id) return carryOut({ do: "send", line: "/turn" });
    log.markAnswer(id);
    log.revealEnd(id);
  });
}

/** The first that has been read out since the view that the page holds. */
const newScene = (next) => next.scenes.find(({ entry }) => entry > (view.scenes.at(-1)?.entry ?? 0));

function go(to, show = log.showNewest) {
  return alone(async () => {
    draw(await ask({ do: "look", ...place(), ...to }));
    log.markAnswer(null);
    show();
  });
}

async function carryOut(action) {
  // An answer that comes late is then followed.
  log.doneWithScene();
  const next = await ask({ ...place(), ...action });
  const stay = action.control && log.keepingPlace(action.message, action.control);
  const scene = newScene(next);
  draw(next);
  if (next.form) return fillIn(next.form, (boxes) => act({ do: "fill", boxes }));
  if (action.do === "dismiss") return log.follow();
  log.markAnswer(next.answer);
  if (scene) log.revealScene(scene, next.answer);
  else if (stay && next.answer === action.message) stay();
  else log.reveal(next.answer);
  if (action.do === "skip" && !next.answer) {
    notify(`It is now ${worded(now(), "clock")}. The bot had nothing to say here meanwhile.`);
  }
}

const act = (action) => alone(() => carryOut(action));

function offerToSkip() {
  const { due, deadline, manager, seats } = view;
  const skip = (to) => () => act({ do: "skip", to });
  const choices = [{ label: "Skip a day", pick: skip("tomorrow") }];
  let note = "";
  if (due) {
    const hint = `It comes ${worded(due.at, "R")}`;
    choices.unshift({ label: `Skip to the ${due.what}`, hint, pick: skip("due") });
  } else if (deadline === "off") {
    note = "No deadline is set, so the bot waits for ever. With one, it nudges and then plays on.";
    const line = "/campaign settings setting:deadline value:1 day";
    const pick = async () =>
      (await act({ do: "send", seat: manager, line })) && view.due && offerToSkip();
    const hint = `As ${seats[manager].name}: ${line}`;
    choices.unshift({ label: "Set a deadline of 1 day", hint, pick });
  } else {
    note = "Nothing is due. A deadline runs only while someone is awaited, as in a fight.";
  }
  chooseOne("Skip time", choices, note);
}

function offerChannels() {
  const choice = (name, channel) => ({
    label: `# ${name}`,
    hint: CHANNELS.at(channel - view.channels.length),
    chosen: channel === view.channel,
    pick: () => go({ channel }),
  });
  chooseOne("Channels", view.channels.map(choice));
}

function onTextTapped({ target }) {
  const spoiler = target.closest(".spoiler:not(.shown)");
  const jump = target.closest("[data-channel]")?.dataset;
  if (spoiler) spoiler.classList.add("shown");
  else if (jump) {
    const channel = view.channelIds.indexOf(jump.channel);
    if (channel >= 0) go({ channel }, () => showMessage(jump.message));
  } else if (target.matches("code") && target.textContent.startsWith("/")) {
    composer.type(target.textContent);
  }
}

async function keepLooking() {
  const held = view;
  if (!isBusy() && !document.hidden) {
    try {
      const next = await ask({ do: "look", ...place(), since: view.version });
      // An action that began meanwhile has a newer view.
      if (next.version && view === held && !isBusy()) {
        const scene = log.isAtBottom() && newScene(next);
        if (next.messages.at(-1)?.id !== view.messages.at(-1)?.id) {
          log.follow();
          // It may be the answer that a notice promised.
          notify();
        }
        draw(next);
        if (scene) log.revealScene(scene);
      }
    } catch (error) {
      notify(error.message);
    }
    drawClock();
    wordTimes('time[data-style="R"]');
  }
  setTimeout(keepLooking, LOOK_EVERY);
}

composer.setUp({
  send: (line, file) => alone(async () => carryOut({ do: "send", line, file: await file })),
  suggest: (line) =>
    ask({ do: "suggest", ...place(), line }).then(
      (answer) => answer.suggestions,
      () => [],
    ),
  mostMegabytes: () => view.mostMegabytes,
});
byId("clock").onclick = offerToSkip;
byId("channel").onclick = offerChannels;
byId("newest").onclick = log.showNewest;
byId("notice").onclick = () => notify();
byId("log").onclick = onTextTapped;
byId("log").onkeydown = (event) => {
  if (event.key === "Enter" && event.target.matches(".spoiler")) onTextTapped(event);
};

document.body.ariaBusy = false;
if (await go({})) setTimeout(keepLooking, LOOK_EVERY);
