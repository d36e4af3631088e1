#!/bin/sh
# The ENet examples, as separate processes on loopback. Takes the server and the client.
set -eu
server=$1 client=$2 arena=games/arena/game.yaml
work=$(mktemp -d)
: >"$work/server"
"$server" $arena 0 >>"$work/server" &
pid=$!
trap 'kill $pid 2>/dev/null || true; cat "$work"/*; rm -r "$work"' EXIT

await() {
    for _ in $(seq 200); do
        grep -q "$1" "$work/server" && return
        sleep 0.1
    done
    echo "the server never said: $1"
    exit 1
}

await '^listening on port'
port=$(sed -n 's/^listening on port //p' "$work/server")

"$client" $arena "$port" 4 >"$work/client"
grep -q ' was confirmed$' "$work/client"
grep -q '^played actor [1-9][0-9]* among [1-9][0-9]' "$work/client"
await '^peer 0 is gone'

if "$client" games/reference/game.yaml "$port" 10 >"$work/stranger"; then
    exit 1
fi
grep -q 'other rules' "$work/stranger"

kill $pid
wait $pid
