// The ways in which work reaches the page: dropped, chosen or pasted.

import { find, onPress } from "../dom";

interface Listener {
  onFiles(files: File[]): void;
  onCode(code: string): void;
  onAgain(): void;
}

/** Whether the work that came last was files. The button checks that work, whatever the box holds. */
let hasNewerFiles = false;

/** Notes that the work is now so many files, or with none, the code in the box. */
export function noteFiles(count: number): void {
  hasNewerFiles = count > 0;
  find("#check").textContent = `Check the ${["code", "file"][count] ?? "files"}`;
}

export function listen({ onFiles, onCode, onAgain }: Listener): void {
  const [picker, code] = [find<HTMLInputElement>("#files"), find<HTMLTextAreaElement>("#code")];
  onPress("#choose", () => picker.click());
  onPress("#check", () => (hasNewerFiles ? onAgain() : onCode(code.value)));
  code.oninput = () => noteFiles(0);
  picker.onchange = () => {
    onFiles([...(picker.files ?? [])]);
    // The same file must be taken again once it has been put right.
    picker.value = "";
  };

  const hasFiles = (data: DataTransfer | null): data is DataTransfer =>
    data?.types.includes("Files") ?? false;
  const highlight = (isOn: boolean): void => void find("#work").classList.toggle("target", isOn);
  document.ondragleave = () => highlight(false);
  document.ondragover = (event) => {
    if (!hasFiles(event.dataTransfer)) return;
    event.preventDefault();
    highlight(true);
  };
  document.ondrop = (event) => {
    if (!hasFiles(event.dataTransfer)) return;
    event.preventDefault();
    highlight(false);
    onFiles([...event.dataTransfer.files]);
  };

  document.onpaste = (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    // A word processor copies a picture of the text too, and a file manager the file's name.
    const files = [...(event.clipboardData?.files ?? [])].filter(
      (it) => !it.type.startsWith("image/"),
    );
    if (files.length > 0) {
      event.preventDefault();
      return onFiles(files);
    }
    if (!text.trim() || (event.target === code && isAnEdit(code, text))) return;
    event.preventDefault();
    code.value = text;
    noteFiles(0);
    onCode(text);
  };
}

/** Whether a paste into the box only changes a part of its code. Any other is a new version. */
function isAnEdit(code: HTMLTextAreaElement, text: string): boolean {
  const selected = code.selectionEnd - code.selectionStart;
  if (selected === code.value.length) return false;
  return selected > 0 || !text.trim().includes("\n");
}
