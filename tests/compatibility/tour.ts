import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { commandOf, fieldsOf } from "./release.ts";

/** Uses every command as a script would. Returns each use's exit code and JSON fields, by a label. */
export function tour(checkout, folder) {
  const command = commandOf(checkout, folder);
  const seen = {};
  /** Each "?" in the line stands for the next of the values. */
  function use(line, ...values) {
    const { code, json, stdout } = command(...line.split(" ").map((word) => (word === "?" ? values.shift() : word)));
    const uses = Object.keys(seen).filter((label) => label.replace(/ #\d+$/, "") === line).length;
    seen[uses > 0 ? `${line} #${uses + 1}` : line] = { code, fields: fieldsOf(json) };
    return json ?? stdout;
  }
  const file = (name, content) => writeFileSync(join(folder, name), content);

  use("status");
  use("new Ferries --premise Ferries. --scenes 6 --words 120 --seed 1");
  use("config set chapter-scenes 2");
  use("config set library off");
  use("config get chapter-scenes");
  use("config");
  use("architect seed");
  use("world check");
  use("world accept");
  use("tick --max 3");
  file("plan.toml", command("plan", "edit", "--print").stdout);
  use("plan edit --file plan.toml");
  use("directive Quietly. --kind constraint --from 1");
  use("replan --note Slower.");
  use("pause");
  use("status");
  use("resume");
  use("run --until-idle");
  use("verify");
  use("doctor --call");
  use("report");
  use("jobs --status done --limit 5");
  use("events --type call --limit 5");
  use("read --chapter 1");
  use("read --chapter 99");
  const { text, evidence } = use("why --scene 2");
  use("prompts --scene 2 --role scene");
  use("search ? --limit 2", text.slice(0, 80));
  use("state --scene 3");
  const [{ name }] = use("characters").characters;
  use("promises");
  use("secrets");
  use("world");
  file("world.toml", command("world", "edit", "--print").stdout);
  use("world edit --file world.toml");
  use("directives --retire ?", use("directives")[0].id);
  use("plans");
  use("plans 2");
  use("feedback Wordy. --scene 1");

  file("scene.md", `${text}\n\nIt was not a bell — it was a warning.`);
  use("check scene.md scene.md");
  use("tells scene.md");
  use("cadence scene.md");
  use("edit --scene 2 --file scene.md --dry-run");
  use("edit --scene 2 --file scene.md");
  use("tells --dismiss ?", use("tells --scene 2").spans[0].id);
  use("cadence --chapter 1");
  use("cadence --aim ? --mean 9", name);
  use("run --until-idle");
  use("rewrite --scene 3 --dry-run");
  use("rewrite --scene 3 --note Rain.");
  use("rewrite --scene 3 --cancel");
  use("fact retract ?", evidence[0].id);
  use("fact correct ? fifty", use("fact add ? age forty --scene 1", name).id);
  use("recheck");
  use("rename ? Quill", name);
  use("rename ? Quill --yes", name);
  use("revert");
  use("revert 5 --dry-run");
  use("revert 5");

  file("found.json", JSON.stringify([{ scene: 1, rule: "legal", severity: "blocking", message: "A real name." }]));
  use("ingest found.json");
  use("resolve ? --note Seen.", use("exceptions")[0].id);
  use("dismiss ? --reason Fine.", use("findings").find(({ rule }) => rule === "legal").id);
  use("revive nothing");
  use("config set approval scene");
  use("run --until-idle");
  const [{ hash }] = use("approve").waiting;
  use("approve ? --show", hash);
  use("defer ? --note Later.", hash);
  use("reject ? --note Again.", hash);
  use("run --until-idle");
  use("approve ?", use("approve").waiting[0].hash);
  use("approve ? --book", use("status").head);
  use("config set approval never");
  use("run --until-idle");

  use("readers --dry-run");
  use("readers --scene 2");
  use("readers --history");
  use("endings --arc 1 --samples 1");
  use("reader-evidence-audit --out battery --per-cell 1");
  use("reader-mechanism battery battery --pairs 1");
  use("reader-mechanism");
  use("reader-mechanism template");
  use("reader-mechanism withdraw --reason Untried.");
  use("release --through 1");
  use("rewrite --scene 1");
  use("export book.md --ready");
  use("cover");
  use("library");
  use("backup copy.sqlite.bak");
  use("extend --arcs 1");
  use("conclude --arcs 1");
  use("roster");
  use("roster show plain");

  mkdirSync(join(folder, "shelf"));
  use("import --fixture mystery --dry-run");
  use("import --fixture mystery --database shelf/a.db");
  use("config set library off --database shelf/a.db");
  use("listing --brief Boats. --scenes 1 --words 100 --database shelf/b.db");
  use("config set library off --database shelf/b.db");
  use("write --database shelf/b.db");
  use("config --shelf shelf set max-calls-per-day 1000");
  use("run --shelf shelf --until-idle");
  use("status --shelf shelf");
  use("tells --across shelf");
  return seen;
}
