// The theme follows the system until the person chooses the other one.

import { find } from "./dom";
import { recall, remember } from "./storage";

const KEY = "noughts-theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

const isDark = (): boolean => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
const show = (): void => find("#theme").setAttribute("aria-pressed", String(isDark()));

export function listen(): void {
  root.dataset.theme = recall(KEY) ?? "";
  show();
  system.onchange = show;
  find("#theme").onclick = () => {
    const theme = system.matches !== isDark() ? "" : isDark() ? "light" : "dark";
    root.dataset.theme = theme;
    remember(KEY, theme);
    show();
  };
}
