import type { Job } from "../story/job.ts";
import { defineRole, Stuck } from "./role.ts";
import { examine, gatherExamining } from "./scene/examine.ts";

/** Reads a scene that a person wrote into the ledger. The text is never changed: what is found in it is only reported. */
export const intake = defineRole({
  version: 1,

  gather(view, { args }: Job<{ scene: number }>) {
    const scene = view.manuscript.scene(args.scene);
    if (!scene) throw new Stuck(`There is no scene ${args.scene} to read.`);
    return { scene, examining: gatherExamining(view, args.scene) };
  },

  async run({ scene: { number: scene, text, origin, decision }, examining }, steps) {
    const { extraction, findings, questions } = await examine(steps, examining, text, 0);
    const annotations = findings.map((each) =>
      each.severity === "blocking" ? { ...each, severity: "warning" as const } : each,
    );
    return {
      changes: [
        {
          type: "manuscript.revised",
          reason: `Scene ${scene} was read into the ledger.`,
          changes: [{ scene, version: { text, origin, decision, extraction } }],
        },
        { type: "scene.checked", scene, questions, findings: annotations },
      ],
    };
  },
});
