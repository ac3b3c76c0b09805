const token = location.hash.slice(1);
// A restarted demo on the same port has another token.
addEventListener("hashchange", () => location.reload());

export const fileAddress = (url) => `api/file?${new URLSearchParams({ token, url })}`;

/** Sends one of the actions in actions.py. What it throws is worded for the visitor. */
export async function ask(action) {
  let response;
  try {
    const body = JSON.stringify(action);
    response = await fetch(`api/act?${new URLSearchParams({ token })}`, { method: "POST", body });
  } catch {
    throw new Error("The demo has stopped. Start it again, and open its new address.");
  }
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.problem ?? "That went wrong. The terminal says how.");
  return answer;
}
