#!/bin/sh
# Checks the JavaScript library and writes its types, or with --check fails unless they are current.
# They are committed, so that the package needs no build step.
set -eu
cd "$(dirname "$0")/../clients/javascript"

openapi-typescript ../../openapi/openapi.json -o openapi.d.ts "$@"
if [ $# = 0 ]; then
    rm -rf types
    exec tsc
fi
rm -rf ../../build/types
tsc --outDir ../../build/types
diff -r ../../build/types types || { echo "The types are stale: run make openapi." >&2 && exit 1; }
