#!/usr/bin/env bash
# Writes this release's small book into fixtures/format/, for later releases to prove that they open it.
# Run it once for each release that changes the format, and never replace a released one.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
version=$(node -p "require('$root/package.json').version")
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
serialist() { node "$root/dist/cli.js" --model rehearsal "$@"; }

serialist new "The Format" --premise "A ferry town." --scenes 12 --words 120 --seed 1
serialist config set library off
serialist config set chapter-scenes 2
serialist config set readers on
serialist directive "Nobody swears." --kind constraint
serialist run --through-chapter 2
serialist release --through 1
serialist directive "Bring in a stranger." --kind note
serialist rewrite --scene 3
serialist run --through-chapter 3
# It stops with a draft that is paid for and not yet audited.
serialist tick --max 1
serialist tick --max-calls-per-day "$(($(serialist status --json | node -p 'JSON.parse(fs.readFileSync(0)).usage.today.calls') + 1))"

mkdir -p "$root/fixtures/format"
serialist backup "$root/fixtures/format/$version.sqlite"
serialist status --json >"$root/fixtures/format/$version.status.json"
