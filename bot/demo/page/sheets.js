// Menus and forms, which rise from the bottom of a phone. Each is shut before its answer comes.
import { byId, el } from "./dom.js";

const sheet = byId("sheet");
sheet.addEventListener("click", (event) => {
  // A stray tap outside a form must not lose what was typed.
  if (event.target === sheet && !sheet.querySelector("form")) sheet.close();
});

function open(title, ...content) {
  const close = el("button", { ariaLabel: "Close", onclick: () => sheet.close() }, "×");
  const head = el("div", { className: "head" }, el("h2", { id: "sheet-title" }, title), close);
  sheet.replaceChildren(el("div", { className: "inside" }, head, ...content));
  sheet.showModal();
}

function choice({ label, hint, chosen }, onclick) {
  const properties = { role: "option", ariaSelected: Boolean(chosen), autofocus: chosen, onclick };
  return el("button", properties, el("b", {}, label), hint && el("small", {}, hint));
}

/** Each choice has a `label` and a `pick` to call, and may have a `hint` or be `chosen`. */
export function chooseOne(title, choices, note = "") {
  const rows = choices.map((each) =>
    choice(each, () => {
      sheet.close();
      each.pick();
    }),
  );
  open(title, note && el("p", {}, note), el("div", { role: "listbox", ariaLabel: title }, rows));
}

export function chooseSeveral({ title, options, least, most }, pick) {
  const values = () =>
    options.filter((_, place) => rows[place].ariaSelected === "true").map((each) => each.value);
  const done = el("button", { className: "button primary" }, "Done");
  const check = () => (done.disabled = values().length < least || values().length > most);
  const rows = options.map((each) =>
    choice(each, ({ currentTarget: row }) => {
      row.ariaSelected = row.ariaSelected !== "true";
      check();
    }),
  );
  done.onclick = () => {
    sheet.close();
    pick(values());
  };
  check();
  const list = el("div", { role: "listbox", ariaLabel: title, ariaMultiSelectable: true }, rows);
  open(title, el("p", {}, `Choose up to ${most}.`), list, done);
}

function box({ name, label, hint, example, value, required, long, length }, place) {
  const input = el(long ? "textarea" : "input", {
    name,
    required,
    value: value ?? "",
    placeholder: example ?? "",
    maxLength: length ?? 4000,
    autocomplete: "off",
    autofocus: place === 0,
  });
  const title = el("b", {}, label, !required && el("i", {}, " (optional)"));
  return el("label", {}, title, hint && el("small", {}, hint), input);
}

export function fillIn({ title, boxes, html }, submit) {
  const form = el(
    "form",
    {},
    boxes.map(box),
    html && el("div", { className: "text", innerHTML: html }),
    el("button", { className: "button primary" }, "Submit"),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    sheet.close();
    submit(Object.fromEntries(new FormData(form)));
  };
  open(title, form);
}
