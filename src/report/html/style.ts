/** The style sheet of a report, for light and dark screens, phones and paper. */
export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1f2933; --soft: #566270; --line: #dde1e6;
  --link: #1c62c4; --warn: #fff4d6; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #11151a; --card: #1b2129; --ink: #e6eaef; --soft: #a3aebb; --line: #323b46; --link: #7db3ff;
    --warn: #3d3110; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 16px/1.5 -apple-system, "Segoe UI", Roboto, Helvetica, Arial, sans-serif; }
main { max-width: 746px; margin: 0 auto; padding: 28px 12px 40px; }
h1 { margin: 0; font-size: clamp(1.5rem, 5vw, 2.1rem); line-height: 1.2; }
h2 { margin: 2.2rem 0 0.5rem; font-size: 1.25rem; }
p { margin: 0.5rem 0; }
a { color: var(--link); }
header p, main > p:not(.warning), footer, small, th { color: var(--soft); }
.kind { font-size: 0.8rem; font-weight: 600; letter-spacing: 0.06em; text-transform: uppercase; }
.warning { margin: 12px 0; padding: 10px 14px; border-left: 4px solid #d99a00; border-radius: 4px; background: var(--warn); }
.answer, figure > div, .scroll, pre { border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
.answer { margin: 16px 0; padding: 6px 16px; font-size: 1.15rem; }
.answer:empty { display: none; }
small { display: block; font-size: 0.78rem; }
figure { margin: 12px 0; break-inside: avoid; }
figure svg { display: block; width: 100%; height: auto; color: var(--ink); }
figure .paper { fill: var(--card); }
figcaption { font-size: 0.75rem; text-align: right; }
.narrow { display: none; }
@media (max-width: 580px) { .narrow { display: block; } .wide { display: none; } }
.scroll { margin: 12px 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 8px; text-align: left; vertical-align: top; }
th { font-size: 0.8rem; overflow-wrap: normal; vertical-align: bottom; }
td { border-top: 1px solid var(--line); }
td.text { min-width: 7em; }
td.bar { width: 50%; vertical-align: middle; }
td.bar div { height: 0.8em; background: #2f7de1; }
td b { font-weight: 500; }
.number { text-align: right; }
td.number { white-space: nowrap; }
summary { color: var(--link); cursor: pointer; }
pre { padding: 12px 14px; font-size: 0.85rem; white-space: pre-wrap; user-select: all; }
pre span { display: inline-block; }
footer { margin-top: 2rem; font-size: 0.85rem; }
footer a { display: inline-block; margin-left: 0.4em; }
`;
