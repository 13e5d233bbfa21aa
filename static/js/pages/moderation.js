/** Gives each cell its column's name, which `admin.css` shows where rows are stacked. */

for (const table of document.querySelectorAll("table")) {
  const headings = table.tHead?.rows[0]?.cells ?? [];
  for (const row of table.tBodies[0]?.rows ?? []) {
    for (const cell of row.cells) {
      const heading = headings[cell.cellIndex];
      const label = (heading?.querySelector(".text") ?? heading)?.textContent?.trim();
      if (label) cell.dataset.label = label;
    }
  }
}
