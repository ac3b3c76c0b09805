// Holds the seat's view of the channel, sends its actions, and draws the bars around the messages.
import * as composer from "./composer.js";
import { byId, el, notify } from "./dom.js";
import * as log from "./log.js";
import { ask } from "./server.js";
import { chooseOne, fillIn } from "./sheets.js";
import { now, setClock, worded, wordTimes } from "./times.js";

// Milliseconds between looks for what the bot has posted unasked.
const LOOK_EVERY = 2000;

// A reload keeps the seat. A newcomer starts as the first player.
let view = JSON.parse(sessionStorage.getItem("place")) ?? { seat: 1, channel: 0 };
const place = () => ({ seat: view.seat, channel: view.channel });
const isBusy = () => document.body.ariaBusy === "true";

function drawSeats() {
  const tab = ({ name, plays }, seat) => {
    const isAwaited = view.awaited.some((each) => each.seat === seat);
    return el(
      "button",
      { ariaPressed: seat === view.seat, onclick: () => go({ seat }) },
      el("b", {}, name, isAwaited && el("span", { role: "img", ariaLabel: "awaited" }, " ⏳")),
      el("small", {}, plays),
    );
  };
  byId("seats").replaceChildren(...view.seats.map(tab));
}

function drawAwaited() {
  const mine = view.awaited.find((each) => each.seat === view.seat);
  const next = mine ?? view.awaited[0];
  const names = [...new Set(view.awaited.map((each) => view.seats[each.seat].name))];
  let [state, words, tap] = ["nobody", "Nobody is awaited", "Show the welcome"];
  if (mine) [state, words, tap] = ["you", `Your move, ${view.seats[view.seat].name}`, "Show it"];
  else if (next) [state, words] = ["other", `Waiting for ${names.join(", ")}`];
  if (next && !mine) tap = `Play as ${names[0]}`;
  const bar = byId("awaited");
  bar.dataset.state = state;
  bar.replaceChildren(el("span", {}, words), el("b", {}, tap));
  bar.onclick = () =>
    next ? go(next, () => showPrompt(next)) : go({ channel: 0 }, () => showMessage(view.welcome));
}

function drawClock() {
  byId("clock").lastElementChild.textContent = worded(now(), "clock");
}

function draw(next) {
  view = next;
  sessionStorage.setItem("place", JSON.stringify(place()));
  setClock(view.now);
  byId("channel").textContent = `# ${view.channels[view.channel]}`;
  byId("line").placeholder = `Type as ${view.seats[view.seat].name}, or / for commands`;
  byId("attach").title = `Attach a file of up to ${view.mostMegabytes} MB`;
  drawSeats();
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

function showPrompt({ isFight }) {
  const id = log.newestPrompt(isFight);
  log.markAnswer(id);
  log.revealEnd(id);
}

function go(to, show = log.showNewest) {
  return alone(async () => {
    draw(await ask({ do: "look", ...place(), ...to }));
    log.markAnswer(null);
    show();
  });
}

async function carryOut(action) {
  const next = await ask({ ...place(), ...action });
  const stay = action.control && log.keepingPlace(action.message, action.control);
  draw(next);
  if (next.form) return fillIn(next.form, (boxes) => act({ do: "fill", boxes }));
  if (action.do === "dismiss") return log.follow();
  log.markAnswer(next.answer);
  if (stay && next.answer === action.message) stay();
  else log.reveal(next.answer);
  if (action.do === "skip" && !next.answer) {
    notify(`It is now ${worded(now(), "clock")}. The bot had nothing to say here meanwhile.`);
  }
}

const act = (action) => alone(() => carryOut(action));

function offerToSkip() {
  const { due, deadline } = view;
  const skip = (to) => () => act({ do: "skip", to });
  const choices = [{ label: "Skip a day", pick: skip("tomorrow") }];
  let note = "";
  if (due) {
    const hint = `It comes ${worded(due.at, "R")}`;
    choices.unshift({ label: `Skip to the ${due.what}`, hint, pick: skip("due") });
  } else if (deadline === "off") {
    note = "No deadline is set, so the bot waits for ever. With one, it nudges and then plays on.";
    const line = "/campaign settings setting:deadline value:1 day";
    const pick = async () => (await act({ do: "send", seat: 0, line })) && view.due && offerToSkip();
    choices.unshift({ label: "Set a deadline of 1 day", hint: `As the GM: ${line}`, pick });
  } else {
    note = "Nothing is due. A deadline runs only while someone is awaited, as in a fight.";
  }
  chooseOne("Skip time", choices, note);
}

function offerChannels() {
  const choice = (name, channel) => ({
    label: `# ${name}`,
    hint: channel ? "A spare one, for /campaign link or another campaign" : "Where play begins",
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
        if (next.messages.at(-1)?.id !== view.messages.at(-1)?.id) log.follow();
        draw(next);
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
