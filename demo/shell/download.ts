/** Hands a file to the browser's downloads. */
export function download(name: string, content: BlobPart): void {
  // With any other type, a browser might show the content as a page of this site, or add to the name.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
