// Keeps the page up to date, but never under the hands of somebody who is typing a result.
const EVERY = 2000;
const live = (page) => [...page.querySelectorAll("[data-live]")];
const served = new Map(live(document).map((part) => [part.id, part.innerHTML]));

const isInUse = (part) =>
  [...part.querySelectorAll("input:not([type=hidden])")].some(
    (input) => input.value || input === document.activeElement,
  );

async function refresh() {
  const response = await fetch(location.href);
  if (response.status === 404) location.reload();
  if (!response.ok) return;
  for (const part of live(new DOMParser().parseFromString(await response.text(), "text/html"))) {
    const shown = document.getElementById(part.id);
    if (served.get(part.id) === part.innerHTML || isInUse(shown)) continue;
    served.set(part.id, part.innerHTML);
    document.querySelector(".error")?.remove();
    shown.replaceChildren(...part.childNodes);
  }
}

async function keepUp() {
  if (!document.hidden) await refresh().catch(() => {}); // The server may be starting again.
  setTimeout(keepUp, EVERY);
}
setTimeout(keepUp, EVERY);
