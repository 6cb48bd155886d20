#!/usr/bin/env bash
# Runs the main job with a user's TypeScript strategy on Node 20 and on $SNAPLAB_NEWEST_NODE.
# Fails on any warning, and unless both write the same bytes.
set -euo pipefail
cli=$(cd "$(dirname "$0")/.." && pwd)/dist/cli.js
newest=${SNAPLAB_NEWEST_NODE:?set it to the path of the newest node}
games=${1:-1M}
[[ $(node --version) == v20.* ]] || {
  echo "the node on the PATH must be Node 20, not $(node --version)" >&2
  exit 1
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cat >mine.ts <<'TS'
import { defineStrategy, type Random, type SnapView } from 'snaplab/strategy';

export default defineStrategy({
  name: 'mine',
  description: 'Has a skewed reaction time.',
  family: 'snap',
  create: () => ({ react: (_view: SnapView, random: Random): number => 300 + 400 * random.float() ** 1.7 }),
});
TS

status=0
play() {
  local node=$1 folder=$2 name=$3
  shift 3
  mkdir -p "$folder"
  "$node" "$cli" run "$@" --games "$games" --out "$folder/$name" >"$folder/$name.txt" 2>messages || status=1
  if grep -vxF "Wrote $folder/$name" messages >&2; then
    echo "$name: Node $("$node" --version) printed the warning or error above" >&2
    status=1
  fi
}
both() {
  play node old "$@"
  play "$newest" new "$@"
}

both own --game snap --player ./mine.ts --player ex-gaussian:fatigue=80
both fatigue --game speed-snap --player ex-gaussian:fatigue=80
both exploding --game exploding-snap --player greedy --player random
diff -rq old new || status=1
((status == 0)) && echo "Node $("$newest" --version) writes the same bytes as Node 20, with no warning: ok"
