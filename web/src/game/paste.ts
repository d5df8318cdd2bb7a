// The dialog that referees and analyses a pasted board, and opens a file of games.

import { button, find, html, onPress, sentence } from "../dom";
import { linkIn } from "./address";
import type { Link } from "./address";
import { BoardView } from "./board";
import { askOutcomes, Study } from "./engine";
import type { Answer, Diagram, Verdict } from "./engine";
import { complaintAbout } from "./fields";
import { firstRow } from "./look";
import { NO_NOTES, ofOutcomes, withForbidden } from "./notes";
import * as reader from "./reader";
import { ask } from "./search";

/** More than RenjuNet's whole database. */
const MOST_BYTES = 100 << 20;

interface Listener {
  onGame(link: Link): void;
  onStudy(study: Study): void;
}

const dialog = find<HTMLDialogElement>("#paste");
const text = find<HTMLTextAreaElement>("#paste-text");
const picker = find<HTMLInputElement>("#paste-files");
const k = find<HTMLInputElement>("#paste-k input");
const [report, games, picture] = [
  find("#paste-verdict"),
  find("#paste-games"),
  find("#paste-picture"),
];
const view = new BoardView(find("#paste-board"), find("#paste-key"));
let checking = new AbortController();
/** What is read in place of the text, until that is changed. */
let file: File | undefined;
/** The reader's suggestions that the person has taken up. */
let cures: reader.ReadOptions = {};
let listener: Listener;

export function listen(given: Listener): void {
  listener = given;
  onPress("#paste-open", () => open(""));
  for (const opener of ["#paste-file", "#study-file"]) onPress(opener, () => picker.click());
  picker.onchange = () => {
    open("", picker.files?.[0]);
    // The same file must be taken again once it has changed.
    picker.value = "";
  };
  dialog.onclose = () => checking.abort();
  k.oninput = check;
  text.oninput = () => {
    [cures, file] = [{}, undefined];
    check();
  };
  document.addEventListener("paste", ({ clipboardData, target }) => {
    if (dialog.open || (target instanceof HTMLInputElement && target.type === "number")) return;
    // Opened at once, the text box would be pasted into as well.
    setTimeout(open, 0, clipboardData?.getData("text") ?? "");
  });
}

/** Nothing of the last board is kept, and the next paste replaces this one. */
function open(pasted: string, chosen?: File): void {
  [text.value, k.value, cures, file] = [pasted, "", {}, chosen];
  // A failure is reported once there is something to read.
  reader.prepare().catch(() => {});
  dialog.showModal();
  text.select();
  check();
}

async function check(): Promise<void> {
  checking.abort();
  const { signal } = (checking = new AbortController());
  picture.hidden = games.hidden = true;
  text.placeholder = file?.name ?? "";
  const complaint = complaintAbout(k);
  report.replaceChildren(...(complaint ? [html("p", {}, complaint)] : []));
  if (complaint || (!file && !text.value.trim())) return;
  const options = { rows: firstRow(), ...cures, ...(k.value && { k: String(k.valueAsNumber) }) };
  try {
    const link = linkIn(text.value.trim());
    const source = file ?? new Blob([link?.game ?? text.value]);
    if (source.size > MOST_BYTES) throw new Error("that is too large to be a file of games");
    const verdict = await reader.verdictOn(new Uint8Array(await source.arrayBuffer()), options);
    if (signal.aborted) return;
    report.append(html("h3", {}, verdict.verdict));
    if (verdict.board) show(verdict.board, verdict);
    report.append(...advise(verdict));
    offer(verdict, link);
  } catch (error) {
    if (!signal.aborted) report.append(html("p", {}, sentence(error)));
  }
}

function show(board: Diagram, { game }: Verdict): void {
  picture.hidden = false;
  view.show({ board, notes: withForbidden(NO_NOTES, board) });
  if (!game) return;
  const turn = board.toMove ? `${board.toMove.toUpperCase()} to move. ` : "";
  const line =
    board.winningCells.length > 0 ? `The line is ${board.winningCells.join(", ")}. ` : "";
  const foul = board.foul ? `${board.foul}.` : "";
  const detail = report.appendChild(html("p", {}, `${board.goal}. ${turn}${line}${foul}`));
  if (!board.toMove) return;
  ask(askOutcomes(game), checking.signal).then(
    (found) => {
      const { outcomes } = JSON.parse(found) as Extract<Answer, { outcomes: unknown }>;
      detail.append(
        outcomes.result
          ? `With best play: ${outcomes.result}.`
          : "The result could not be proved in time.",
      );
      view.show({ board, notes: withForbidden(ofOutcomes(outcomes), board) });
    },
    (error) => detail.append(sentence(error)),
  );
}

function advise({ advice }: Verdict): HTMLElement[] {
  const cure = ([condition, option, value]: [string, string, string]): HTMLElement =>
    button(`Read it as if ${condition}`, () => {
      if (option === "k") k.value = value;
      else cures[option] = value;
      text.focus();
      check();
    });
  return advice.flatMap((it) => [html("p", {}, sentence(it.text)), ...it.cures.map(cure)]);
}

/** One game can be played on or analysed. Of several, each opens for analysis. */
function offer({ board, game, games: found }: Verdict, link?: Link): void {
  const leaving = (label: string, open: () => void): HTMLElement =>
    button(label, () => {
      dialog.close();
      open();
    });
  const studying = (label: string, record: string): HTMLElement =>
    leaving(label, () => listener.onStudy(Study.fromRecord(record) as Study));
  if (!board) {
    games.replaceChildren(
      ...found.map(({ title, record }) => html("li", {}, studying(title, record))),
    );
    games.hidden = found.length === 0;
    return;
  }
  const label = board.toMove && game?.includes("/") ? "Play on from here" : "Open this game";
  const playing = game ? [leaving(label, () => listener.onGame({ ...link, game }))] : [];
  const analysing = found.map(({ record }) => studying("Analyse it", record));
  report.append(html("div", { class: "buttons" }, ...playing, ...analysing));
}
