import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.js';
import { isTimeName } from '../../src/fit/read/names.js';
import { parseTimes, readTimes } from '../../src/fit/read/times.js';
import { mean, TWELVE, write } from './support.js';

async function timesIn(text, choices) {
  return [...(await parseTimes(text, { blanks: 'skip', ...choices })).times];
}

describe('tables as people save them', () => {
  test.each([
    ['commas', 'trial,rt\n1,412\n2,1204\n3,530\n'],
    ['semicolons and decimal commas', 'trial;rt\r\n1;0,412\r\n2;1,204\r\n3;0,53\r\n'],
    ['decimal commas in the first column', 'rt;trial\n0,412;1\n1,204;2\n0,53;3\n'],
    ['quoted decimal commas', 'trial,rt\n1,"0,412"\n2,"1,204"\n3,"0,53"'],
    ['one column of decimal commas', 'Reaction time\n0,412\n1,204\n0,53\n'],
    ['one column of any name, under a title', 'My study\nspeed\n412\n1204\n530\n'],
    ['bare numbers', '412\n1204\nNA\n530\n'],
    ['tabs and bare CR', 'trial\tRT\r1\t412\r2\t1204\r3\t530\r'],
    ['mixed line ends and empty rows', 'trial,rt\r\n1,412\n\n  \n2,1204\r,\n3,530\n,\n'],
    ['a title that sounds like a column', 'Reaction times,,\n,,\ntrial,who,rt\n1,a,412\n2,a,1204\n3,a,530\n'],
    ['prose above the header', '# Saved Monday, June 3, by the lab\nRT unit: ms\nsep=;\nn;rt\n1;412\n2;1204\n3;530\n'],
    ['group names above the header', 'Design,Result\ntrial,rt\n1,412\n2,1204\n3,530\n'],
    ['a row of units', 'trial,rt\n,(s)\n1,0.412\n2,1.204\n3,0.53\n'],
    ['units in cells', 'trial,rt\n1,412 ms\n2,1.204 s\n3,530ms\n'],
    ['a thousands comma', 'trial,rt\n1,412\n2,"1,204"\n3,530\n'],
    ['a thousands point', 'trial;rt\n1;412\n2;1.204\n3;530\n'],
    ['a thousands point and a decimal comma', 'trial;rt\n1;412,0\n2;1.204,0\n3;530,0\n'],
    ['a thousands space', 'trial;rt\n1;412\n2;1\u202f204\n3;530\n'],
    ['a plain space for thousands', 'rt,price\n1 204,"1 806,0"\n412,618\n530,795\n'],
    ['text as the first value', 'who,rt\nann,timeout\nbo,412\ncy,1204\ndi,530\n'],
    ['doubled carriage returns', 'n,rt\r\r\n1,412\r\r\n2,1204\r\r\n3,530\r\r\n'],
    ['exponents and full-width digits', 'trial,rt\n1,4.12E-01\n2,１．２０４\n3,.53\n'],
    ['spaces around everything', 'trial , "rt" \n1, "412" \n2, 1204 \n3, 530\n'],
    ['summary rows', 'who,rt\nMax,412\nAnn,1204\nBo,530\nTotal,2146\nMean,715.3\n'],
    ['a condition that is called like a summary', 'who,rt\nmean,412\nkind,1204\nmean,530\n'],
    ['a repeated header', 'trial,rt\n1,412\n2,1204\ntrial,rt\n1,530\n'],
    ['comments between blocks', '#\n# Part one\nn rt\n1 412\n#\n# Part 2\n2 1204\n3 530\n'],
    ["NumPy's header", '# Saved today\n# trial rt\n1 412\n2 1204\n3 530\n'],
    ['a column that is called #', '# rt\n1 412\n2 1204\n3 530\n'],
    ['a code fence', '```csv\ntrial,rt\n1,412\n2,1204\n3,530\n```\n'],
    ['rows that stop early', 'trial,who,rt,note\n1,a,412\n2,a,1204\n3,a,530\n4\n'],
    ["R's row names", '"rt"\t"age"\n"1"\t412\t300\n"2"\t1204\t300\n"3"\t530\t301\n'],
    ['spaces', 'trial rt\n1 412\n2 1204\n3 530\n'],
    ['spaces that align columns', ' trial    rt\n     1   412\n     2  1204\n     3   530\n'],
    ["R's defaults", '"who" "rt"\n"1" "a b" 0.412\n"2" "c" 1.204\n"3" "c" NA\n"4" "c" 0.53\n'],
    ['line breaks and quotes in cells', 'text,rt\n"a\n""b"", c",412\n5" disc,1204\nx,530\n'],
    [
      'every way to write no response',
      'n,rt\n1,412\n2,\n3,NA\n4,NULL\n5,n/a\n6,0\n7,-1\n8,None\n9,0.000\n10,1204\n11,530\n',
    ],
    ['lists of key times', 'n,key.rt\n1,[0.412]\n2,"[1.204, 1.9]"\n3,[]\n4,[0.53]\n'],
    ['a JSON array', '[{"rt":412},{"rt":null},{},{"rt":"1204"},{"rt":530}]'],
    ['JSON numbers', '[412, 1204, 530]'],
    ['JSON lines', '{"rt":412}\n{"rt":1204}\r\n{"rt":530}\n'],
    ['a JSON array on each line', '[{"rt":412},{"rt":1204}]\n[{"rt":530}]\n'],
    ['JSON trials in an object', '{"version":1,"data":[{"rt":412},{"rt":1204},{"rt":530}]}'],
    ['JSON sessions', '[{"who":"a","trials":[{"rt":412},{"rt":1204}]},{"who":"b","trials":[{"rt":530}]}]'],
    ['JSON columns', '{"trial":[1,2,3],"rt":[0.412,1.204,0.53]}'],
  ])('%s', async (_name, text) => {
    expect(await timesIn(text)).toEqual([412, 530, 1204]);
  });

  test.each([
    ['UTF-8 with a BOM', (text) => Buffer.from(`\ufeff${text}`)],
    ['UTF-16LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['Latin-1', (text) => Buffer.from(text, 'latin1')],
  ])('%s', async (name, encode) => {
    const file = write(`${name}.csv`, encode('rt,who\n412,Zoë\n530,Zoë\n700,Bo\n'));
    expect([...(await readTimes(file, { where: ['who=zoë'] })).times]).toEqual([412, 530]);
  });

  test('a row of units is no trial, and a spoilt first value is no header', async () => {
    const units = await parseTimes('who,rt\n,ms\nann,40\nann.,60\n', { where: ['who=ann'] });
    expect(units).toMatchObject({ times: Float64Array.of(40, 60), unitFrom: 'label', skipped: { notChosen: 0 } });
    expect((await parseTimes('score,rt\n%,-\n50,400\n')).skipped.noResponse).toBe(0);
    expect(await parseTimes('rt\ninf\n400\n500\n', { blanks: 'skip' })).toMatchObject({
      column: 'rt',
      skipped: { unreadable: 1 },
    });
  });

  test('counts each kind of skipped row, and points at text', async () => {
    const read = await parseTimes('block,rt\n1,400\n1,500\n1,NA\n1,#DIV/0!\n1,-1\n2,600\n', {
      where: ['block=1'],
      blanks: 'skip',
    });
    expect(read.skipped).toEqual({ noResponse: 2, unreadable: 1, notChosen: 1 });
    expect(read.notes).toEqual([expect.stringContaining('"#DIV/0!" in row 5')]);
  });
});

describe('the programs that labs use', () => {
  test('PsychoPy: instruction keys have one value, practice is as plausible as the test', async () => {
    const text =
      'intro.rt,practice.rt,test.started,test.rt,\n9.5,,,,\n,0.9,,,\n,0.8,,,\n,,20.1,0.5,\n,,22.4,None,\n,,24.9,0.6,\n,,27.1,0.7,\n';
    await expect(parseTimes(text)).rejects.toThrow(
      'add --column test.rt (3 values) or --column practice.rt (2 values)',
    );
    expect(await timesIn(text, { column: 'TEST.RT' })).toEqual([500, 600, 700]);
  });

  test('OpenSesame: running means are no times, and each time is logged twice', async () => {
    const text =
      'average_response_time,avg_rt,response_time_keyboard,response_time,total_response_time\n400,400,400,400,400\n450,450,500,500,900\n';
    expect(await parseTimes(text)).toMatchObject({ column: 'response_time', times: Float64Array.of(400, 500) });
  });

  test('BIDS: other columns hold seconds too, and trial types are no screens', async () => {
    const text =
      'onset\tduration\ttrial_type\tresponse_time\n0.0\t1.5\tstop\t0.000\n2.5\t1.5\tgo\t0.401\n5.0\t1.5\tfail\t0.350\n7\t1.5\tgo\tn/a\n';
    expect(await parseTimes(text, { blanks: 'skip' })).toMatchObject({
      unit: 's',
      times: Float64Array.of(350, 401),
      notes: [],
    });
  });

  test('E-Prime table: three rows above the header, constants, clock readings', async () => {
    const rows = [
      'STRING INTEGER STRING STRING STRING',
      'EXPNAME SUBJECT VARIABLE VARIABLE VARIABLE',
      '1 1 1 2 2',
      'ExperimentName Subject Hello.RT Probe.RT Probe.RTTime',
      'x 1 5000 610 9001',
      'x 1 5000 NULL NULL',
      'x 1 5000 0 0',
      'x 1 5000 480 12007',
    ];
    const read = await parseTimes(rows.join('\r').replaceAll(' ', '\t'), { blanks: 'skip' });
    expect(read).toMatchObject({ column: 'Probe.RT', times: Float64Array.of(480, 610), skipped: { noResponse: 2 } });
  });

  test("E-Prime log: trials take labels from their block and header, but not the block's time", async () => {
    const frame = (level, ...lines) =>
      [`Level: ${level}`, '*** LogFrame Start ***', ...lines, '*** LogFrame End ***'].map(
        (line) => '\t'.repeat(level - 1) + line,
      );
    const text = [
      ...['*** Header Start ***', 'Subject: 7', '*** Header End ***'],
      ...frame(3, 'Probe.RT: 900'),
      ...frame(2, 'Part: practice', 'Pause.RT: 3000'),
      ...frame(3, 'Probe.RT: 510', 'Probe.RTTime: 80123'),
      ...frame(3, 'Probe.RT: 0'),
      ...frame(3, 'Probe.RT: 470'),
      ...frame(2, 'Part: main', 'Pause.RT: 2000'),
    ].join('\r\n');
    await expect(parseTimes(text)).rejects.toThrow('--column Probe.RT (3 values) or --column Pause.RT (2 values)');
    expect(await timesIn(text, { where: ['Part=main', 'Subject=7'] })).toEqual([470, 510]);
    expect(await timesIn(text, { column: 'Pause.RT' })).toEqual([2000, 3000]);
  });
});

describe('twelve times in awkward files', () => {
  const lines = (header, line) => [header, ...TWELVE.map((ms, i) => line(ms / 1000, i + 1))].join('\n').trim();
  async function expectTwelve(text, choices) {
    const times = await timesIn(text, choices);
    expect([times.length, mean(times)]).toEqual([12, expect.closeTo(445.917, 3)]);
  }

  test('a well-named column with one value does not win over the trials', async () => {
    const text = lines('start_key.rt,card,mouse.time\n8.25,,', (s, i) => `,c${i},[${s}]`);
    await expect(parseTimes(text)).rejects.toThrow('add --column mouse.time (12 values) or --column start_key.rt');
    await expectTwelve(text, { column: 'mouse.time' });
  });

  test('spaces separate the cells', () => expectTwelve(lines('id n rt', (s, i) => `7 ${i} ${s}`)));

  test.each([',', ';', '\t', ' '])('no header, and %j between cells', async (separator) => {
    const text = lines('', (s, i) => [7, i, i % 2, s].join(separator));
    await expect(parseTimes(text)).rejects.toThrow(/there is no header.*--column 4 \("0.405", ...\)/);
    await expectTwelve(text, { column: '4' });
    expect(await timesIn(text, { column: '4', where: ['3=1'] })).toHaveLength(6);
  });

  test.each([',', ' '])('no header, but comments, and %j between cells', async (separator) => {
    const text = lines(
      '#\n# First half',
      (s, i) => `${i === 7 ? '#\n# Half 2\n' : ''}${[i, 1000 * s].join(separator)}`,
    );
    await expect(parseTimes(text)).rejects.toThrow('there is no header');
    await expectTwelve(text, { column: '2' });
  });

  const inThrees = [0, 3, 6, 9].map((from) => TWELVE.slice(from, from + 3));

  test.each([[['a', 'b', 'Q&A']], [['2', 'b', '4', 'a']], ['a&b&4']])('in several columns, as %j', (column) =>
    expectTwelve(stringify([['who', 'a', 'b', 'Q&A'], ...inThrees.map((times, i) => [i, ...times])]), { column }),
  );

  test.each([[['', '']], [['Unnamed: 2', 'Unnamed: 3']]])('under one name and then %j', async (nameless) => {
    const text = stringify([
      ['word', 'key.rt_raw', ...nameless, 'order'],
      ...inThrees.map((times, i) => ['w', ...times, i]),
    ]);
    for (const column of [undefined, 'key.rt_raw']) {
      await expect(parseTimes(text, { column })).rejects.toThrow(
        'add --column 2 --column 3 --column 4 to take them all',
      );
    }
    await expectTwelve(text, { column: ['2', '3', '4'] });
    expect(await timesIn(text, { column: '2' })).toHaveLength(4);
  });

  test.each([
    ['JSON', JSON.stringify(inThrees.map((rts, who) => ({ who, rts })))],
    ['CSV', stringify([['who', 'rts'], ...inThrees.map((rts, who) => [who, `[${rts.join(', ')}]`])])],
  ])('in lists, in %s', async (_, text) => {
    await expect(parseTimes(text)).rejects.toThrow('hold several times; add --lists all');
    await expectTwelve(text, { lists: 'all' });
    expect(await timesIn(text, { lists: 'first' })).toEqual([405, 426, 507, 600]);
  });

  test("Python's NaN is no response, and stays as it is within text", async () => {
    const text = `[${TWELVE.map((ms) => `{"who": "a \\" NaN", "rt": ${ms}}`)}, {"who": "b", "rt": NaN}]`;
    await expectTwelve(text, { where: ['who=a " NaN'] });
    expect((await parseTimes(text)).skipped).toEqual({ noResponse: 1, unreadable: 0, notChosen: 0 });
  });
});

describe('trials without a time', () => {
  const answered = TWELVE.map((ms, i) => `${i},space,1,${ms}`).join('\n');
  const inTable = (...rows) => `trial,key,correct,rt\n${rows.join('\n')}\n${answered}\n`;

  test.each([
    ['NA', inTable('20,NA,NA,NA', '21,NA,NA,NA')],
    ['empty cells', inTable('20,,0,', '21,,0,')],
    ['codes', inTable('20,None,0,0', '21,None,0,-1')],
    ['words', inTable('20,None,0,timeout', '21,None,0,too slow')],
    ['empty lines of a lone column', `rt\n\n${TWELVE.join('\n').replace('\n', '\n\n\n')}\n\n\n`],
    ['nulls', JSON.stringify([null, null, ...TWELVE])],
  ])('over a tenth, as %s, must be called misses or skipped', async (_, text) => {
    await expect(parseTimes(text)).rejects.toThrow(/2 of 14 trials have no time; add --blanks miss .* --blanks skip/);
    expect(await parseTimes(text, { blanks: 'miss' })).toMatchObject({ times: { length: 12 }, misses: 2 });
    expect(await parseTimes(text, { blanks: 'skip' })).toMatchObject({ times: { length: 12 }, misses: 0 });
  });

  test('up to a tenth are skipped, and rows that were not chosen do not count', async () => {
    expect(await parseTimes(inTable('20,,0,'))).toMatchObject({ skipped: { noResponse: 1 }, misses: 0 });
    expect((await parseTimes(inTable('20,,0,', '21,,0,'), { where: ['correct=1'] })).times).toHaveLength(12);
  });

  test('rows of instructions and of practice are no trials', async () => {
    const rows = ['hello,,,,,,', 'ready,,,,,,', ',800,1,a,go,1,', ',900,2,a,go,1,', ',,3,a,None,0,'];
    const trials = TWELVE.map((ms, i) => `,,${i},a,go,1,${ms}`);
    const text = ['text,practice.rt,n,word,key,correct,test.rt', ...rows, ...trials].join('\n');
    expect((await parseTimes(text, { column: 'test.rt' })).times).toHaveLength(12);
    expect((await parseTimes(text, { column: 'test.rt', blanks: 'miss' })).misses).toBe(1);
  });
});

test('names of time columns', () => {
  const yes = [
    'rt',
    'RTs',
    'RTms',
    'rt_ms',
    'key_resp_2.rt',
    'Stim.RT[Trial]',
    'ReactionTime',
    'Response time (s)',
    'latency',
    'goRT',
  ];
  const no = ['Stim.RTTime', 'STIM.RTTIME', 'avg_rt', 'log_rt', 'start', 'part', 'time_elapsed', 'response', ''];
  expect([...yes, ...no].filter(isTimeName)).toEqual(yes);
});

test.each([
  [['who=ann'], [400, 500]],
  [
    ['who=ann', 'who=bo'],
    [400, 500, 600],
  ],
  [['who!=ann'], [600, 700]],
  [['who=ann', 'ok=1'], [400]],
  [['WHO = Cy Lee'], [700]],
])('where %j', async (where, expected) => {
  expect(await timesIn('who,ok,rt\nann,1.0,400\n ANN ,0,500\nbo,1,600\ncy\u00a0lee,1,700\n', { where })).toEqual(
    expected,
  );
});

test.each([
  ['rt\n"1,204"\n"1,530"\n', {}, [1204, 1530]],
  ['rt\n"1,204"\n"1,530"\n', { unit: 'ms' }, [1204, 1530]],
  ['rt\n412.125\n1.204\n530.5\n', { unit: 'ms' }, [1.204, 412.125, 530.5]],
  ['rt_ms\n40\n60\n', {}, [40, 60]],
  ['rt\n40\n60\n', { unit: 'Seconds' }, [40_000, 60_000]],
])('units of %j with %j', async (text, choices, expected) => {
  expect(await timesIn(text, choices)).toEqual(expected);
});

test.each([
  ['', {}, 'the file is empty'],
  ['trial,rt\n', {}, 'no rows of data'],
  ['[]', {}, 'there are no trials'],
  ['1,412\n2,530\n', {}, 'no header'],
  ['1 412\n2 530\n', {}, 'no header'],
  ['who n rt\na 1 412\nb 2 500\nc 530\n', {}, 'row 4 has 2 cells of 3'],
  ['PK\u0003\u0004', {}, 'not a text file'],
  ['Reaction times,\ntrial,speed\n101,412\n102,530\n', {}, 'add --column NAME with "trial" or "speed"'],
  ['trial,rt\n1,412\n', { column: 'rtt' }, 'did you mean "rt"?'],
  ['rt,rt\n412,600\n530,700\n', {}, 'add --column 1 (2 values) or --column 2 (2 values)'],
  ['n,rt\n1,412\n# 2,9000\n3,530\n', {}, 'row 3 begins with #, but holds a time'],
  ['n,rt\n1,400\n2,500\nMean,450\n3,530\n', {}, "add --where 'n!=Mean' if it is a summary"],
  ['rt\n400\n', { blanks: 'mis' }, 'did you mean "miss"?'],
  ['trial,rt\n1,0,412\n2,0,530\n', {}, 'row 2 has 3 cells but the header has 2'],
  ['who,rt\na,412\n"b,530\nc,600\n', {}, 'row 3 has a quote that is not closed'],
  ['who,rt\na,412\n"b,530\n"c,600\nd,700\n', {}, 'row 3 has a quote that is not closed'],
  ['n,rt\n101,412\nrt,n\n530,102\n', {}, 'row 3 is a second header'],
  ['trial,rt\n1,fast\n2,slow\n3,400\n', {}, 'more text than times, such as "fast" in row 2'],
  ['trial,rt\n1,NA\n2,0\n', {}, 'holds no time above 0'],
  ['rt\n25.5\n40.5\n', {}, 'add --unit ms or --unit s'],
  ['rt\n0.4\n0.5\n0.6\n450\n500\n', {}, 'cannot tell the unit'],
  ['rt\n1\n2\n3\n', {}, 'cannot tell the unit'],
  ['rt_ms\n0.4\n0.5\n', {}, 'labelled as milliseconds, but its values look like seconds'],
  ['rt\n400\n1e300\n', { unit: 'ms' }, 'over an hour'],
  ['rt\n400\n', { unit: 'min' }, 'ms or s, not "min"'],
  ['who,rt\nann,400\n', { where: ['who'] }, 'KEY=VALUE'],
  ['who,rt\nann,400\n', { where: ['who!=an'] }, 'no row has "an" in column "who"; choose from "ann"'],
  ['[{"rt":400},]', {}, 'not valid JSON'],
  ['{"a":[{"rt":400}],"b":[{"rt":500}]}', {}, '"a" and "b" are all lists of records'],
])('refuses %j with %j', async (text, choices, message) => {
  await expect(parseTimes(text, choices)).rejects.toThrow(message);
});

describe('fuzzing', { tags: ['slow'] }, () => {
  test('any text gives sorted times above 0, or one printable line', async () => {
    const piece = fc.constantFrom(
      ...'rt|a.rt|task|,|;|\t|\n|\r|"| |0|412|1,204|0.5|-1|1e999|NA|ms|Total|[|]|{"rt":|}|\u001b|__proto__|*** LogFrame Start ***\n|Level: |: '.split(
        '|',
      ),
    );
    const text = fc.oneof(
      fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => pieces.join('')),
      fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => `task,rt\na,400\n${pieces.join('')}`),
      fc.json(),
      fc.string({ unit: 'binary' }),
    );
    await fc.assert(
      fc.asyncProperty(text, async (content) => {
        const read = await parseTimes(content).catch((error) => error);
        if (read instanceof Error) {
          expect(read).toBeInstanceOf(InputError);
          expect(read.message).not.toMatch(/\p{Cc}/u);
        } else {
          expect(read.times.length).toBeGreaterThan(0);
          expect(read.times.every((ms, i) => ms > 0 && ms < Infinity && !(ms < read.times[i - 1]))).toBe(true);
        }
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('a table reads the same however it is saved, whatever its other cells hold', async () => {
    const row = fc.tuple(
      fc.option(fc.integer({ min: 100, max: 999 }), { freq: 5 }),
      fc.string({ unit: fc.constantFrom(...'ab1 ,;\t\n"é') }),
    );
    const style = fc.record({
      delimiter: fc.constantFrom(',', ';', '\t'),
      record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
      quoted: fc.boolean(),
      spell: fc.constantFrom(
        String,
        (ms) => String(ms / 1000),
        (ms) => String(ms / 1000).replace('.', ','),
      ),
      title: fc.constantFrom('', 'Reaction times, June\n\n', '# a; b; c; d\n'),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(row), style, async (rest, { spell, title, ...options }) => {
        const rows = [[500, ''], ...rest];
        const records = [
          ['trial', 'note', 'rt'],
          ...rows.map(([ms, note], i) => [i, `x${note}`, ms ? spell(ms) : 'NA']),
        ];
        const read = await parseTimes(title + stringify(records, { ...options, quoted_match: /\n/ }), {
          column: 'rt',
          blanks: 'skip',
          pool: true,
        });
        expect([...read.times]).toEqual(rows.flatMap(([ms]) => ms ?? []).sort());
        expect(read.times.length + read.skipped.noResponse).toBe(rows.length);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

test.each([
  ['ms\n412\n388\n530\n', [388, 412, 530]],
  ['s\n12\n11\n13\n', [11_000, 12_000, 13_000]],
  ['rt\nms\n412\n388\n530\n', [388, 412, 530]],
])('a lone column may be headed by its unit: %j', async (text, times) => {
  expect([...(await parseTimes(text)).times]).toEqual(times);
});
