import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { coverOf, coversOf } from "../../../src/features/covers/catalogue.ts";
import { thumbnailCover } from "../../../src/features/covers/drawing/compose.ts";
import { coverJob } from "../../../src/features/covers/jobs/cover.ts";
import { chooseCover, deleteCover, orderCovers } from "../../../src/features/covers/order.ts";
import { saveCovers } from "../../../src/features/publishing/library/build.ts";
import { imageRoute } from "../../../src/models/images.ts";
import { newBook, runBook, tempFolder } from "../../support/books.ts";
import { serialist } from "../../support/cli.ts";

const flat = (background) =>
  sharp({ create: { width: 60, height: 90, channels: 3, background } })
    .png()
    .toBuffer();

async function imageServer(answer) {
  const seen = [];
  const server = createServer(async (request, response) => {
    seen.push({
      url: request.url,
      key: request.headers.authorization,
      body: (await buffer(request)).toString("latin1"),
    });
    const [status, body] = answer ?? [200, { data: [{ b64_json: (await flat("#204060")).toString("base64") }] }];
    response.writeHead(status).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { seen, base_url: `http://127.0.0.1:${server.address().port}/v1` };
}

async function paintedBook() {
  const [book, server] = [newBook({ title: "The Ferry" }), await imageServer()];
  const config = `[images]\nmodel = "painter"\nbase_url = "${server.base_url}"\nusd_per_image = 0.25\n`;
  writeFileSync(join(dirname(book.path), "serialist.toml"), config);
  return { book, ...server };
}

const paint = (images, reference?) =>
  imageRoute({ images }).provider.complete(
    { user: [{ text: "A $(ferry)" }], reference },
    { signal: new AbortController().signal },
  );

test("with no model at all, the command writes both shapes and a manifest", async () => {
  const book = newBook({ title: "Crème & <b>" });
  const folder = dirname(book.path);
  const { code, json } = await serialist(folder, "cover", "--out", "out", "--json");
  expect(code).toBe(0);
  const [{ thumbnail, full }] = json().covers;
  expect(await sharp(join(folder, thumbnail)).metadata()).toMatchObject({ format: "png", width: 400, height: 600 });
  expect(await sharp(join(folder, full)).metadata()).toMatchObject({
    format: "jpeg",
    width: 1600,
    height: 2560,
    channels: 3,
  });
  expect(JSON.parse(readFileSync(join(folder, "out/manifest.json"), "utf8")).title).toBe("Crème & <b>");
  expect(book.view.calls.usage("all").calls).toBe(0);
});

test("a title of any length stands out from light, middling and dark art, and stays inside the margins", async () => {
  for (const [title, background] of [
    ["Salt", "#fff"],
    ["word ".repeat(20).trim(), "#888"],
    ["W".repeat(90), "#000"],
  ]) {
    const cover = await thumbnailCover({ title, author: "", caption: "", art: await flat(background), fonts: "" });
    const contrast = async (left, width) => {
      const grey = await sharp(cover).extract({ left, width, top: 40, height: 150 }).greyscale().raw().toBuffer();
      return Math.max(...grey) - Math.min(...grey);
    };
    expect(await contrast(100, 200)).toBeGreaterThan(140);
    expect([await contrast(0, 20), await contrast(380, 20)].every((each) => each < 20)).toBe(true);
  }
});

test("art is bought once and under the ceilings, and asking again resumes", async () => {
  const { book, seen } = await paintedBook();
  const request = { variants: 2, direction: "a red lantern" };
  expect(await orderCovers(book, request, true)).toEqual(["cover-1", "cover-2"]);
  await runBook(book, { model: "rehearsal", only: coverJob.is, ceilings: { maxUsd: 0.3 } });
  expect(seen).toHaveLength(1);
  expect(await orderCovers(book, request, true)).toHaveLength(1);
  await runBook(book, { model: "rehearsal", only: coverJob.is });
  expect(book.view.calls.usage("all")).toMatchObject({ calls: 4, costUsd: 0.5 });
  const sent = seen.map(({ body }) => JSON.parse(body));
  expect(sent[0]).toMatchObject({
    model: "painter",
    size: "1024x1536",
    prompt: expect.stringMatching(/red lantern.*No text/s),
  });
  expect(sent[1].prompt).not.toBe(sent[0].prompt);
  expect(coverOf(book.view, 0).variant).toBe(1);
  const { covers } = await saveCovers(book, [chooseCover(book, 2)]);
  expect(covers).toMatchObject([{ inUse: true, art: { by: "model", model: "painter" } }]);
  const corner = await sharp(covers[0].thumbnail).raw().toBuffer();
  expect([...corner.subarray(0, 3)]).toEqual([0x20, 0x40, 0x60]);
});

test("a reference goes to the edits endpoint, with no language model and no key", async () => {
  const { book, seen } = await paintedBook();
  const reference = join(tempFolder(), "reference.png");
  writeFileSync(reference, await flat("red"));
  await orderCovers(book, { reference, volume: 1, description: "Eels." }, true);
  await runBook(book, { only: coverJob.is });
  expect(seen).toMatchObject([
    { url: "/v1/images/edits", key: undefined, body: expect.stringMatching(/Eels\..*image\/jpeg/s) },
  ]);
  expect([0, 1].map((volume) => coverOf(book.view, volume).art.by)).toEqual(["code", "model"]);
});

test("painting a cover says nothing of scenes", async () => {
  const { book, seen } = await paintedBook();
  const { code, stderr } = await serialist(dirname(book.path), "cover", "--model", "rehearsal");
  expect([code, seen.length]).toEqual([0, 1]);
  expect(stderr).not.toMatch(/scene \d+ of/);
});

test("a command gets its prompt as one argument, and a failure of any artist names its cause", async () => {
  const script = 'require("fs").writeFileSync(process.argv[2], Buffer.from("\\x89PNG" + process.argv[1], "latin1"))';
  const { text } = await paint({ command: [process.execPath, "-e", script, "{prompt}", "{output}"] });
  expect(Buffer.from(text, "base64").toString("latin1")).toBe("\x89PNGA $(ferry)");
  await expect(paint({ command: [join(tempFolder(), "absent")] })).rejects.toMatchObject({ kind: "account" });
  await expect(paint({ command: [process.execPath, "-p", "1"] })).rejects.toThrow("not a PNG");
  const failing = "console.error('No paint'); process.exit(3)";
  await expect(paint({ command: [process.execPath, "-e", failing] })).rejects.toThrow("No paint");
  const printed = await paint({
    command: [process.execPath, "-e", "fs.writeSync(1, Buffer.from('/9j/gP4=', 'base64'))"],
  });
  expect(printed.text).toBe("/9j/gP4=");
  const answered = async (...answer) => paint({ model: "m", base_url: (await imageServer(answer)).base_url });
  await expect(answered(429, {})).rejects.toMatchObject({ kind: "transient" });
  await expect(answered(400, { error: { message: "Too grim" } })).rejects.toThrow("Too grim");
  await expect(answered(200, { data: [{ url: "art.png" }] })).rejects.toThrow("b64_json");
});

test("a cover that cannot be made is refused before anything is recorded", async () => {
  const book = newBook({ title: "The Ferry" });
  const art = join(tempFolder(), "art.png");
  writeFileSync(art, (await flat("red")).subarray(0, 70));
  await expect(orderCovers(book, { art }, false)).rejects.toThrow("as an image");
  await expect(orderCovers(book, { direction: "red" }, false)).rejects.toThrow("[images]");
  expect(() => chooseCover(book, 1)).toThrow("Choose from 0.");
  // An unassigned character, which no font can have.
  await expect(orderCovers(newBook({ title: "A \u{50005}" }), {}, false)).rejects.toThrow(
    "No font on this machine can set",
  );
});

test("making covers leaves the author's choice in use, and a deleted cover's number is not used again", async () => {
  const book = newBook({ title: "The Ferry" });
  const shown = () =>
    coversOf(book.view)
      .map(({ variant, inUse }) => `${variant}${inUse ? "*" : ""}`)
      .join(" ");
  await orderCovers(book, { variants: 2 }, false);
  expect(shown()).toBe("0 1* 2");
  chooseCover(book, 2);
  await orderCovers(book, {}, false);
  expect(shown()).toBe("0 1 2* 3");
  for (const variant of [2, 3]) deleteCover(book, variant);
  expect(shown()).toBe("0* 1");
  await orderCovers(book, {}, false);
  expect(shown()).toBe("0 1 4*");
  expect(() => deleteCover(book, 0)).toThrow(/cannot be deleted/);
});
