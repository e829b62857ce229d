import type { View } from "../store/view.ts";
import type { Questions } from "../story/events.ts";
import type { Contract } from "../story/plan.ts";
import { focusOf } from "./drafting.ts";
import { clockParts, entityPart, labelOf, openSecrets, promiseParts, secretPart } from "./ledger.ts";
import { bullets, type Part, partIf } from "./pack.ts";
import { questionsAbout } from "./questions.ts";

/** The ledger at a scene's entry for whatever a candidate involves, whoever knows it. */
export interface Evidence {
  /** The entities, the secrets and the clock. The extractor and the auditor both read these. */
  state: Part[];
  promises: Part[];
  /** Summaries of the chapter's earlier scenes. */
  lately: Part[];
  /** Claim ids by the labels that `state` gives them. */
  labels: Record<string, string>;
  questions: Questions;
}

const MOST_ENTITIES = 24;

export function evidenceFor(view: View, scene: number, contract: Contract | undefined, text: string): Evidence {
  const { ledger } = view;
  const chapter = view.plan.chapterAt(scene);
  const focus = contract ? focusOf(view, scene, contract) : [];
  const entities = [...new Set([...focus, ...ledger.mentioned(text, scene)])]
    .flatMap((id) => ledger.definition("entity", id, scene) ?? [])
    .slice(0, MOST_ENTITIES);
  const ids = entities.map(({ id }) => id);
  const labels: Record<string, string> = {};
  const sheets = entities.map((entity, rank) => {
    const claims = ledger.claims(entity.id, scene);
    for (const claim of claims) labels[labelOf(claim)] = claim.id;
    return entityPart(entity, claims, {
      labelled: true,
      reason: "in the contract or the text",
      need: rank < 4 ? "core" : rank,
    });
  });
  const secrets = openSecrets(view, scene).filter(({ id, about, stances }) =>
    [id, ...about, ...Object.keys(stances)].some(
      (each) => ids.includes(each) || contract?.reveals.includes(each) || contract?.shows.includes(each),
    ),
  );
  const earlier = view.manuscript.scenes(Math.min(chapter?.firstScene ?? scene, scene - 2), scene - 2).slice(-6);
  return {
    state: [...sheets, ...secrets.map((secret) => secretPart(secret)), ...clockParts(view, scene)],
    promises: promiseParts(view, scene, chapter?.number ?? 0),
    lately: partIf(
      "lately",
      bullets(earlier.flatMap(({ extraction }) => extraction?.summary || [])),
      "the scenes before the last",
      2,
    ),
    labels,
    questions: questionsAbout(view, scene, [...ids, ...secrets.map(({ id }) => id), ...(contract?.pays ?? [])]),
  };
}
