// Each topic's details wait in a template until it is chosen, so that a large report opens quickly.
function showTopic(number, group) {
  const dialog = document.querySelector("dialog");
  const details = document.getElementById(`topic-${number}`).content.cloneNode(true);
  const groups = [...details.querySelectorAll("[data-group]")];
  const chosen = groups.find((each) => each.dataset.group === group);
  if (chosen && chosen !== groups[0]) groups[0].before(chosen);
  const trend = details.querySelector("[data-counts]");
  if (trend) fillTrend(trend, JSON.parse(dialog.dataset.periods));
  dialog.querySelector("div").replaceChildren(details);
  if (!dialog.open) dialog.showModal();
  dialog.querySelector(".close").focus();
  dialog.scrollTop = 0;
}

function fillTrend(table, periods) {
  const counts = table.dataset.counts.split(" ").map(Number);
  const shares = periods.map(([, size], at) => counts[at] / size);
  const largest = Math.max(...shares) || 1;
  periods.forEach(([period, size], at) => {
    const row = table.insertRow();
    row.appendChild(document.createElement("th")).textContent = period;
    const bar = Object.assign(document.createElement("span"), { className: "bar" });
    bar.style.width = `${(100 * shares[at]) / largest}%`;
    Object.assign(row.insertCell(), { className: "wide" }).append(bar);
    row.insertCell().textContent = `${counts[at].toLocaleString("en")} of ${size.toLocaleString("en")}`;
    row.insertCell().textContent = `${(100 * shares[at]).toFixed(1)}%`;
  });
}

function search(query) {
  const found = document.getElementById("found");
  const matches = filter(found.querySelectorAll("li"), query, (item) => item.dataset.words);
  found.hidden = !query.trim();
  found.querySelector("[role=status]").textContent = `Topics found: ${matches.length}.`;
}

document.addEventListener("input", (event) => search(event.target.value));
document.addEventListener("click", (event) => {
  const { topic, group, goto } = event.target.dataset;
  if (topic) showTopic(topic, group);
  if (goto) jumpTo(document.getElementById(goto));
  if (event.target.matches(".close")) document.querySelector("dialog").close();
});
