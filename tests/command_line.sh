#!/usr/bin/env bash
# The command line, end to end. From the project's root: tests/command_line.sh PROGRAM PART
set -u
riposte=$(realpath "$1")
reference=$PWD/games/reference
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
mkdir "$folder/with spaces" && cd "$folder/with spaces" || exit 1
passed=0 failed=0

# check DESCRIPTION COMMAND...
check() {
    if "${@:2}"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAIL line ${BASH_LINENO[-3]}: $1"
        head -n 20 out err
    fi
}

# exits CODE ARGUMENT...: runs the program, and keeps what it printed in `out` and `err`.
exits() {
    "$riposte" "${@:2}" >out 2>err
    local code=$?
    check "riposte ${*:2} exits with $1, not $code" test "$code" -eq "$1"
}
prints() { check "stdout has '$1'" grep -qE -- "$1" out; }
complains() { check "stderr has '$1'" grep -qE -- "$1" err; }
ends_with() { check "stdout ends with '$1'" test "$(tail -n 1 out)" = "$1"; }

usage() {
    exits 0 --help; prints '^  run '
    exits 0 --version; prints '^riposte [0-9]+\.[0-9]+\.[0-9]+$'
    exits 0 run --help; prints '--seed N'
    exits 2; complains Usage
    exits 2 rnu; complains "unknown command 'rnu'"
    exits 2 check; complains missing
    exits 2 run a b; complains "unexpected argument 'b'"
    exits 2 run --colour; complains "unknown option '--colour'"
    exits 2 run --seed; complains 'needs a value'
    exits 2 run --json=yes; complains 'takes no value'
    exits 2 run --simd avx3; complains "did you mean 'avx2'"
    exits 2 pack "$reference/game.yaml"; complains '-o OUT'
    for seed in '' abc -1 1.5 18446744073709551616; do
        exits 2 run --seed "$seed"; complains 'whole number'
    done
    for seconds in nan inf -1 2s; do
        exits 2 run --seconds "$seconds"
    done
    check "nothing went to stdout" test ! -s out
}

replays() {
    exits 0 run --seconds 12 --json --sync-test --record match.replay; complains 'sync test passed'
    mv out played
    exits 0 replay match.replay --json; complains 'Verified ticks 0 to 720'
    check "the replay has the match's events" cmp out <(grep -F -f out played)
    check "and its hash" grep -q "$(grep -oE '[0-9a-f]{16}$' err)" played
    exits 0 replay match.replay --seek 650 --until 700 --events; prints '^ +6[5-9][0-9]  [a-z]'
    prints '^Verified ticks 650 to 700'
    exits 1 replay match.replay --seek 721; complains 'has ticks 0 to 720'
    size=$(wc -c <match.replay)
    head -c $((size * 9 / 10)) match.replay >cut.replay
    exits 0 replay cut.replay; complains 'cut short after tick [1-9]'
    { cat cut.replay && printf 'damage' && tail -c $((size / 10 - 6)) match.replay; } >damaged.replay
    exits 1 replay damaged.replay; complains 'damaged.replay: the replay'
    exits 1 replay "$reference/game.yaml"; complains 'not a Riposte replay'
    exits 1 run --record missing/match.replay; complains 'cannot write missing/match.replay'
    cp "$reference/game.yaml" .
    exits 1 run game.yaml --record game.yaml; complains 'its own rules'
}

