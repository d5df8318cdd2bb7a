/** Offers the link to the device's own sharing, or else copies it. Returns what to tell the person. */
export async function share(url: string): Promise<string | undefined> {
  try {
    if (navigator.canShare?.({ url })) return await navigator.share({ url }).then(() => undefined);
    await navigator.clipboard.writeText(url);
    return "The link is copied.";
  } catch (error) {
    const wasDismissed = error instanceof DOMException && error.name === "AbortError";
    return wasDismissed ? undefined : "Copy this page's address, which is the link.";
  }
}
