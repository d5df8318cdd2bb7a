import { find } from "../dom";

/** Shows the headline and the line under it, and has a screen reader say whatever is new. */
export function say(status: string, detail: string, announcement = `${status}. ${detail}`): void {
  find("#status").textContent = status;
  find("#detail").textContent = detail;
  const announcer = find("#announcer");
  if (announcer.textContent !== announcement) announcer.textContent = announcement;
}
