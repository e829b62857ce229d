import { type Chance, chance } from "../../prose/chance.ts";
import { range } from "../edition.ts";

/** From the darkest to the lightest. The title stands on `night`, and the author on `ground`. */
type Palette = readonly [ground: string, night: string, dusk: string, glow: string, light: string];

const PALETTES: Palette[] = [
  ["#0a1020", "#14213f", "#5b4470", "#e8845c", "#ffe2ad"],
  ["#05161a", "#0a2e36", "#1f6b6b", "#d9b56a", "#fbf0cf"],
  ["#190a12", "#3a1022", "#8f2f3a", "#ef9450", "#ffe6b8"],
  ["#0b0d1c", "#191b45", "#474a9c", "#d78fb0", "#ffe9df"],
  ["#0a130d", "#14291d", "#42633a", "#cfb65c", "#f8f2cc"],
  ["#08111b", "#10263d", "#2e6288", "#8fc8cf", "#f2faf3"],
  ["#130e0c", "#27201e", "#7a4329", "#e2a03f", "#fdecc2"],
  ["#130a1b", "#2a1440", "#7c3569", "#f07f6e", "#ffe4c4"],
];

/** The picture is drawn 1,000 units wide, and as tall as the cover's shape makes it. */
interface Canvas {
  height: number;
  palette: Palette;
  choose: Chance;
}

