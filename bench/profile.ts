/** `npm run bench:profile`: where a worker's time goes, by V8's sampling profiler. A function includes what it inlines. */
import { readdirSync, readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { join } from 'node:path';
import { asUserFile, machine, scratch, snaplab } from './measure.js';

type Case = readonly [game: string, players: number, games: string, userStrategy?: string];

const CASES: readonly Case[] = [
  ['snap', 2, '2M'],
  ['snap', 4, '200k'],
  ['easy-snap', 2, '6M'],
  ['exploding-snap', 4, '8M'],
  ['exploding-snap', 4, '8M', 'random'],
];
const SMALLEST_SHARE = 0.01;

/** The function that was running at each sample taken while games were played. */
function listSamples({ nodes, samples = [] }: Profiler.Profile): string[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const names = new Map<number, string>();
  const visit = (
    { id, callFrame: { functionName }, children = [] }: Profiler.ProfileNode,
    isPlaying: boolean,
  ): void => {
    // A kernel's functions are named by their whole path.
    if (isPlaying) names.set(id, functionName.split('/').slice(-2).join('/'));
    const playsGames = isPlaying || functionName === 'playBatch';
    for (const child of children) visit(byId.get(child) as Profiler.ProfileNode, playsGames);
  };
  visit(nodes[0], false);
  return samples.flatMap((id) => names.get(id) ?? []);
}

console.log(machine());
for (const [game, players, games, userStrategy] of CASES) {
  const folder = scratch();
  const flags = ['--game', game, '--players', players, '--games', games, '--seats', 'fixed', '--workers', 1];
  if (userStrategy) flags.push('--player', asUserFile(userStrategy));
  await snaplab(['run', ...flags], ['--cpu-prof', '--cpu-prof-dir', folder]);
  const samples = readdirSync(folder).flatMap((file) =>
    listSamples(JSON.parse(readFileSync(join(folder, file), 'utf8'))),
  );
  const shares = new Map<string, number>();
  for (const name of samples) shares.set(name, (shares.get(name) ?? 0) + 1 / samples.length);
  console.log(`\n${game}, ${players} players${userStrategy ? ", user's .ts" : ''}`);
  for (const [name, share] of [...shares].sort((a, b) => b[1] - a[1])) {
    if (share >= SMALLEST_SHARE) console.log(`${`${Math.round(100 * share)}%`.padStart(5)}  ${name}`);
  }
}
