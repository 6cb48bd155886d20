/** A YAML or JSON document as a tree whose every part knows its line and key, so that errors can name them. */
import { isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, visit } from 'yaml';
import type { ZodObject, ZodType, z } from 'zod';
import { InputError, messageOf } from '../../base/errors.js';
import { pickName } from '../../base/names.js';
import type { Value } from '../../base/options.js';
import { grouped, printable, quote } from '../../base/text.js';

/** More than a file within the size limit can hold without aliases. Aliases are followed lazily, against this budget. */
const MAX_PARTS = 600_000;
const DEEPEST_MERGE = 20;

interface Context {
  readonly name: string;
  readonly text: string;
  readonly lines: LineCounter;
  readonly targets: Map<Node, Node | undefined>;
  parts: number;
}

export type Entry = readonly [key: string, part: Part];

export class Part {
  private readonly node: unknown;

  constructor(
    private readonly context: Context,
    node: unknown,
    /** The keys that lead here, such as "axes.players". */
    readonly path: string,
    private readonly offset: number,
  ) {
    this.node = isAlias(node) ? context.targets.get(node) : node;
    if (isAlias(node) && this.node === undefined) this.fail(`${quote(`*${node.source}`)} names no anchor; quote it`);
    if (++context.parts > MAX_PARTS) this.fail(`aliases expand to over ${grouped(MAX_PARTS)} values; use fewer`);
  }

  get line(): number {
    return this.context.lines.linePos(this.offset).line;
  }

  get kind(): 'map' | 'list' | 'value' | 'empty' {
    if (isMap(this.node)) return 'map';
    if (isSeq(this.node)) return 'list';
    return isScalar(this.node) && this.node.value !== null ? 'value' : 'empty';
  }

  fail(message: string): never {
    const key = this.path === '' ? '' : `, at ${printable(this.path.slice(0, 120))}`;
    throw new InputError(`${this.context.name} line ${this.line}${key}: ${message}`);
  }

  /** Runs a check of this part, and puts the line and key before its complaint. */
  check<Result>(read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      if (error instanceof InputError) this.fail(error.message);
      throw error;
    }
  }

  /** A number that YAML would respell, such as the seed 007, stays as it was typed. */
  value(): Value {
    if (!isScalar(this.node) || this.node.value === null) {
      this.fail(this.kind === 'empty' ? 'the value is missing; give one' : `give one value here, not a ${this.kind}`);
    }
    const { value, source = '' } = this.node;
    if (typeof value === 'number') return String(value) === source.replace(/\.0$/, '') ? value : source;
    return typeof value === 'boolean' ? value : String(value);
  }

  /** Its value, or one that stands in for it, as the schema reads it. */
  read<Data>(schema: ZodType<Data>, given = this.value()): Data {
    const { data, error } = schema.safeParse(given);
    return error ? this.fail(error.issues[0].message) : data;
  }

  /** A map of single values, as the schema reads it. */
  readFields<Schema extends ZodObject>(schema: Schema): z.output<Schema> {
    const fields = nameEntries(this.entries(), Object.keys(schema.shape));
    const { data, error } = schema.safeParse(Object.fromEntries([...fields].map(([key, part]) => [key, part.value()])));
    if (!error) return data;
    const [{ path, message }] = error.issues;
    return (fields.get(String(path[0])) ?? this).fail(message);
  }

  /** The items of a list. Anything else counts as a list of one. */
  items(): Part[] {
    if (!isSeq(this.node)) return [this];
    return this.node.items.map((item) => {
      const start = (item as Node | null)?.range?.[0] ?? this.offset;
      const part = new Part(this.context, item, this.path, start);
      if (/^\d,0\d\d(?![\d.])/.test(this.context.text.slice(start - 2, start + 4))) {
        part.fail('a comma separates the items of a list, so write 1000 or 1k for 1,000');
      }
      return part;
    });
  }

  /** The entries of a map, in the file's order, with those of any `<<` merge. Nothing at all is an empty map. */
  entries(depth = 0): Entry[] {
    if (this.kind === 'empty') return [];
    if (!isMap(this.node)) this.fail(`give "key: value" lines here, not a ${this.kind}`);
    if (depth > DEEPEST_MERGE) this.fail('"<<" merges a map into itself, or too deeply; write the keys out');
    const merged = new Map<string, Part>();
    const own = new Map<string, Part>();
    for (const pair of this.node.items) {
      const start = (pair.key as Node | null)?.range?.[0] ?? this.offset;
      const key = String(new Part(this.context, pair.key, this.path, start).value());
      const path = key === '<<' ? this.path : this.path === '' ? key : `${this.path}.${key}`;
      const part = new Part(this.context, pair.value, path, start);
      if (own.has(key)) part.fail(`this key is also on line ${own.get(key)?.line}; keep one`);
      own.set(key, part);
    }
    // A map's own keys win over merged ones, and an earlier merged map wins over a later one.
    for (const [key, part] of (own.get('<<')?.items() ?? []).flatMap((item) => item.entries(depth + 1))) {
      if (!own.has(key) && !merged.has(key)) merged.set(key, part);
    }
    own.delete('<<');
    return [...merged, ...own];
  }
}

