const PHRASES_IN_CONTENTS = 3;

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

// The page is written a document at a time, so its contents are listed only once it is whole.
document.addEventListener("DOMContentLoaded", () => {
  const sections = [...document.querySelectorAll("section")];
  if (sections.length < 2) return;
  const contents = document.createElement("nav");
  contents.innerHTML =
    '<input type="search" aria-label="Search documents" placeholder="Search documents">' +
    '<details open><summary>Contents <span class="count" role="status"></span></summary><ul></ul></details>';
  const items = sections.map((section) => {
    const item = contents.querySelector("ul").appendChild(document.createElement("li"));
    const button = item.appendChild(document.createElement("button"));
    const phrases = [...section.querySelectorAll(".phrase")].slice(0, PHRASES_IN_CONTENTS);
    const summary = Object.assign(document.createElement("span"), { className: "count" });
    summary.textContent = phrases.map((phrase) => phrase.textContent).join(", ");
    button.append(section.querySelector("h2").textContent, summary);
    section.tabIndex = -1;
    button.addEventListener("click", () => jumpTo(section));
    return item;
  });
  const status = contents.querySelector("[role=status]");
  status.textContent = `${sections.length} documents`;
  contents.querySelector("input").addEventListener("input", (event) => {
    const matches = filter(sections, event.target.value, (section) => section.textContent);
    items.forEach((item, at) => (item.hidden = sections[at].hidden));
    status.textContent = `${matches.length} of ${sections.length} documents`;
  });
  document.body.prepend(contents);
});
