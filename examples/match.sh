#!/bin/sh
# A whole match in curl and jq: two players meet by a room code, play at random, and audit it.
#
#   sh examples/match.sh http://127.0.0.1:8000 [plaga|cazador]
set -eu
server=${1:-http://127.0.0.1:8000}
game=${2:-cazador}

# call TOKEN PATH [BODY]: prints the answer, or stops at an error. An empty token is a spectator.
call() {
    if answer=$(curl --silent --show-error --fail-with-body "$server/v1/$2" \
        ${1:+--oauth2-bearer "$1"} ${3:+--header "Content-Type: application/json" --data "$3"})
    then
        printf '%s\n' "$answer"
    else
        printf '%s\n' "$answer" >&2
        return 1
    fi
}

# field JSON FILTER
field() {
    printf '%s' "$1" | jq --raw-output --compact-output "$2"
}

# Fresh random text. With it, the server cannot choose the deal.
entropy() {
    od -An -N16 -tx1 /dev/urandom | tr -d ' \n'
}

ana=$(call "" players '{"name": "Ana"}')
ana=$(field "$ana" .token)
beto=$(call "" players '{"name": "Beto"}')
beto=$(field "$beto" .token)

lobby=$(call "$ana" matches "$(jq --null-input --arg game "$game" '{$game}')")
match=matches/$(field "$lobby" .id)
lobby=$(call "$beto" "rooms/$(field "$lobby" .code)/join" "{\"entropy\": \"$(entropy)\"}")
start="{command: {type: \"start\", entropy: \"$(entropy)\"}, expected_version: .version}"
update=$(call "$ana" "$match/commands" "$(field "$lobby" "$start")")

while seat=$(field "$update" '.view.awaiting[0]') && [ "$seat" != null ]; do
    if [ "$seat" = 0 ]; then player=$ana; else player=$beto; fi
    view=$(call "$player" "$match")
    # The hash differs at every version, which is random enough to pick a move by.
    move=$(field "$view" '{
        command: .legal_moves[(.hash | explode | add) % (.legal_moves | length)],
        expected_version: .version
    }')
    update=$(call "$player" "$match/commands" "$move")
done

call "" "$match/transcript"
verdict=$(call "" "$match/audit")
echo "Match ${match#matches/} is valid: $(field "$verdict" .valid)"