/** The entries by the usual spellings of their keys, which must be among `known`. */
export function nameEntries(entries: readonly Entry[], known: readonly string[]): Map<string, Part> {
  const named = new Map<string, Part>();
  for (const [typed, part] of entries) {
    const key = part.check(() => pickName(typed, known, 'key'));
    if (named.has(key)) part.fail(`this key is also on line ${named.get(key)?.line}; keep one`);
    named.set(key, part);
  }
  return named;
}

const SYNTAX_ADVICE: Record<string, string> = {
  TAB_AS_INDENT: 'YAML cannot be indented with tabs; use spaces',
  MULTIPLE_DOCS: 'a second document begins here; keep one experiment in a file',
  TAG_RESOLVE_FAILED: 'a value that begins with "!" is a YAML tag, which means nothing here; quote or remove it',
  RESOURCE_EXHAUSTION: 'the file is nested too deeply; flatten it',
};

/** Quoted text and YAML comments, which are skipped, or the start of a JavaScript comment. */
const COMMENT_TOKENS = /"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'|(?<!\S)#.*|(?<![^\s,[\]{}"\d])(\/[/*])/g;

/** Refuses what comes along when a file is copied from a chat or from code. YAML would take it for keys or values. */
function refusePastedMarks(context: Context, isMalformed: boolean): void {
  const { text } = context;
  const fence = text.search(/^(?:```|~~~)/m);
  if (fence >= 0) new Part(context, null, '', fence).fail('this line is a Markdown code fence; remove both fences');
  if (!isMalformed && !/^[{/]/.test(text.trimStart())) return;
  for (const { 1: comment, index } of text.matchAll(COMMENT_TOKENS)) {
    if (comment)
      new Part(context, null, '', index).fail(`a ${comment} comment is not YAML or JSON; remove it, or use #`);
  }
}

/** `name` names the file in errors. JSON is read as the YAML that it also is. */
export function readDocument(given: string, name: string): Part {
  // Text copied from a web page has no-break spaces, which YAML would take as part of a key.
  const text = given
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00a0', ' ');
  const context: Context = { name, text, lines: new LineCounter(), targets: new Map(), parts: 0 };
  const anchors = new Map<string, Node>();
  try {
    // The library's own check for repeated keys takes quadratic time.
    const document = parseDocument(text, { lineCounter: context.lines, uniqueKeys: false, prettyErrors: false });
    refusePastedMarks(context, document.errors.length > 0);
    const unknownTags = document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED');
    for (const { code, message, pos } of [...document.errors, ...unknownTags]) {
      const advice =
        SYNTAX_ADVICE[code] ?? `this is not YAML or JSON (${printable(message.slice(0, 150))}); correct it`;
      new Part(context, null, '', pos[0]).fail(advice);
    }
    visit(document, {
      Node(_key, node) {
        if (isAlias(node)) context.targets.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
    return new Part(context, document.contents, '', document.contents?.range[0] ?? 0);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const advice = error instanceof RangeError ? SYNTAX_ADVICE.RESOURCE_EXHAUSTION : printable(messageOf(error));
    throw new InputError(`${name} cannot be read: ${advice}`);
  }
}
