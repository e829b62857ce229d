import type { Command } from "commander";
import { exportBook } from "../../operator/export.ts";
import { withBook } from "../options.ts";
import { show } from "../output.ts";

export function register(program: Command): void {
  program
    .command("export <file>")
    .helpGroup("Publish:")
    .description("write the book as one file")
    .action((path: string, _, command: Command) =>
      withBook(command, async (book) => {
        await exportBook(book, path);
        show(command, { path }, () => `Wrote ${path}.`);
      }),
    );
}
