// What has to be put right when a control gives way to another.

const DOUBLE_TAP_MS = 500;

/** Whenever the control that has the focus goes, `heir` takes it. */
export function keepFocus(heir: HTMLElement): void {
  let focused: Element | null = null;
  addEventListener("focusin", () => (focused = document.activeElement));
  new MutationObserver(() => {
    if (focused && (!focused.checkVisibility() || focused.matches(":disabled")))
      heir.focus({ preventScroll: true });
  }).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "disabled", "open"],
  });
}

/** The second tap of a double tap must not press whatever has taken the first one's place. */
export function ignoreStrayTaps(): void {
  let first: { control: Element; box: DOMRect; time: number } | undefined;
  let isTouch = false;
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
  const screen = (event: MouseEvent): void => {
    const { clientX: x, clientY: y, detail: clicks, timeStamp: time } = event;
    const control = (event.target as Element).closest("button, input, a");
    if (first && control !== first.control && clicks > (isTouch ? 0 : 1)) {
      const { left, right, top, bottom } = first.box;
      if (time - first.time < DOUBLE_TAP_MS && left <= x && x <= right && top <= y && y <= bottom) {
        event.preventDefault();
        event.stopPropagation();
        return;
      }
    }
    // Cells stay where they are, and a quick tap on the next one is meant.
    const mayGo = control && !control.closest("[role=grid]");
    first = mayGo ? { control, box: control.getBoundingClientRect(), time } : undefined;
  };
  addEventListener("click", screen, true);
}
