// What the console's scripts share.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const parsed = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

export async function reach(address, options) {
  const response = await fetch(address, options).catch(() => undefined);
  one(".offline").hidden = response !== undefined && response.status !== 401;
  return response;
}

/** The query as it was when the page opened. The token is in a cookie by now, and a notice is for one showing. */
export const arrival = new URL(location.href).searchParams;

const address = new URL(location.href);
for (const name of ["token", "done", "keep"]) address.searchParams.delete(name);
history.replaceState(null, "", address);
