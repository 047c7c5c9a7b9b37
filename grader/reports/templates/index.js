// Search and sort the table of students. Only the first rows are laid out until all are asked for.
const table = document.getElementById("students");
const search = document.getElementById("search");
const more = document.getElementById("more");
const collator = new Intl.Collator(undefined, { numeric: true });
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...table.tBodies[0].rows].map((element) => ({
  element,
  text: fold(`${element.cells[0].textContent} ${element.cells[1].textContent}`),
  mistakes: element.dataset.mistakes.toLowerCase().split(" "),
}));

function show() {
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  const found = rows.filter((row) =>
    words.every((word) => row.text.includes(word) || row.mistakes.includes(word)));
  const body = document.createElement("tbody");
  table.tBodies[0].remove();
  for (const row of found) body.append(row.element);
  table.append(body);
  document.getElementById("shown").textContent = found.length;
  more.hidden = found.length <= 100 || !table.classList.contains("short");
}

function sortBy(header) {
  const descending = header.ariaSort === "ascending";
  for (const other of header.parentElement.cells) other.ariaSort = null;
  header.ariaSort = descending ? "descending" : "ascending";
  const numeric = header.cellIndex >= 2;
  for (const row of rows) {
    const text = row.element.cells[header.cellIndex].textContent;
    row.key = !numeric ? text : text === "–" ? -1 : Number(text);
  }
  const compare = numeric ? (a, b) => a - b : collator.compare;
  rows.sort((a, b) => (descending ? -1 : 1) * compare(a.key, b.key));
  show();
}

search.oninput = show;
for (const header of table.tHead.rows[0].cells) header.onclick = () => sortBy(header);
for (const link of document.querySelectorAll("[data-find]")) {
  link.onclick = () => { search.value = link.dataset.find; show(); };
}
more.onclick = (event) => { event.preventDefault(); table.classList.remove("short"); more.hidden = true; };
more.hidden = rows.length <= 100;
