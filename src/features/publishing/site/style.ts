/** Enough for prose on its own. A one-page copy carries this inline. */
export const READING_STYLE = `
:root {
  color-scheme: light dark;
  --paper: #faf6ee; --raised: #f2ebdd; --ink: #26211c; --quiet: #6d6357; --rule: #ded3c0; --accent: #94391f;
  --box: #eef2f3; --box-edge: #8fa9b6; --box-ink: #1f3947;
  --serif: "EB Garamond", "Iowan Old Style", "Palatino Linotype", Palatino, Georgia, serif;
  --sans: system-ui, "Segoe UI", Helvetica, Arial, sans-serif;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --paper: #171513; --raised: #221f1b; --ink: #e2dacb; --quiet: #a1978a; --rule: #38322b; --accent: #e5a476;
    --box: #18232a; --box-edge: #46687a; --box-ink: #c5dde9;
  }
}
* { box-sizing: border-box; }
html { font-size: clamp(1.2rem, 1.08rem + 0.5vw, 1.36rem); -webkit-text-size-adjust: 100%; }
body {
  margin: 0; background: var(--paper); color: var(--ink); font: 1rem/1.5 var(--serif); overflow-wrap: anywhere;
}
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; text-decoration-thickness: 1px; text-underline-offset: 0.18em; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 3px; }
h1, h2, h3 { margin: 0; font-weight: 400; line-height: 1.12; text-wrap: balance; }
strong, th { font-weight: 600; }
p { margin: 0; }
.label {
  display: block; color: var(--quiet); font: 400 0.66rem/1.5 var(--serif); letter-spacing: 0.2em; text-transform: uppercase;
}
.text { max-width: 31.5rem; margin: 0 auto; padding: 0 1.1rem 3rem; }
.chapter > :is(h1, h2) { padding: clamp(2rem, 9vw, 4.2rem) 0 2.2rem; font-size: 2rem; text-align: center; }
.chapter .label { margin-bottom: 0.7rem; color: var(--accent); }
.joint { font-size: 0; letter-spacing: 0; }
.scene { hyphens: auto; font-variant-numeric: oldstyle-nums; }
.scene > p + p, .scene + .scene > p:first-child { text-indent: 1.4em; }
.scene:first-of-type > p:first-child::first-line { font-variant-caps: small-caps; letter-spacing: 0.03em; }
hr { height: auto; margin: 1.4rem 0; border: 0; color: var(--accent); text-align: center; }
hr::before { content: "\\2022\\2003\\2022\\2003\\2022"; font-size: 0.8rem; }
blockquote { margin: 1rem 1.6rem; }
code { font-size: 0.78em; }
.box {
  margin: 1.2rem 0; padding: 0.7rem 0.9rem; overflow-x: auto; border: 1px solid var(--box-edge); border-radius: 6px;
  background: var(--box); color: var(--box-ink); font: 0.72rem/1.55 var(--sans); hyphens: manual; overflow-wrap: break-word;
}
.box > p { text-align: center; }
.box table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
.box :is(td, th) { padding: 0.25rem 0.4rem; text-align: start; vertical-align: top; }
.box tr + tr { border-top: 1px solid color-mix(in srgb, var(--box-edge) 35%, transparent); }
.box td[colspan]:only-child { font-weight: 600; text-align: center; }
.title-page { padding: 5rem 0 2.5rem; text-align: center; }
.title-page h1 { margin-bottom: 0.8rem; font-size: 2.6rem; }
.author { color: var(--quiet); font-size: 1.15rem; font-style: italic; }
.blurb p + p, .note p + p { margin-top: 0.6em; }
.note { margin: 2.5rem 0; padding: 1rem 1.2rem; border-radius: 6px; background: var(--raised); color: var(--quiet); font-size: 0.82rem; }
.author-note { margin: 1.6rem 0; }
.subtitle { font-size: 1.2rem; font-style: italic; }
.imprint { margin: 2rem 0; color: var(--quiet); font-size: 0.82rem; text-align: center; }
.leaf h2 { margin: 3rem 0 1rem; text-align: center; }
.leaf p + p, .imprint p + p { margin-top: 0.6em; }
.note h2 { margin-bottom: 0.4rem; color: var(--ink); font-size: 0.9rem; font-weight: 600; }
.contents { margin: 0.6rem 0 0; padding: 0; border-top: 1px solid var(--rule); list-style: none; }
.contents a {
  display: flex; gap: 0.2rem 1rem; align-items: baseline; justify-content: space-between;
  padding: 0.55rem 0; border-bottom: 1px solid var(--rule); color: inherit; line-height: 1.3;
}
.contents a:hover { color: var(--accent); text-decoration: none; }
.contents small { flex: none; color: var(--quiet); font-size: 0.75rem; }
@media print { html { font-size: 12pt; } body { background: none; } .chapter + .chapter { break-before: page; } }
`;

