// The ways in which work reaches the page: dropped, chosen or pasted.

import { find, onPress } from "../dom";

interface Listener {
  onFiles(files: File[]): void;
  onCode(code: string): void;
}

export function listen({ onFiles, onCode }: Listener): void {
  const [picker, code] = [find<HTMLInputElement>("#files"), find<HTMLTextAreaElement>("#code")];
  onPress("#choose", () => picker.click());
  onPress("#check", () => onCode(code.value));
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
    const isWhole = code.selectionEnd - code.selectionStart === code.value.length;
    // Pasting into the middle of the code is only an edit.
    if (files.length === 0 && (!text.trim() || (event.target === code && !isWhole))) return;
    event.preventDefault();
    if (files.length > 0) return onFiles(files);
    code.value = text;
    onCode(code.value);
  };
}
