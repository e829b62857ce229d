import type { Command } from "commander";
import { revive } from "../../operator/jobs.ts";
import { backup } from "../../operator/safekeeping.ts";
import { withBook } from "../options.ts";
import { show } from "../output.ts";
import { findingLine } from "../why.ts";

export function register(program: Command): void {
  const recover = (name: string, description: string) =>
    program.command(name).helpGroup("Recover:").description(description);

  recover("findings", "what the checks have found").action((_, command: Command) =>
    withBook(command, ({ view }) =>
      show(command, view.judgements.findings(0, Number.MAX_SAFE_INTEGER), (all) =>
        all.length > 0 ? all.map((each) => `scene ${each.scene} ${findingLine(each)}`) : "No findings.",
      ),
    ),
  );

  recover("revive <job>", "put a parked job back in the queue").action((job: string, _, command: Command) =>
    withBook(command, (book) =>
      show(command, { revived: revive(book, job) }, ({ revived }) => `${revived} is back in the queue.`),
    ),
  );

  recover("backup <path>", "write a consistent copy of the book, even while it runs").action(
    (path: string, _, command: Command) =>
      withBook(command, (book) => {
        backup(book, path);
        show(command, { path }, () => `Copied to ${path}.`);
      }),
  );
}
