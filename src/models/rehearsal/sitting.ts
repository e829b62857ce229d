import { type Answers, listed, type Reading } from "./reading.ts";

type Answer = (request: Reading) => unknown;

const OWN = ["contract", "payoff", "show", "reveal", "learns", "candidate", "checks"];

/** A request about several scenes, as it would be for one of them. */
function about(request: Reading, scene: string, task: string): Reading {
  const all = (tag: string) =>
    request.all(tag).filter(({ id }) => !OWN.includes(tag) || id === `scene ${scene}` || id === "every scene");
  const one = (tag: string) =>
    all(tag)
      .slice(tag === "checks" ? 0 : -1)
      .map(({ body }) => body)
      .join("\n");
  return { ...request, task, all, one };
}

/** The answers for calls that take several scenes, from those for one. */
export const inSittings = ({ drafter, auditor, extractor, summary }: Record<string, Answer | undefined>): Answers => ({
  drafter(request) {
    if (!request.task.includes("=== Scene N ===")) return drafter?.(request);
    const scenes = listed(request.task).map((line) => {
      const [, scene = "", length] = /^Scene (\d+): (.*)/.exec(line) ?? [];
      return `=== Scene ${scene} ===\n\n${drafter?.(about(request, scene, `Write scene ${scene}, of ${length}`))}`;
    });
    return scenes.join("\n\n");
  },

  intake(request) {
    const ledgers = request.all("candidate").map(({ id }) => {
      const scene = id.replace("scene ", "");
      return { scene: Number(scene), ...(extractor?.(about(request, scene, `Take down scene ${scene}.`)) as object) };
    });
    const summaries = [...request.task.matchAll(/^Summarise chapter (\d+)/gm)].map(([task, chapter]) => ({
      chapter: Number(chapter),
      ...(summary?.({ ...request, task }) as object),
    }));
    return { ledgers, summaries, world: { characters: [], rules: [], secrets: [], changed: [] } };
  },

  examiner(request) {
    const scenes = request.all("candidate").map(({ id }) => id.replace("scene ", ""));
    const order = (scene: string) =>
      request.task.split("\n").find((line) => line.startsWith(`Take down scene ${scene}.`));
    const each = (answer: Answer | undefined, some: string[]) =>
      some.map((scene) => ({
        scene: Number(scene),
        ...(answer?.(about(request, scene, order(scene) ?? "")) as object),
      }));
    return {
      audits: each(auditor, scenes),
      ...(scenes.some(order) && { ledgers: each(extractor, scenes.filter(order)) }),
      ...(request.one("summarising") && { summary: summary?.(request) }),
    };
  },
});
