#!/bin/sh
# Builds node_modules, unless it is up to date, then runs the named scripts of package.json.
set -eu
cd "$(dirname "$0")/.."

if ! command -v npm >/dev/null ||
    ! node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' 2>/dev/null; then
    echo "The JavaScript checks cannot run: install Node.js 18 or later, and npm." >&2
    [ "${CI:-}" != true ]
    exit
fi

fingerprint=$(cat package.json package-lock.json | cksum)
if [ "$(cat node_modules/.installed 2>/dev/null)" != "$fingerprint" ]; then
    npm ci --ignore-scripts --no-audit --no-fund
    echo "$fingerprint" >node_modules/.installed
fi

for script in "$@"; do
    npm run "$script"
done
