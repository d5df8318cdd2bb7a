// The service worker, which the build writes, keeps a copy of the game for playing offline.

export function keepCopy(): void {
  // Browsers allow none on a plain http:// host other than this computer.
  if (!("serviceWorker" in navigator)) return;
  let isFromCopy = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.oncontrollerchange = () => {
    // A newer version has arrived. The address holds the game, but not a board being typed.
    if (isFromCopy && !document.querySelector("dialog[open]")) location.reload();
    isFromCopy = true;
  };
  navigator.serviceWorker.register("sw.js").catch(() => {
    // Where storage is forbidden, the game still works while the page is open.
  });
}
