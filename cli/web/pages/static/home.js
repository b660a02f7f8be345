// A name typed at an empty seat is a person's.
for (const seat of document.querySelectorAll(".seat")) {
  const who = seat.querySelector("select");
  seat.querySelector("input").addEventListener("input", () => {
    if (who.value) return;
    who.value = "person";
    showImplied(who.form);
  });
}

let asked = 0;

/** Only the game knows which of its options matter at this table, and who would be partners. */
async function showImplied(form) {
  const mine = ++asked;
  const body = new URLSearchParams(new FormData(form));
  const reply = await fetch(`${location.pathname}/options`, { method: "POST", body }).catch(() => null);
  const { idle = [], teams = {} } = reply?.ok ? await reply.json() : {};
  if (mine !== asked) return;
  for (const row of form.querySelectorAll("[data-option]")) row.hidden = idle.includes(row.dataset.option);
  for (const label of form.querySelectorAll("[data-team]")) label.textContent = teams[label.dataset.team] ?? "";
}

for (const form of document.querySelectorAll(".offers form")) {
  form.addEventListener("change", ({ target }) => target.matches("select, [name^=option-]") && showImplied(form));
}
