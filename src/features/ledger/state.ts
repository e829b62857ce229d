import type { Book } from "../../engine/feature.ts";
import { Fault, fault } from "../../host/fault.ts";
import { holdsSecret, openSecrets, toldSecrets } from "../../prompt/ledger.ts";
import type { PlacedClaim } from "../../store/ledger/claims.ts";
import type { View } from "../../store/view.ts";
import { type Entity, RESERVED, STORY } from "../../story/ledger.ts";
import { contractOf } from "../../story/plan.ts";
import { redactor } from "../../story/secrets.ts";
import { remedy } from "../../text/remedy.ts";

/** A place in the book: the entry of a scene. Without one, the end of what is written. */
export interface At {
  scene?: number;
}

export interface StateQuery extends At {
  /** Shows only what this character knows. */
  pov?: string;
  /** Stops this far into the scene's text, and shows too what it has finished saying by then. */
  offset?: number;
  /** Shows only this character or thing, and far more of it. */
  entity?: string;
  /** How many entities at most. */
  limit?: number;
}

const LIMIT = 40;
/** Slots read from each end of a predicate, in a list and for one entity alone. */
const DEPTH = { listed: 12, alone: 1000 };
/** Scenes whose people and things count as current. */
const LATELY = 8;

export function entryOf({ manuscript }: View, { scene }: At): number {
  const next = manuscript.accepted() + 1;
  if (scene === undefined || (Number.isInteger(scene) && scene >= 1 && scene <= next)) return scene ?? next;
  throw new Fault(`The ledger does not reach scene ${scene}. Give a scene from 1 to ${next}.`);
}

/** A reader of claims' quotes, which fetches each scene once. */
export function quoter({ manuscript }: View): (claim: PlacedClaim) => string | null {
  const texts = new Map<number, string>();
  return ({ scene, span }) => {
    if (!span) return null;
    if (!texts.has(scene)) texts.set(scene, manuscript.scene(scene)?.text ?? "");
    return texts.get(scene)?.slice(span.start, span.end) ?? null;
  };
}

export function named({ ledger }: View, name: string, before: number): Entity {
  const entity = ledger.resolve(name, before);
  if (entity) return entity;
  throw fault`Nobody and nothing is called "${name}" before scene ${before}. ${remedy("characters")} lists the names.`;
}

/** The main cast, whoever and whatever has been about lately, and then the rest from the newest back. */
export function current(view: View, before: number, limit: number, kind?: Entity["kind"]): Entity[] {
  const { ledger } = view;
  const chapter = view.plan.chapterAt(before);
  const contract = chapter && contractOf(chapter, before);
  const lately = Array.from({ length: LATELY }, (_, i) => ledger.claimsAt(before - 1 - i)).flat();
  const ids = [
    ...(contract ? [contract.viewpoint, ...contract.cast, ...contract.involves] : []),
    ...ledger.mainCast(before, limit).map(({ id }) => id),
    ...lately.flatMap(({ entity, object }) => [entity, object]),
    ...ledger.newest(before, limit, kind),
  ];
  return [...new Set(ids)]
    .flatMap((id) => ledger.definition("entity", id, before) ?? [])
    .filter((entity) => !kind || entity.kind === kind);
}

/** A page must not grow with the book. Of one entity it has so many slots and deeds, and a viewpoint is kept from so many told secrets. */
const ON_A_PAGE = { listed: 3, slots: 40, deeds: 101, told: 50 };

