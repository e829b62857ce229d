import { html } from "hono/html";
import { text } from "../../engine/input.ts";
import { Fault } from "../../host/fault.ts";
import { count, dollars, typedNumber } from "../../text/figures.ts";
import { errandNote } from "../../ui/web/errand.ts";
import {
  button,
  choiceField,
  form,
  inlineForm,
  link,
  primary,
  row,
  secretField,
  switchForm,
  textField,
} from "../../ui/web/forms.ts";
import type { Content, Done, Page, Visit } from "../../ui/web/page.ts";
import { folded, heading, section, terms } from "../../ui/web/parts.ts";
import { priceSummary } from "../../ui/web/preview.ts";
import { obstacle } from "../../ui/web/remedy.ts";
import { action, bookRoutes, page } from "../../ui/web/routes.ts";
import { read } from "../../ui/web/sent.ts";
import { plainly } from "../../ui/web/wording.ts";
import * as operations from "../operations.ts";

type InUse = ReturnType<typeof operations.modelInUse>;

const KEY_HINT = "It is written nowhere, and lasts until this console stops.";

function choice(
  { base }: Visit,
  { model, price, address, keyVariable, isFromCaller, trouble, services }: InUse,
): Content {
  const choosing = form(`${base}/model`, [
    row(
      choiceField(
        "Service",
        "service",
        services.map((each) => [each, each === "rehearsal" ? "a free rehearsal" : each]),
      ),
      textField("Model", "name", { placeholder: "For anthropic, its best" }),
    ),
    secretField("Key", "key", KEY_HINT),
    folded("Another server, or a price of your own", [
      textField("Address", "address", { placeholder: "http://localhost:11434/v1" }),
      row(textField("Dollars for a million tokens in", "inputPrice"), textField("And out", "outputPrice")),
    ]),
    row(primary("Use this model")),
  ]);
  const keying = form(`${base}/model/key`, [
    secretField("Key for this model", "key", `${KEY_HINT} To keep it, put it in the environment as ${keyVariable}.`),
    row(button("Use this key")),
  ]);
  if (!model) return choosing;
  return [
    terms([
      ["model", model],
      ["at", address],
      [
        "price",
        price
          ? `${dollars(price.input)} in and ${dollars(price.output)} out, for a million tokens`
          : "not known, so no dollar ceiling can guard it",
      ],
    ]),
    trouble && obstacle("problem", trouble, []),
    keyVariable && (trouble ? keying : folded("Give another key", keying)),
    isFromCaller
      ? html`<p class="about">This console was started with that model. Start it without one to choose here.</p>`
      : folded("Choose another", choosing),
  ];
}

function modelPage(visit: Visit): Page {
  const { book, base, site, options } = visit;
  const inUse = operations.modelInUse(site, {}, options);
  const isReady = inUse.model !== null && !inUse.trouble;
  const ahead = () => {
    const { scenes } = operations.status(book);
    return section(
      "3. The price",
      html`<p class="about">For the rest of the plan, which has ${count(scenes.planned, "scene")}.</p>`,
      priceSummary(operations.forecast(book, {}, options)),
      row(switchForm(`${base}/run`, primary("Run")), link("Set a spending limit", `${base}/settings#max-usd`)),
    );
  };
  return {
    title: "Model",
    body: html`${heading("Model", "The choice holds for every book in this folder.")}
      ${section("1. A model", choice(visit, inUse))}
      ${
        isReady && [
          section(
            "2. A test",
            errandNote(visit, "test"),
            inlineForm(`${base}/model/test`, [
              button("Test the connection"),
              html`<small>One call of a few words to each model.</small>`,
            ]),
          ),
          ahead(),
        ]
      }`,
  };
}

/** The models read their keys from the environment, so this is the one place that it goes. */
function holdKey({ site, sent, options }: Visit): void {
  const { key } = read(sent, { key: text("the key").optional() });
  const { keyVariable } = operations.modelInUse(site, {}, options);
  if (key && keyVariable) process.env[keyVariable] = key;
}

async function choose(visit: Visit): Promise<Done> {
  const given = text("").optional();
  const { service, name, address, key, ...prices } = read(visit.sent, {
    service: text("the service"),
    name: given,
    address: given,
    key: given,
    inputPrice: given,
    outputPrice: given,
  });
  if (!operations.modelInUse(visit.site).services.includes(service)) throw new Fault("Choose a service from the list.");
  const [inputPrice, outputPrice] = [prices.inputPrice, prices.outputPrice].map((each) =>
    each ? typedNumber(each) : undefined,
  );
  if ([inputPrice, outputPrice].some(Number.isNaN))
    throw new Fault("Give each price as a number of dollars, such as 2.50.");
  const spec = name ? `${service}:${name}` : service;
  await operations.chooseDefaultModel(visit.site, {
    spec,
    address,
    inputPrice,
    outputPrice,
    takesKey: key !== undefined,
  });
  holdKey(visit);
  return { at: "/model", notice: "Chosen. Now test the connection." };
}

function giveKey(visit: Visit): Done {
  holdKey(visit);
  return { at: "/model", notice: "This console has the key. Now test the connection." };
}

function test({ site, begin }: Visit): Done {
  begin("test", async (_, options) => {
    const { checks } = await operations.doctor(site, { call: true }, options);
    const told = (outcome: string) =>
      checks.filter((each) => each.outcome === outcome).map(({ detail }) => plainly(detail));
    if (told("fault").length > 0) throw new Fault(told("fault").join(" "));
    return ["The connection works.", ...told("warning")].join(" ");
  });
  return { at: "/model", notice: "The test has begun." };
}

export const pages = bookRoutes()
  .get("/model", page(modelPage))
  .post("/model", ...action(choose))
  .post("/model/key", ...action(giveKey))
  .post("/model/test", ...action(test));
