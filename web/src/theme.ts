// The theme follows the system until the person chooses the other one.

import { find } from "./dom";

const KEY = "noughts-theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

const isDark = (): boolean => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
const show = (): void => find("#theme").setAttribute("aria-pressed", String(isDark()));

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // Where storage is blocked, the choice lasts until the page is closed.
  }
}

export function listen(): void {
  withStorage((storage) => (root.dataset.theme = storage.getItem(KEY) ?? ""));
  show();
  system.onchange = show;
  find("#theme").onclick = () => {
    const theme = system.matches !== isDark() ? "" : isDark() ? "light" : "dark";
    root.dataset.theme = theme;
    withStorage((storage) => storage.setItem(KEY, theme));
    show();
  };
}
