#!/usr/bin/env bash
# Installs the package outside the checkout, from `npm pack` and from a git URL, and uses it as a user would.
# The commands are those of docs/library.md. .ci/tools.sh installs the newest Node, npm 12 and pnpm.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A folder with no package.json and no copy of snaplab.
mkdir "$work/elsewhere"
cat >"$work/elsewhere/mine.ts" <<'TS'
import { defineStrategy, type Move } from 'snaplab';

export default defineStrategy({
  name: 'mine',
  description: 'Plays its first legal card.',
  family: 'exploding-snap',
  create: () => ({ choose: (view): Move => view.move(0) }),
});
TS

# check NAME COMMAND...
check() {
  mkdir "$work/$1"
  cd "$work/$1"
  echo '{ "private": true, "type": "module" }' >package.json
  "${@:2}"
  node_modules/.bin/snaplab run --game exploding-snap --player ../elsewhere/mine.ts --player random --games 1k --out out >/dev/null
  grep -q '^1,mine,mine,1000,' out/wins.csv

  cp ../elsewhere/mine.ts .
  cat >script.ts <<'TS'
import { type RunResult, run } from 'snaplab';

const result: RunResult = await run({ game: 'exploding-snap', entrants: ['./mine.ts'], games: 100 });
if (result.summary.wins !== 100) throw new Error('the library did not play 100 games');
TS
  "$checkout/node_modules/.bin/tsc" --noEmit --strict --skipLibCheck --module nodenext --target es2022 script.ts mine.ts
  "$checkout/node_modules/.bin/tsx" script.ts
  echo "installed from $1: ok"
}

cd "$checkout"
npm pack --loglevel=error --pack-destination "$work" >/dev/null
url="git+file://$checkout#$(git -C "$checkout" rev-parse HEAD)"
quietly=(--no-audit --no-fund --loglevel=error)
check tarball npm install "${quietly[@]}" "$work"/snaplab-*.tgz
packages=$(npm ls --all --parseable | grep -c node_modules)
((packages <= 130)) || { echo "an install brings $packages packages, and may bring 130" >&2; exit 1; }
check git npm install "${quietly[@]}" "$url"

PATH="${SNAPLAB_MANAGERS:?source .ci/tools.sh first}:$(dirname "$SNAPLAB_NEWEST_NODE"):$PATH"
check git-npm-12 npm install "${quietly[@]}" --allow-git=root "$url"
check git-pnpm pnpm add --allow-build="snaplab@$url" --allow-build=esbuild --allow-build=msgpackr-extract "$url"
