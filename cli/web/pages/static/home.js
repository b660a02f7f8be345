// A name typed at an empty seat is a person's.
for (const seat of document.querySelectorAll(".seat")) {
  const who = seat.querySelector("select");
  let isChosen = false;
  who.addEventListener("change", () => (isChosen = true));
  seat.querySelector("input").addEventListener("input", () => {
    if (!isChosen) who.value = "person";
  });
}
