// The engine writes a report's HTML, and has escaped every name in it. The page adds a button to each chart.
import { useLayoutEffect, useRef } from "preact/hooks";
import { downloadPng } from "../files";

export function ReportHtml({ html, canSaveCharts = false }: { html: string; canSaveCharts?: boolean }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const report = ref.current;
    if (!report) return;
    // A provisional report is replaced as it sharpens, and what the reader has opened should stay open.
    const summaryOf = (fold: Element) => fold.firstElementChild?.textContent;
    const opened = new Set([...report.querySelectorAll("details[open]")].map(summaryOf));
    report.innerHTML = html;
    for (const fold of report.querySelectorAll("details")) fold.open = opened.has(summaryOf(fold));
    for (const table of report.querySelectorAll<HTMLElement>(".scroll")) table.tabIndex = 0;
    if (canSaveCharts) report.querySelectorAll("figure").forEach(addPngButton);
    document.dispatchEvent(new Event("report"));
  }, [html, canSaveCharts]);
  return <div ref={ref} class="report" />;
}

function addPngButton(figure: HTMLElement): void {
  const chart = figure.querySelector("svg");
  if (!chart) return;
  const button = Object.assign(document.createElement("button"), { textContent: "Save as PNG", className: "link" });
  button.addEventListener("click", () => void downloadPng(`${figure.id}.png`, chart));
  figure.append(button);
}
