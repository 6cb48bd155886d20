#!/usr/bin/env bash
# Runs the README's first command in a terminal of 80 columns, and then its `run` for each of the other games.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  cat "$work/screen" >&2
  echo "the README's command, for $game: $1" >&2
  exit 1
}

# The sum of a column of a CSV file that has no quoted cells.
total() {
  awk -F, -v name="$2" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; next } at { sum += $at } END { printf "%d", sum }' "$1"
}

readme=$(grep -m1 '^npm ci && node dist/cli.js run --game snap .*--out results/first$' README.md)
for game in snap speed-snap easy-snap exploding-snap; do
  out="$work/$game"
  command=${readme/--game snap/--game $game}
  command=${command/results\/first/$out}
  [[ $game == snap ]] || command=${command#npm ci && }
  TERM=xterm script -qec "stty cols 80 rows 24 && $command" /dev/null </dev/null >"$work/screen" || fail "exit code $?"

  grep -qE '\[=+\] 100%  1,000,000 games' "$work/screen" || fail 'no full progress bar'
  grep -qE '\[=*-+\] [0-9]+%' "$work/screen" || fail 'no progress bar on the way'
  grep -qE '[0-9.]+% +[0-9.]+% to [0-9.]+%' "$work/screen" || fail 'no win rate with its interval'
  grep -qF "Wrote $out" "$work/screen" || fail 'no word of the files'
  for file in summary wins endings lengths; do
    (($(wc -l <"$out/$file.csv") > 1)) || fail "no rows in $file.csv"
  done
  (($(total "$out/endings.csv" games) == 1000000)) || fail 'endings.csv does not hold 1,000,000 games'
  echo "the README's command, for $game: ok"
done
