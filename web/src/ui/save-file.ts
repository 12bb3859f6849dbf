/** Long enough for the browser to have read the file, even after asking where to put it. */
const KEEP_MS = 60_000;

export function saveFile(name: string, content: Blob): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}

export function saveJson(name: string, content: object): void {
  saveFile(name, new Blob([`${JSON.stringify(content)}\n`], { type: 'application/json' }));
}
