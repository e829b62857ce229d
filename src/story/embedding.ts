import { noteKind } from "./notes.ts";

/** A direction in an embedding model's space, as base64 of one signed byte a dimension. */
export type Vector = string;

/** What a query means, to one model. Vectors of different models cannot be compared. */
export interface Meaning {
  model: string;
  vector: Vector;
}

export interface SceneVectors {
  model: string;
  /** Of the text that was embedded. Once the scene has another, these vectors are ignored. */
  hash: string;
  /** One for each stretch of the scene, with the passage at its middle. */
  stretches: { passage: number; vector: Vector }[];
}

/** Keyed by scene. */
export const SCENE_VECTORS = noteKind<SceneVectors>("scene-vectors");

/** Keyed by a digest of the model and the query, so that a person's query is bought once. */
export const QUERY_VECTORS = noteKind<Vector>("query-vector");

/** How far embedding has got. One errand is open at a time, so an outage cannot crowd out other errands. */
export const EMBEDDING = noteKind<{ model: string; through: number; errand: string | null }>("embedding");
export const PROGRESS = "progress";

/** Rowids set aside for each scene's passages, and so the most that it can have. */
export const SLOTS = 1024;
