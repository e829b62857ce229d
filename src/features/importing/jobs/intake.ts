import { jobKind, type Wanted } from "../../../engine/job-kind.ts";
import { withAnswers } from "../../../prompt/steps.ts";
import type { View } from "../../../store/view.ts";
import type { SceneId } from "../../../story/identity.ts";
import type { Job } from "../../../story/job.ts";
import { writtenScene } from "../../book/index.ts";
import { examine, gateFindings, gatherExamining } from "../../drafting/index.ts";
import { discovered } from "../../ledger/index.ts";
import { READ_AHEAD } from "../records.ts";
import { cameWithManuscript, LEAST_WINDOW, readStretch, stretchFrom } from "../stretch.ts";

/** The other gates look for a model's slips, such as a reply cut short. A passage pasted twice can happen to anyone. */
const REPEATS = new Set(["looping", "repeated-passage", "replayed-opening"]);

function intakeDue(view: View): Wanted<{ scene: SceneId }> | undefined {
  const place = view.manuscript.firstUnread();
  if (place === null) return undefined;
  const scene = view.places.sceneId(place);
  return {
    args: { scene },
    restsOn: [view.manuscript.hash(place)],
    chapter: view.plan.chapterAt(place)?.number,
    scene,
  };
}

/** Reads a scene that a person wrote into the ledger. The text is never changed: what is found in it is only reported. */
export const intake = jobKind({
  name: "intake",
  lane: "story",
  subject: ({ scene }) => `intake-${scene}`,
  step: { turn: "intake", due: intakeDue },
  version: 1,

  gather(view, { args }: Job<{ scene: SceneId }>) {
    const scene = writtenScene(view, args.scene);
    const gated = gateFindings(view, scene.number, { text: scene.text, stop: "end" });
    const isAudited = view.book.settings().auditImports || !cameWithManuscript(view, scene.id);
    const examining = { ...gatherExamining(view, scene.number), isAudited };
    const held = view.records.get(READ_AHEAD, String(scene.id));
    const ahead = held?.hash === scene.hash ? held : undefined;
    return {
      scene,
      examining,
      ahead,
      stretch: ahead || isAudited || !examining.extractor ? undefined : stretchFrom(view, scene.number),
      repeats: gated.filter(({ rule }) => REPEATS.has(rule)),
    };
  },

  async run({ scene: { id: scene, number, text, origin, decision }, examining, repeats, ahead, stretch }, steps) {
    const isRoomy =
      stretch && steps.look("roomy", () => steps.window("extractor") >= LEAST_WINDOW && !steps.answered("extract"));
    const { own = ahead, kept = [] } = isRoomy ? await readStretch(steps, stretch, examining) : {};
    const { extraction, findings, questions } = await examine(
      withAnswers(steps, { extract: own?.extract }),
      { ...examining, cited: own && { labels: own.labels, unknown: [] } },
      text,
      0,
    );
    const annotations = [...repeats, ...findings].map((each) =>
      each.severity === "blocking" ? { ...each, severity: "warning" as const } : each,
    );
    return {
      changes: [
        {
          type: "manuscript.revised",
          reason: `Scene ${number} was read into the ledger.`,
          changes: [{ scene, version: { text, origin, decision, extraction } }],
        },
        { type: "scene.checked", scene, questions, findings: annotations },
        ...kept,
        ...(own?.world ? discovered(steps, { id: scene, number }, own.world) : []),
      ],
    };
  },
});
