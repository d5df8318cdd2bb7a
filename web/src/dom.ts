export function find<T extends Element = HTMLElement>(selector: string): T {
  const element = document.querySelector<T>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

type Attributes = Record<string, string | number>;

function fill<T extends Element>(
  element: T,
  attributes: Attributes,
  children: (Node | string)[],
): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Strings become text, never markup. */
export function html(
  tag: string,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElement {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Node[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(text: string, act: () => void): HTMLElement {
  const element = html("button", {}, text);
  element.onclick = act;
  return element;
}

/** Unlike `disabled`, this does not throw the keyboard's focus off the button. */
export function enable(selector: string, isEnabled: boolean): void {
  find(selector).setAttribute("aria-disabled", String(!isEnabled));
}

export function onPress(selector: string, act: () => void): void {
  const element = find(selector);
  element.onclick = () => {
    if (element.getAttribute("aria-disabled") !== "true") act();
  };
}

/** Scrolls a list, and not the page, until that item is in its middle. */
export function centre(item: Element | null | undefined, list: Element): void {
  if (!item) return;
  const [box, frame] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollBy(
    box.x - frame.x - (frame.width - box.width) / 2,
    box.y - frame.y - (frame.height - box.height) / 2,
  );
}

export function sentence(problem: unknown): string {
  const text = problem instanceof Error ? problem.message : String(problem);
  // A cell's name keeps its case.
  return `${text.replace(/^[a-z](?![\d ])|^a(?= )/, (letter) => letter.toUpperCase())}.`;
}
