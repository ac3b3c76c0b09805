// Draws one message. Only `html`, which the server has rendered safely, is taken as markup.
import { el } from "./dom.js";
import { fileAddress } from "./server.js";
import { chooseOne, chooseSeveral } from "./sheets.js";

const newTab = (url) => ({ href: fileAddress(url), target: "_blank", rel: "noreferrer" });

function menu(part, press) {
  const { id, title, options, most, disabled } = part;
  const pick = (values) => press(id, values);
  const choices = options.map((each) => ({ ...each, pick: () => pick([each.value]) }));
  const onclick = () => (most > 1 ? chooseSeveral(part, pick) : chooseOne(title, choices));
  const chosen = options.filter((each) => each.chosen).map((each) => each.label);
  return el(
    "button",
    { className: "menu", ariaHasPopup: "listbox", data: { control: id }, disabled, onclick },
    chosen.length ? [el("small", {}, title), el("span", {}, chosen.join(", "))] : title,
  );
}

function button({ id, label, style, disabled }, press) {
  const properties = { className: `button ${style}`, data: { control: id }, disabled };
  return el("button", { ...properties, onclick: () => press(id) }, label);
}

const group = ({ kind, parts }, press) => el("div", { className: kind }, drawParts(parts, press));
const PARTS = {
  button,
  menu,
  card: group,
  row: group,
  text: ({ html }) => el("div", { className: "text", innerHTML: html }),
  picture: ({ url, alt }) =>
    el("a", { className: "picture", ...newTab(url) }, el("img", { src: fileAddress(url), alt })),
  file: ({ url, name, size }) =>
    el(
      "a",
      { className: "file", href: fileAddress(url), download: name },
      el("b", {}, name),
      el("small", {}, `Download, ${Math.ceil(size / 1024)} KB`),
    ),
};
const drawParts = (parts, press) => parts.map((part) => PARTS[part.kind](part, press));

/** A face for someone with no portrait. A name always gets the same colour. */
function initials(name) {
  const letters = name.length < 3 ? name : name.split(" ", 2).map((word) => [...word][0]).join("");
  const face = el("span", { className: "face", ariaHidden: true }, letters);
  const hue = [...name].reduce((sum, each) => (sum * 7 + each.codePointAt(0) * 137) % 360, 0);
  face.style.setProperty("--hue", hue);
  return face;
}

function face({ role, portrait, author }) {
  if (role === "bot") return el("img", { className: "face", src: "icon.svg", alt: "" });
  if (!portrait) return initials(author);
  return el("img", { className: "face", src: fileAddress(portrait), alt: `Portrait of ${author}` });
}

export function drawMessage(message, view, act) {
  const { id, author, role, typed } = message;
  const press = (control, values) => act({ do: "press", message: id, control, values });
  const use = (name) => ({ label: name, pick: () => act({ do: "menu", message: id, name }) });
  const openMenu = () => chooseOne("Apps", view.menus.map(use));
  const dismiss = () => act({ do: "dismiss", message: id });
  const header = el(
    "div",
    { className: "from" },
    el("b", {}, author),
    role !== "member" && el("span", { className: "app" }, "APP"),
    el("time", { data: { at: message.at, style: "sent" } }),
    message.edited && el("small", {}, "edited"),
    !message.private &&
      el("button", { className: "more", ariaLabel: "Message menu", onclick: openMenu }, "⋯"),
  );
  const privately = el(
    "small",
    { className: "only-you" },
    `Only ${view.seats[view.seat].name} can see this · `,
    el("button", { onclick: dismiss }, "Dismiss"),
  );
  const article = el(
    "article",
    { className: message.private ? "private" : "", data: { id } },
    typed && el("small", { className: "typed" }, `${typed.by} used `, el("span", {}, typed.line)),
    face(message),
    header,
    el("div", { className: "body" }, drawParts(message.parts, press), message.private && privately),
  );
  article.oncontextmenu = (event) => {
    if (message.private || event.target.closest("a") || String(getSelection())) return;
    event.preventDefault();
    openMenu();
  };
  return article;
}
