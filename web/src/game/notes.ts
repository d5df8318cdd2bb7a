// What is written in the empty cells, and the key to it. Each text has three forms, for the three
// sizes of cell that the style sheet tells apart.

import type { Diagram, Forms, NoteKind, Outcomes, Side, Sketch } from "./engine";
import { hasStones } from "./look";

export interface Note {
  kind: NoteKind | "good" | "step" | "forbidden";
  forms: Forms;
  /** A step of a line is drawn as its side's mark. */
  mark?: Side;
}

export interface Notes {
  cells: ReadonlyMap<string, Note>;
  key: Forms;
}

function forms(words: string, brief = words): Forms {
  return { words, brief, letter: brief };
}

export const NO_NOTES: Notes = { cells: new Map(), key: forms("") };

export function ofOutcomes({ notes, key }: Outcomes): Notes {
  return { cells: new Map(notes.map((note) => [note.cell, note])), key };
}

export function withHint({ cells, key }: Notes, cell: string): Notes {
  const star = (rest: string): string => `★ is the hint. ${rest}`.trim();
  return {
    cells: new Map(cells).set(cell, { kind: "good", forms: forms("hint", "★") }),
    key: { words: key.words, brief: star(key.brief), letter: star(key.letter) },
  };
}

export function withForbidden(notes: Notes, board: Diagram): Notes {
  // Among crosses, the sign that players of renju know would pass for a mark.
  const [{ forbidden }, sign] = [board, hasStones(board) ? "×" : "#"];
  if (forbidden.length === 0) return notes;
  const cells = new Map(notes.cells);
  for (const [cell, foul] of forbidden)
    cells.set(cell, { kind: "forbidden", forms: forms(`forbidden: ${foul}`, sign) });
  const add = (rest: string): string => `${sign} is forbidden to X. ${rest}`.trim();
  const { words, brief, letter } = notes.key;
  return { cells, key: { words, brief: add(brief), letter: add(letter) } };
}

export function ofSketch({ better, line, key }: Sketch): Notes {
  const cells = new Map<string, Note>();
  for (const cell of better) cells.set(cell, { kind: "good", forms: forms("✓ better", "✓") });
  line.forEach(([cell, mark], at) => {
    const words = `step ${at + 1}, ${mark.toUpperCase()}`;
    cells.set(cell, { kind: "step", forms: forms(words, String(at + 1)), mark });
  });
  return { cells, key: forms(key) };
}

/** An analysis has so few estimates that even the smallest cell can show one in figures. */
export function ofBestLines({ notes, key }: Outcomes): Notes {
  const inFigures = (note: Note): Note =>
    note.kind === "estimate"
      ? { ...note, forms: { ...note.forms, letter: note.forms.brief.replace("%", "") } }
      : note;
  const cells = new Map(notes.map((note) => [note.cell, inFigures(note)]));
  const hasEstimates = notes.some(({ kind }) => kind === "estimate");
  return { cells, key: hasEstimates ? { ...key, letter: key.brief } : key };
}
