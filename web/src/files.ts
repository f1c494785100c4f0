// These functions take files from the user, and hand files back.
import writeXlsxFile from "write-excel-file/universal";
import type { Upload, Workbook } from "./engine/types";

/** The engine refuses a larger file too, but only after it has been copied several times. */
const MOST_MEGABYTES = 8;
/** A saved set-up holds its files in Base64. */
const MOST_SETUP_MEGABYTES = 64;
const PNG_SCALE = 2;
const COLUMN_LETTERS = 16;

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes;
}

export function upload(file: File): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const most = file.name.endsWith(".json") ? MOST_SETUP_MEGABYTES : MOST_MEGABYTES;
    if (file.size > most * 2 ** 20) throw new Error(`${file.name} is over the limit of ${most} MB.`);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: (reader.result as string).replace(/^data:.*?(,|$)/, "") });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it is a folder, add the files in it.`));
    reader.readAsDataURL(new Blob([file]));
  });
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadUpload({ name, base64 }: Upload): void {
  download(name, fromBase64(base64));
}

export async function downloadWorkbook({ name, sheets }: Workbook): Promise<void> {
  const laidOut = sheets.map(([sheet, data]) => {
    return { sheet, data, stickyRowsCount: 1, columns: data[0]?.map(() => ({ width: COLUMN_LETTERS })) };
  });
  download(name, await writeXlsxFile(laidOut).toBlob());
}

export async function downloadPng(name: string, chart: SVGSVGElement): Promise<void> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(chart))}`;
  await image.decode();
  const { width, height } = chart.viewBox.baseVal;
  const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(name, await canvas.convertToBlob({ type: "image/png" }));
}
