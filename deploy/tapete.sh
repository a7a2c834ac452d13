#!/bin/sh
# The image's `tapete`. It follows DATABASE_URL and PORT, which hosting services set.
export TAPETE_DATABASE_URL="${TAPETE_DATABASE_URL:-$DATABASE_URL}"
case $TAPETE_PORT in
'' | tcp://*) export TAPETE_PORT="$PORT" ;; # Kubernetes sets the latter.
esac
PATH=/opt/tapete/bin:$PATH exec python -P -m app.cli "$@"