rules() {
    exits 0 new "my game/first"
    exits 0 check --strict "my game/first/game.yaml"; prints ': ok'
    exits 0 test "my game/first/game.yaml"; ends_with '2 passed, 0 failed'
    echo '# mine' >"my game/first/game.yaml"
    exits 1 new "my game/first"; complains 'already exists'
    check "new left the file alone" test "$(cat "my game/first/game.yaml")" = '# mine'
    exits 1 new "my game/first/game.yaml/inside"; complains 'game.yaml'

    printf 'actors:\n  a: {rgi: humanoid}\n  b: {abilities: [nope]}\n' >bad.yaml
    : >empty.yaml
    for command in check run test 'pack -o bad.pack'; do
        read -ra words <<<"$command"
        exits 1 "${words[@]}" bad.yaml; complains "^bad.yaml:2:7: .*'rig'"; complains '^bad.yaml:3:19: '
        exits 1 "${words[@]}" missing.yaml; complains 'missing.yaml'
        exits 1 "${words[@]}" "my game"; complains 'my game'
        exits 1 "${words[@]}" empty.yaml; complains '^empty.yaml: .*is empty'
    done
    check "no pack of bad rules" test ! -e bad.pack
    echo 'include: empty.yaml' >bare.yaml
    exits 0 check bare.yaml
    exits 1 run bare.yaml; complains 'bare.yaml'
    exits 1 test bare.yaml; complains 'bare.yaml has no tests'

    exits 0 pack "$reference/game.yaml" -o "a b.pack"
    exits 0 check "a b.pack"
    exits 1 test "a b.pack"; complains 'no tests'
    exits 1 pack "a b.pack" -o "./a b.pack"; complains 'its own rules'
    cp "a b.pack" kept.pack
    exits 1 pack bad.yaml -o kept.pack
    check "a failure keeps the old pack" cmp kept.pack "a b.pack"
    exits 1 pack "$reference/game.yaml" -o nowhere/out.pack; complains 'cannot write nowhere/out.pack'
    exits 1 pack "$reference/game.yaml" -o "my game"; complains 'cannot write my game'
    head -c 300 kept.pack >short.pack
    { head -c 300 kept.pack; printf 'damage'; tail -c +307 kept.pack; } >damaged.pack
    for pack in short.pack damaged.pack; do
        exits 1 check $pack; complains $pack
        exits 1 run $pack
    done
    check "no draft is left" test -z "$(find . -name '*.tmp')"
}

# scenario STEP...: writes a test whose first step is on line 6.
scenario() {
    printf 'include: "%s/game.yaml"\ntests:\n  - name: trial\n    actors: {a: soldier, b: adventurer}\n    steps:\n' "$reference"
    printf '      - %s\n' "$@"
} >s.yaml

# rejects STEP CAUSE
rejects() {
    scenario "$1"
    exits 1 test s.yaml; complains "^s.yaml:6:[0-9]+: error: .*$2"; ends_with '0 passed, 1 failed'
}

scenarios() {
    scenario 'expect: {a.health: 99, a.alive: false, a.active: none}' 'expect: {a.lock: b, a.ammo: [1, 2], a.clips: 10}'
    exits 1 test s.yaml "$reference/effects.yaml"
    prints '^FAIL trial$'
    prints 's.yaml:6:18: a.health: expected 99, got 100$'
    prints 's.yaml:6:.*a.alive: expected false, got true$'
    prints 's.yaml:6:.*a.active: expected none, got rifle$'
    prints 's.yaml:7:.*a.lock: expected b, got none$'
    prints 's.yaml:7:.*a.ammo: expected \[1, 2\], got 15$'
    ends_with '19 passed, 1 failed'
    exits 0 test s.yaml "$reference/effects.yaml" --filter overheal; ends_with '1 passed, 0 failed'
    exits 1 test s.yaml --filter nothing; complains 'no test was run'
    exits 0 test "$reference/props.yaml" "$reference/effects.yaml"; complains 'props.yaml has no tests'
    scenario 'damage: {target: a, amount: 5}'
    exits 0 test s.yaml --events; prints '"kind":"damage".*"amount":5'

    rejects 'wiat: 1s' "did you mean 'wait'"
    rejects '{press: a.primary, wait: 1s}' 'one step'
    rejects 'wait: 1' ''
    rejects 'wait' 'a time'
    rejects 'wait: 1e6s' 'at most'
    rejects 'press: a.primry' "did you mean 'primary'"
    rejects 'press: c.primary' "unknown actor 'c'"
    rejects 'press: a' 'a button'
    rejects 'aim: {actor: a, at: b.haed}' "did you mean 'head'"
    rejects 'damage: {zone: haed, target: a, amount: 5}' "unknown zone 'haed'.*did you mean 'head'"
    rejects 'damage: {target: a, amount: 5, zone: rifle}' "unknown zone 'rifle'"
    rejects 'damage: {target: a, amount: 5, zone: hand_l}' "unknown zone 'hand_l'"
    rejects 'damage: {target: a, amount: 5, bone: rifle}' "unknown bone 'rifle'"
    rejects 'aim: {actor: a}' "'at' is missing"
    rejects 'place: {actor: a, at: [1, 2]}' 'three numbers'
    rejects 'damage: {target: a, amuont: 5}' "did you mean 'amount'"
    rejects 'damage: {target: a, amount: lots}' ''
    rejects 'damage: {target: a, amount: 5, zone: haed}' "did you mean 'head'"
    rejects 'apply: {effect: flinhc, target: a}' "did you mean 'flinch'"
    rejects 'apply: {effect: flinch, target: a, values: {power: 1}}' 'power'
    rejects 'give: {item: potion, to: b, count: 0}' 'whole number'
    rejects 'give: {item: potion, to: b, perks: [shrap]}' "did you mean 'sharp'"
    rejects 'drop: b.bga.0' "unknown group of slots 'bga'"
    rejects 'drop: b.bag.first' 'number of a slot'
    rejects 'set: {a.helth: 1}' "did you mean 'health'"
    rejects 'expect: {}' 'a map of paths'
    rejects 'expect: {a.helth: 100}' "did you mean 'health'"
    rejects 'expect: {a.has.state.bussy: false}' "did you mean 'state.busy'"
    rejects 'expect: {a.can.fly: false}' "unknown ability 'fly'"
    rejects 'expect: {a.has: false}' 'a name must follow'
    rejects 'expect: {b.bag.4: none}' 'no slot 4'
    rejects 'expect: {events.damag: 0}' "did you mean 'damage'"
    rejects 'expect: {event.damage: 0}' "did you mean 'events'"
    rejects 'expect: {a.active: rilfe}' "did you mean 'rifle'"
    rejects 'expect: {a.health: true}' ''
    rejects 'expect: {a.health: [101, 99]}' 'range is empty'
    rejects 'expect: {a.alive: }' 'true or false'

    for test in '3' '{name: x}' '{name: x, steps: []}' '{name: x, stpes: [wait: 1t]}' \
        '{name: x, tick_rate: 7, steps: [wait: 1t]}' '{name: x, actors: {a: ghost}, steps: [wait: 1t]}' \
        '{name: x, level: {boxs: []}, steps: [wait: 1t]}'; do
        printf 'tests:\n  - %s\n' "$test" >s.yaml
        exits 1 test s.yaml; complains '^s.yaml:2:[0-9]+: error: '; ends_with '0 passed, 1 failed'
    done
}

