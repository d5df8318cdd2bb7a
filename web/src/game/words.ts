import { find } from "../dom";

/** Shows the headline and the line under it, and has a screen reader say whatever is new. */
export function say(status: string, detail: string, announcement = `${status}. ${detail}`): void {
  find("#status").textContent = status;
  const line = find("#detail");
  line.textContent = detail;
  // A comment that is longer than its room scrolls, which the keyboard must be able to do too.
  if (line.scrollHeight > line.clientHeight) line.tabIndex = 0;
  else line.removeAttribute("tabindex");
  const announcer = find("#announcer");
  if (announcer.textContent !== announcement) announcer.textContent = announcement;
}
