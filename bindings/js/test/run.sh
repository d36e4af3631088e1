#!/usr/bin/env bash
# Tests the built package as a user gets it: packed, and installed in an empty project. Takes the command line's path.
set -euo pipefail
RIPOSTE_CLI=$(realpath "$1")
RIPOSTE_SOURCE=$(realpath "$(dirname "$0")/../../..")
export RIPOSTE_CLI RIPOSTE_SOURCE
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
echo '{"type": "module"}' >package.json
npm install --silent --no-audit "./$(npm pack --silent "$RIPOSTE_SOURCE/bindings/js")"
cp "$RIPOSTE_SOURCE"/bindings/js/test/package.test.ts "$RIPOSTE_SOURCE"/bindings/js/example.ts .
"$RIPOSTE_SOURCE"/node_modules/.bin/tsc --noEmit --module nodenext \
    --typeRoots "$RIPOSTE_SOURCE"/node_modules/@types --types node example.ts package.test.ts
node --test --test-reporter=spec package.test.ts
node example.ts | grep 'to the'