match() {
    exits 0 run --seed 3 --seconds 30
    complains '^SIMD path: [a-z0-9]+$'
    prints ' killed .* (rifle|shotgun), (head|body|arm|hand|leg)$'
    prints '^Team +Player +Type +Kills +Deaths'
    prints '^State hash: [0-9a-f]{16}$'
    mv out first
    for path in scalar sse2 avx2 avx512 neon; do
        if "$riposte" run --simd $path --seconds 0 >/dev/null 2>&1; then
            exits 0 run --seed 3 --seconds 30 --simd $path; complains "path: $path"
            check "$path plays the same match" cmp first out
        fi
    done
    exits 0 run --seed 4 --seconds 30
    check "another seed plays another match" test "$(tail -n 1 out)" != "$(tail -n 1 first)"
    exits 0 run --seed 3 --seconds 30 --explain; prints ': dealt [0-9]'; prints 'base rifle_shot 13; zone head x2 = 26'
    ends_with "$(tail -n 1 first)"
    exits 0 run --seed 3 --seconds 30 --json
    check "every line is an event" test "$(grep -cvE '^\{"time":[0-9.]+,"kind":"[a-z_]+".*\}$' out)" -eq 0
    prints "\"kind\":\"summary\".*\"hash\":\"$(tail -n 1 first | cut -d' ' -f3)\""

    # Rules with no match, as text and as a pack.
    exits 0 run "$reference/game.yaml" --seconds 20; prints ' killed '; prints 'duelist'
    tail -n +2 out >first
    exits 0 pack "$reference/game.yaml" -o game.pack
    exits 0 run game.pack --seconds 20
    check "a pack plays the same match" cmp first <(tail -n +2 out)
    exits 1 run "$reference/props.yaml"; complains 'nobody to play'

    "$riposte" run --json 2>err | head -n 1 >out
    prints '"kind":"round_started"'
    check "a closed pipe is no error to report" test "$(grep -cv '^SIMD path' err)" -eq 0
    "$riposte" run --seconds 1 >&- 2>err
    check "lost output fails" test $? -eq 1
    complains 'cannot write the output'
}

"$2"
echo "$passed passed, $failed failed"
[ "$passed" -gt 0 ] && [ "$failed" -eq 0 ]