function mix(from: string, to: string, share: number): string {
  const channel = (colour: string, at: number) => Number.parseInt(colour.slice(at, at + 2), 16);
  const mixed = [1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - share) + channel(to, at) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

function gradient(id: string, ...stops: [offset: number, colour: string][]): string {
  const each = stops.map(([offset, colour]) => `<stop offset="${offset}" stop-color="${colour}"/>`);
  return `<linearGradient id="${id}" x2="0" y2="1">${each.join("")}</linearGradient>`;
}

const between = (choose: Chance, least: number, most: number): number => least + choose.fraction() * (most - least);

function sky({ height, palette: [, night, dusk, glow], choose }: Canvas, horizon: number): string {
  const stars = range(1, 70).map(
    () =>
      `<circle cx="${between(choose, 0, 1000)}" cy="${between(choose, 0, height * 0.5)}" r="${between(choose, 0.6, 1.7)}" fill="#fff" opacity="${between(choose, 0.1, 0.5)}"/>`,
  );
  return `${gradient("sky", [0.12, night], [horizon - 0.2, dusk], [horizon, glow])}<rect width="1000" height="${height}" fill="url(#sky)"/>${stars.join("")}`;
}

const sun = (x: number, y: number, radius: number, colour: string): string =>
  [1.95, 1.58, 1.26, 1]
    .map(
      (scale) =>
        `<circle cx="${x}" cy="${y}" r="${radius * scale}" fill="${colour}" opacity="${scale > 1 ? 0.07 : 1}"/>`,
    )
    .join("");

/** Heights from one edge to the other, by displacing midpoints. */
function skyline(choose: Chance, roughness: number): number[] {
  let heights = range(0, 3).map(() => between(choose, -1, 1));
  for (let reach = 0.7; heights.length < 150; reach *= roughness) {
    heights = heights
      .flatMap((y, i, all) => [y, (y + (all[i + 1] ?? y)) / 2 + between(choose, -reach, reach)])
      .slice(0, -1);
  }
  return heights;
}

function ridges(canvas: Canvas): string {
  const { height, palette, choose } = canvas;
  const [ground, , dusk, glow, light] = palette;
  const layers = range(0, 5).map((i) => {
    const base = height * (0.645 + i * 0.043);
    const points = skyline(choose, 0.5).map(
      (y, x, all) => `${(x * 1000) / (all.length - 1)},${base + y * (62 - i * 6)}`,
    );
    const colour = i < 2 ? mix(glow, dusk, 0.55 + i * 0.4) : mix(dusk, ground, (i - 1) / 4);
    return `${gradient(`ridge${i}`, [0, colour], [0.5, mix(colour, glow, 0.3 - i * 0.06)])}<polygon points="${points.join(" ")} 1000,${height} 0,${height}" fill="url(#ridge${i})"/>`;
  });
  return (
    sky(canvas, 0.68) +
    sun(between(choose, 330, 670), height * 0.575, between(choose, 105, 140), light) +
    layers.join("")
  );
}

function tide(canvas: Canvas): string {
  const { height, palette, choose } = canvas;
  const [ground, night, dusk, glow, light] = palette;
  const horizon = height * 0.66;
  const radius = between(choose, 150, 190);
  const glints = range(1, 30).flatMap((row) => {
    const y = horizon + (row / 30) ** 1.45 * height * 0.19;
    return range(0, 3).map((i) => {
      const width = i === 0 ? radius * between(choose, 0.9, 1.9) * (1 - row / 36) : between(choose, 20, 110);
      const centre = 500 + between(choose, -1, 1) * (i === 0 ? 8 + row * 2 : 480);
      return `<rect x="${centre - width / 2}" y="${y}" width="${width}" height="${1.5 + row / 8}" rx="3" fill="${i === 0 ? light : glow}" opacity="${(i === 0 ? 0.95 : 0.3) * (1 - row / 36)}"/>`;
    });
  });
  const sea = `${gradient("sea", [0, dusk], [0.35, night], [0.8, ground])}<rect y="${horizon}" width="1000" height="${height - horizon}" fill="url(#sea)"/>`;
  return (
    sky(canvas, 0.66) + sun(500, horizon - radius * between(choose, 0.2, 0.6), radius, light) + sea + glints.join("")
  );
}

function orrery({ height, palette: [ground, night, dusk, glow, light], choose }: Canvas): string {
  const line = `fill="none" stroke="${glow}"`;
  const rays = range(0, 119).map(
    (i) =>
      `<path d="M0 292V${i % 10 === 0 ? 345 : i % 2 ? 304 : 318}" ${line} stroke-width="2" transform="rotate(${i * 3})"/>`,
  );
  const orbits = [128, 168, 208, 248].map(
    (radius, i) =>
      `<circle r="${radius}" ${line} stroke-width="${i % 2 ? 2.4 : 1.6}"${i % 2 ? ' stroke-dasharray="1 9" stroke-linecap="round"' : ""}/>
<circle cx="${radius}" r="${between(choose, 9, 19)}" fill="${i % 2 ? glow : light}" stroke="${night}" stroke-width="5" transform="rotate(${i * 137 + between(choose, 0, 90)})"/>`,
  );
  const echoes = range(1, 12).map((i) => `<circle r="${330 + i * 62}" ${line} opacity="${0.2 - i * 0.014}"/>`);
  return `<radialGradient id="halo" gradientUnits="userSpaceOnUse" cx="500" cy="${height * 0.63}" r="${height * 0.66}"><stop stop-color="${dusk}"/><stop offset="0.5" stop-color="${night}"/><stop offset="1" stop-color="${ground}"/></radialGradient>
${gradient("disc", [0, light], [1, glow])}<rect width="1000" height="${height}" fill="url(#halo)"/>
<g transform="translate(500 ${height * 0.63})">${echoes.join("")}<circle r="284" fill="${ground}" fill-opacity="0.35" stroke="${glow}" stroke-width="4"/>${rays.join("")}${orbits.join("")}${sun(0, 0, 62, light)}<circle r="78" fill="url(#disc)"/></g>`;
}

function doorway({ height, palette: [ground, night, dusk, glow, light], choose }: Canvas): string {
  const floor = height * 0.76;
  const pointed = choose.fraction() < 0.5;
  const arch = (half: number, top: number) => {
    const [radius, spring] = pointed ? [half * 1.5, top + half * Math.SQRT2] : [half, top + half];
    return `M${500 - half} ${floor}V${spring}A${radius} ${radius} 0 0 1 500 ${top}A${radius} ${radius} 0 0 1 ${500 + half} ${spring}V${floor}Z`;
  };
  const tones = [0.14, 0.32, 0.6, 1].map((share) => mix(night, dusk, share)).concat(mix(dusk, glow, 0.5), glow, light);
  const arches = tones.map(
    (tone, i) => `<path d="${arch(396 - i * 53, floor - (height * 0.39 - i * 53))}" fill="${tone}"/>`,
  );
  const steps = range(0, 6).map((i) => {
    const half = 78 + (i + 1) * 38;
    return `<rect x="${500 - half}" y="${floor + i * (15 + i * 1.3)}" width="${half * 2}" height="${11 + i * 2}" fill="${mix(glow, ground, i / 7.4)}"/>`;
  });
  const x = 500 + between(choose, -22, 22);
  const walker = `<circle cx="${x}" cy="${floor - 80}" r="8.5" fill="${ground}"/><path d="M${x - 17} ${floor}l6 -60q11 -20 22 0l6 60z" fill="${ground}"/>`;
  return `${gradient("wall", [0, mix(ground, night, 0.5)], [0.5, night])}<rect width="1000" height="${height}" fill="url(#wall)"/>${arches.join("")}<rect y="${floor}" width="1000" height="${height - floor}" fill="${ground}"/>${steps.join("")}${walker}`;
}

const MOTIFS = [ridges, tide, orrery, doorway];

/** A picture as SVG, from the book's seed alone. Variants in a row differ in both motif and colours. */
export function abstractArt(seed: number, variant: number, width: number, height: number): string {
  const choose = chance("cover", seed);
  const motif = choose.shuffle(MOTIFS)[variant % MOTIFS.length] ?? ridges;
  const palette = choose.shuffle(PALETTES)[
    (variant + Math.floor(variant / PALETTES.length)) % PALETTES.length
  ] as Palette;
  const canvas = { height: (1000 * height) / width, palette, choose: chance("cover", seed, variant) };
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 1000 ${canvas.height}">${motif(canvas)}</svg>`;
}