/** The faces that the site takes from the bundled font. */
export const FACES = [
  { face: "400Regular", weight: 400, style: "normal" },
  { face: "400Regular_Italic", weight: 400, style: "italic" },
  { face: "600SemiBold", weight: 600, style: "normal" },
] as const;

const fontFaces = FACES.map(
  ({ face, weight, style }) =>
    `@font-face { font-family: "EB Garamond"; font-weight: ${weight}; font-style: ${style}; font-display: swap; src: url("${face}.ttf"); }`,
);

export const SITE_STYLE = `${fontFaces.join("\n")}${READING_STYLE}
.rehearsal { padding: 0.4rem 1rem; background: var(--raised); color: var(--quiet); font-size: 0.75rem; font-style: italic; text-align: center; }
.bar { display: flex; gap: 1.5rem; justify-content: space-between; max-width: 48rem; margin: 0 auto; padding: 0.4rem 1.1rem; }
.bar a { padding: 0.6rem 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.bar a + a { flex: none; }
.wide { max-width: 48rem; margin: 0 auto; padding: clamp(0.5rem, 4vw, 2.4rem) 1.1rem 3rem; }
.cover {
  display: block; width: 100%; height: auto; aspect-ratio: 2 / 3; border-radius: 2px 5px 5px 2px; background: var(--raised);
  box-shadow: 0 0 0 1px #8882, 0 2px 4px #0003, 0 16px 32px -10px #0007;
}
.book { display: grid; grid-template-columns: 14rem minmax(0, 1fr); gap: 1.6rem 2.8rem; align-items: start; }
.book > .cover { position: sticky; top: 1.5rem; }
.book h1 { margin: 0.4rem 0 0.3rem; font-size: clamp(1.8rem, 5vw, 2.5rem); }
.book .blurb { margin-top: 1.1rem; }
.book nav { margin-top: 2.6rem; }
.tags { display: flex; flex-wrap: wrap; gap: 0.35rem; margin: 1.1rem 0 0; padding: 0; list-style: none; }
.tags li { padding: 0.05rem 0.6rem; border-radius: 1rem; background: var(--raised); color: var(--quiet); font-size: 0.75rem; }
.aside { margin-top: 0.8rem; color: var(--quiet); font-size: 0.8rem; }
.aside a { margin-inline-end: 1rem; white-space: nowrap; }
.actions { display: flex; flex-wrap: wrap; gap: 0.6rem; margin-top: 1.4rem; }
.button { padding: 0.45rem 1.2rem; border: 1px solid var(--rule); border-radius: 4px; font-size: 0.9rem; text-align: center; white-space: nowrap; }
.button:hover { border-color: var(--accent); text-decoration: none; }
.button.first { border-color: var(--accent); background: var(--accent); color: var(--paper); }
.turn { display: grid; grid-template-columns: 1fr 1fr; gap: 0.6rem; align-items: center; margin-top: 3rem; }
.turn p { color: var(--quiet); font-size: 0.9rem; font-style: italic; text-align: center; }
.heading { padding: 1.5rem 0 2.2rem; text-align: center; }
.heading h1 { margin-bottom: 0.6rem; font-size: 2.4rem; }
.colophon { margin-top: 1.6rem; color: var(--quiet); font-size: 0.72rem; text-align: center; }
.shelf {
  display: grid; grid-template-columns: repeat(auto-fit, minmax(7rem, 1fr)); gap: 2.2rem clamp(1rem, 4vw, 2rem);
  margin: 0; padding: 0; list-style: none; text-align: center;
}
@media (min-width: 42rem) { .shelf { grid-template-columns: repeat(auto-fit, 9.9rem); justify-content: center; } }
.shelf a { display: block; max-width: 12rem; margin: 0 auto; color: inherit; }
.shelf a:hover { color: var(--accent); text-decoration: none; }
.shelf h2 {
  display: -webkit-box; margin: 0.9rem 0 0.15rem; overflow: hidden; font-size: 1.05rem; line-height: 1.25;
  -webkit-box-orient: vertical; -webkit-line-clamp: 3;
}
.shelf .author { font-size: 0.85rem; }
.shelf .label { margin-top: 0.2rem; font-size: 0.58rem; }
@media (max-width: 42rem) {
  .book { grid-template-columns: minmax(0, 1fr); }
  .book > .cover { position: static; width: min(9rem, 24vh); margin: 0 auto; }
  .book header { text-align: center; }
  .actions .button { flex: 1; }
}
@media print { .bar, .turn { display: none; } }
`;
