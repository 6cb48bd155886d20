#!/usr/bin/env bash
# Runs the commands of the README and of docs/recipes.md, as they are written, in a terminal of 80 columns.
# Each must exit with 0 and print no line wider than the terminal. check-readme.sh runs those that start with `npm ci`.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/bin"
ln -s "$root/dist/cli.js" "$work/bin/snaplab"
export PATH="$work/bin:$PATH" TERM=xterm LC_ALL=C.UTF-8

fail() {
  cat "$work/screen" >&2
  echo "$page: $command: $1" >&2
  exit 1
}

for page in README.md docs/recipes.md; do
  cd "$(mktemp -d -p "$work")"
  count=0
  # Without -r, `read` joins a line that ends in a backslash to the next.
  while read command; do
    script -qec "stty cols 80 rows 24 && $command" /dev/null </dev/null >"$work/screen" || fail "exit code $?"
    wide=$(sed 's/\x1b\[[0-9;?]*[A-Za-z]/\n/g; s/\r/\n/g' "$work/screen" | grep -cE '^.{81}' || true)
    ((wide == 0)) || fail "$wide lines are wider than 80 columns"
    count=$((count + 1))
  done < <(awk '/^```/ { inside = ($0 == "```sh"); next } inside && !/^npm ci/' "$root/$page")
  ((count > 0)) || fail 'no commands were found'
  echo "$page: $count commands ok"
done
