/** Emphasis does not reach from one row to the next, so each line of a cell gets the marks that are around them all. */
function linesIn(cell: string): string[] {
  const [, marks = "", inner = cell] = /^(\*+)([^*]*)\1$/.exec(cell) ?? [];
  return inner.split("\n").map((line) => line && marks + line.replace(/(?<!\\)\|/g, "\\|") + marks);
}

/** A table as scene text. A cell's further lines go in rows of their own, under the first. */
export function tableText(rows: string[][]): string {
  const lines = rows.flatMap((row) => {
    // A table inside a cell is already rows.
    if (row.length === 1 && /^\|.*\|$/s.test(row[0] ?? "")) return row;
    const cells = row.map(linesIn);
    const height = cells.reduce((most, { length }) => Math.max(most, length), 0);
    return Array.from({ length: height }, (_, i) => cells.map((each) => each[i] ?? ""))
      .filter((line) => line.some(Boolean))
      .map((line) => `| ${line.join(" | ")} |`);
  });
  return lines.join("\n");
}
