// This script lets a reader search and sort each table that is marked for it.
// It has no angle brackets or ampersands, so that the page stays well-formed XML.
"use strict";

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const isNumeric = heading.classList.contains("n");
  const isAscending = heading.getAttribute("aria-sort") !== "ascending";
  /** @param {HTMLTableRowElement} row */
  function cell(row) {
    return row.cells[heading.cellIndex].textContent ?? "";
  }
  /** @param {HTMLTableRowElement} row */
  function figure(row) {
    return parseFloat(cell(row).replace(/^[^\d-]+|,/g, "")) || 0;
  }
  const rows = [...table.tBodies[0].rows].sort(function (a, b) {
    return (isAscending ? 1 : -1) * (isNumeric ? figure(a) - figure(b) : cell(a).localeCompare(cell(b)));
  });
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", isAscending ? "ascending" : "descending");
  table.tBodies[0].append(...rows);
}

/** @param {HTMLTableElement} table */
function addSearch(table) {
  const box = Object.assign(document.createElement("input"), { type: "search", placeholder: "Search this table" });
  box.setAttribute("aria-label", box.placeholder);
  box.addEventListener("input", function () {
    const words = folded(box.value).split(/\s+/);
    for (const row of table.tBodies[0].rows) {
      const text = folded(row.textContent ?? "");
      row.hidden = !words.every(function (word) {
        return text.includes(word);
      });
    }
  });
  table.parentElement?.before(box);
}

function equipTables() {
  for (const table of document.querySelectorAll("table")) {
    if (!table.classList.contains("searchable") || table.querySelector("th button")) continue;
    addSearch(table);
    for (const heading of table.rows[0].cells) {
      const button = Object.assign(document.createElement("button"), { textContent: heading.textContent });
      button.addEventListener("click", function () {
        sortBy(table, heading);
      });
      heading.replaceChildren(button);
    }
  }
}

equipTables();
// The committee's page sends this event whenever it shows another report.
document.addEventListener("report", equipTables);
