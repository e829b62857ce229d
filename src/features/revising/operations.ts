import { flag, text, whole } from "../../engine/input.ts";
import { operation } from "../../engine/operation.ts";
import { guardReleased, requireScene, revisions, textBeforeEdit } from "../book/index.ts";
import { impactBasis } from "./impact.ts";
import { rewriteOn } from "./orders.ts";
import * as renaming from "./rename/rename.ts";
import * as reverting from "./revert.ts";
import * as rewrites from "./rewrites.ts";

export * from "./structure/operations.ts";

const force = flag("change released chapters too");
const scene = whole("the scene");
const extent = {
  scene: scene.optional(),
  chapter: whole("every scene of a chapter").optional(),
  repair: flag("patch the open findings; alone, in every scene where one blocks"),
  force,
};

export const rewrite = operation({
  name: "rewrite",
  about: "draft a scene or chapter again, and keep the later ones",
  actor: "author",
  effect: "book",
  input: { ...extent, note: text("what the writer should do differently").optional() },
  preview: (book, input, { worker }) => rewrites.rewriteImpact(book, input, worker),
  basis: impactBasis,
  run: rewrites.rewrite,
});

export const cancelRewrite = operation({
  name: "cancel-rewrite",
  about: "withdraw a rewrite that is not done yet",
  actor: "author",
  effect: "book",
  input: extent,
  run: rewrites.cancelRewrite,
});

export const textToEdit = operation({
  name: "text-to-edit",
  about: "a scene's text and its hash, unless it could not be edited",
  actor: "author",
  effect: "none",
  input: { scene, force },
  run(book, input) {
    const { text, hash } = requireScene(book, input.scene);
    guardReleased(book, input.scene, input);
    return { text, base: hash };
  },
});

export const edit = operation({
  name: "edit",
  about: "put your own text in a scene, and keep the later ones",
  actor: "author",
  effect: "library",
  input: {
    scene,
    text: text("the whole new text"),
    base: text("the hash of the text that you started from", "hash").optional(),
    force,
  },
  preview: (book, input, { worker }) => rewrites.editImpact(book, input, worker),
  basis: impactBasis,
  run: rewrites.edit,
});

export const beforeEdit = operation({
  name: "before-edit",
  about: "the scene that a revision edited, and the text that it had until then",
  actor: "author",
  effect: "none",
  input: { revision: text("its number or hash") },
  run: (book, input) => textBeforeEdit(book, input.revision),
});

export const orderedRewrite = operation({
  name: "ordered-rewrite",
  about: "the rewrite or repair that a scene waits for, if any",
  actor: "author",
  effect: "none",
  input: { scene },
  run({ view }, input) {
    const order = rewriteOn(view, view.places.sceneId(input.scene));
    return order ? { kind: order.kind, note: order.note } : null;
  },
});

export const history = operation({
  name: "history",
  about: "the latest revisions of the manuscript",
  actor: "reader",
  effect: "none",
  input: { limit: whole("how many of the latest to list").default(50) },
  run: (book, { limit }) => revisions(book, "manuscript", limit),
});

export const revert = operation({
  name: "revert",
  about: "restore the manuscript and ledger of an earlier revision",
  actor: "author",
  effect: "library",
  input: { revision: text("its number or hash"), force },
  preview: (book, input, { worker }) => reverting.revertImpact(book, input.revision, input, worker),
  basis: impactBasis,
  run: (book, input) => reverting.revert(book, input.revision, input),
});

export const recheck = operation({
  name: "recheck",
  about: "go on with a cascade that reached its budget",
  actor: "author",
  effect: "book",
  input: { max: whole("how many scenes, in place of the cascade-scenes setting").optional() },
  run: (book, { max }) => rewrites.continueCascade(book, max),
});

export const rename = operation({
  name: "rename",
  about: "change a name in the ledger, the plan and the unreleased prose",
  actor: "author",
  effect: "library",
  mainLineOnly: true,
  input: { from: text("the old name"), to: text("the new name"), force },
  preview: (book, input) => ({ ...renaming.previewRename(book, input), applied: false }),
  run: (book, input) => ({ ...renaming.rename(book, input), applied: true }),
});
