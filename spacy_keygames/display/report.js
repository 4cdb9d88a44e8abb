// Choosing a phrase, in the list or in the text, outlines its occurrences and dims the others.
document.addEventListener("click", (event) => {
  const chosen = event.target.closest("button[data-rank], mark");
  if (!chosen) return;
  const section = chosen.closest("section");
  const rank = chosen.dataset.rank ?? chosen.dataset.ranks.split(" ")[0];
  const button = section.querySelector(`button[data-rank="${rank}"]`);
  const show = button.getAttribute("aria-pressed") !== "true";
  for (const other of section.querySelectorAll("button")) {
    other.setAttribute("aria-pressed", String(show && other === button));
  }
  for (const mark of section.querySelectorAll("mark")) {
    mark.classList.toggle("chosen", show && mark.dataset.ranks.split(" ").includes(rank));
  }
  section.classList.toggle("choosing", show);
  if (chosen === button) section.querySelector("mark.chosen")?.scrollIntoView({ block: "nearest" });
});
