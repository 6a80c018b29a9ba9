#!/usr/bin/env bash
# Runs Node in a new project outside the checkout, which has the package installed and a copy of the
# tests and the benchmark.
#
#     run-installed.sh PACKAGE PYTHON NODE_ARGUMENTS...
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
package=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
CHANFAST_PYTHON=$(cd "$(dirname "$2")" && pwd)/$(basename "$2")
export CHANFAST_PYTHON CHANFAST_CHECKOUT=$here/../..
shift 2

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$project"
echo '{"type": "module"}' > package.json
npm install --offline --no-audit --no-fund --loglevel error "$package" > /dev/null
ln -s "$here"/node_modules/{esbuild,playwright-core,vite5,vite7} node_modules
cp -R "$here/test" "$here/bench" .
node "$@"
