export const byId = (id) => document.getElementById(id);

/** Children that are strings stay text. Those that are empty, false or null are left out. */
export function el(tag, properties = {}, ...children) {
  const { data, ...own } = properties;
  const made = Object.assign(document.createElement(tag), own);
  Object.assign(made.dataset, data);
  made.append(...children.flat().filter(Boolean));
  return made;
}

/** Says what went wrong, above the box for typing. With no words, it takes the notice away. */
export function notify(words = "") {
  Object.assign(byId("notice"), { textContent: words, hidden: !words });
}