/** `among` are the ids on a page. */
function stateOf(view: View, query: StateQuery, kind?: Entity["kind"], among?: string[]) {
  const most = among ? ON_A_PAGE : { listed: DEPTH.listed, slots: DEPTH.alone, deeds: DEPTH.alone, told: -1 };
  const { ledger } = view;
  const { offset, limit = LIMIT } = query;
  const scene = entryOf(view, query);
  const viewpoint = query.pov === undefined ? undefined : named(view, query.pov, scene).id;
  const secrets = [...openSecrets(view, scene, offset), ...(viewpoint ? toldSecrets(view, scene, most.told) : [])];
  const clean = redactor(viewpoint ? secrets.filter((secret) => !holdsSecret(secret, viewpoint)) : []);
  const quote = quoter(view);
  const shown = (claim: PlacedClaim) => {
    const { id, predicate, object, value, knownTo, ended, flashback, layer, scene } = claim;
    const source = layer === 0 ? ("scene" as const) : ledger.source(scene, layer);
    return {
      id,
      predicate,
      object,
      value: clean(value),
      knownTo,
      /** Who knows it from being there or being told. With `knownTo` empty as well, it is common knowledge. */
      witnesses: claim.witnesses,
      /** For hearsay, whose word it is. */
      speaker: claim.speaker ?? null,
      passing: claim.passing ?? false,
      ended,
      flashback,
      scene,
      source,
      quote: clean(quote(claim) ?? "") || null,
    };
  };
  const sheet = (entity: Entity) => {
    const depth = query.entity === undefined ? most.listed : most.slots;
    const claims = ledger
      .claims(entity.id, scene, { viewpoint, offset, depth })
      .filter(({ predicate, value }) => predicate !== RESERVED.said && clean(value));
    const deeds =
      query.entity === undefined
        ? claims.filter(({ predicate }) => predicate === RESERVED.did)
        : ledger.deeds(entity.id, scene, most.deeds, { viewpoint, offset }).filter(({ value }) => clean(value));
    const facts = claims
      .filter(({ predicate }) => predicate !== RESERVED.did)
      .sort((a, b) => a.predicate.localeCompare(b.predicate, "en"));
    return {
      ...entity,
      description: clean(entity.description),
      // What drives a person is theirs alone to know.
      profile: !viewpoint || viewpoint === entity.id ? entity.profile : null,
      claims: facts.filter(({ ended, flashback }) => !ended && !flashback).map(shown),
      events: deeds.map(shown),
      /** What has ended, what was told of an earlier time, and what each present claim superseded. */
      history: facts
        .flatMap((claim) => [...(claim.ended || claim.flashback ? [claim] : []), ...(claim.was ? [claim.was] : [])])
        .map(shown),
    };
  };
  const read = offset === undefined ? "" : (view.manuscript.scene(scene)?.text.slice(0, offset) ?? "");
  const met = ledger
    .mentioned(read, scene + 1)
    .flatMap((id) => ledger.definition("entity", id, scene) ?? ledger.definition("entity", id, scene + 1) ?? []);
  const chosen = (query.entity === undefined ? among : [query.entity])?.map((name) => named(view, name, scene));
  const found = chosen ?? [...met, ...current(view, scene, limit + 1, kind)];
  const entities = [...new Map(found.map((entity) => [entity.id, entity])).values()];
  return {
    scene,
    offset: offset ?? null,
    pov: viewpoint ?? null,
    time: clean(ledger.slot(STORY, RESERVED.time, "", scene)?.value ?? "") || null,
    entities: entities.slice(0, limit).map(sheet),
    /** Whether the limit left any out. */
    more: entities.length > limit,
  };
}

/** The ledger at a scene's entry, with the quote behind each claim. */
export const state = ({ db, view }: Book, query: StateQuery = {}) => db.read(() => stateOf(view, query));

export type State = ReturnType<typeof state>;
export type EntityState = State["entities"][number];

/** The characters at a scene's entry, each with the stage that the latest summaries give them. */
export function characters({ db, view }: Book, query: Omit<StateQuery, "offset"> = {}, among?: string[]) {
  return db.read(() => {
    const { entities, ...rest } = stateOf(view, query, "character", among);
    const last = view.plan.chapterAt(rest.scene - 1);
    const through = last ? last.number - Number(last.lastScene >= rest.scene) : 0;
    const stages = view.summaries.between("chapter", through - 11, through).flatMap((summary) => summary.stages);
    const stageOf = ({ id }: EntityState) =>
      rest.pov && rest.pov !== id
        ? undefined
        : stages.findLast(({ character }) => view.ledger.resolve(character, rest.scene)?.id === id);
    return { ...rest, characters: entities.map((each) => ({ ...each, stage: stageOf(each) ?? null })) };
  });
}

export interface RollQuery extends Pick<StateQuery, "scene" | "pov"> {
  people?: boolean;
  /** An id, or some words of a name. */
  name?: string;
  from: number;
  limit: number;
}

/** A stretch of all the characters, or of all the rest. One that is alone in it is shown in full. */
export function roll(book: Book, { people = false, name, from, ...query }: RollQuery) {
  return book.db.read(() => {
    const scene = entryOf(book.view, query);
    const exact = name ? book.view.ledger.resolve(name, scene) : undefined;
    const ids = exact ? [exact.id] : book.view.ledger.roll(scene, people, name);
    const entity = name && ids.length === 1 ? ids[0] : undefined;
    const { characters: entities, time } = characters(
      book,
      { ...query, entity },
      ids.slice(from - 1, from - 1 + query.limit),
    );
    return { total: ids.length, isInFull: entity !== undefined, time, entities };
  });
}

export type Characters = ReturnType<typeof characters>;
