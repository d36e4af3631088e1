#!/usr/bin/env bash
# `riposte ttk` and `riposte balance`, end to end. Takes the command line's path and the part to run.
set -euo pipefail
riposte=$(realpath "$1")
reference=$(realpath games/reference/game.yaml)
heroes=$(realpath games/heroes/game.yaml)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache

has() { grep -qE -- "$2" "$1" || { echo "expected /$2/ in:" && cat "$1" && exit 1; }; }

# exits CODE PATTERN ARGUMENT...
exits() {
    local code=0
    "$riposte" "${@:3}" >out 2>err || code=$?
    [ "$code" = "$1" ] || { echo "riposte ${*:3} gave $code, not $1" && cat err && exit 1; }
    has err "$2"
}

cat >duel.yaml <<'YAML'
actors:
  steady: {rig: humanoid, attributes: {health: {max: 100}, speed: 4, power: 10}, abilities: shoot}
  twin: {extends: steady}
abilities:
  shoot: {input: primary, repeat: true, cooldown: 0.2s, do: {hitscan: {damage: power, range: 40}}}
YAML

ttk() {
    "$riposte" ttk "$reference" --csv >out
    has out '^weapon,attack,target,zone,range,hits,uses,reloads,seconds'
    has out '^rifle,rifle_shot,soldier,body,10,10,10,0,0.9.$'
    has out '^rifle,rifle_shot,soldier,hand,10,13,13,0,1.2.$'
    has out '^rifle,rifle_shot,soldier,head,10,1,1,0,0.$'
    has out '^rifle,rifle_shot,soldier,body,30,,,,.$'
    has out '^launcher,launch,soldier,body,10,3,3,2,3.5.$'
    has out '^sword,slash_1,soldier,body,1,9,9,0,4.1.$'

    # A reload that needs its button, a charge that fires on release, and luck.
    cat >odd.yaml <<'YAML'
actors:
  target: {rig: humanoid, attributes: {health: {max: 100}}}
  archer: {attributes: {quiver: {max: 2}}, abilities: [loose, restock]}
  gambler: {abilities: bet, critical: {chance: 50, multiplier: 2}}
abilities:
  loose: {input: primary, while: held, cost: {quiver: 1}, on_end: {hitscan: {damage: 25 * elapsed / 1s}}}
  restock: {input: reload, do: {at: 2s, set: {quiver: 2}}}
  bet: {input: primary, cooldown: 1s, do: {hitscan: {damage: 50}}}
YAML
    "$riposte" ttk odd.yaml --ranges 5 --csv >out
    has out '^archer,loose,target,body,5,4,4,1,6\.'
    has out '^gambler,bet,target,body,5,1\.[3-7],'

    "$riposte" ttk odd.yaml --ranges 5 >out
    has out '^archer +loose +target +any +5 +4 '

    # A dash that runs out of charges is no attack, whatever else its user can do.
    "$riposte" ttk "$heroes" --weapon hero --target medic --ranges 5 --csv >out
    has out '^hero,blaster,'
    grep dash out && exit 1

    "$riposte" ttk >out
    has out '^rifle  .* head '
    exits 1 "did you mean 'soldier'" ttk "$reference" --target soldeir
    exits 1 "no item or actor named 'potion'" ttk "$reference" --weapon potion
    exits 2 'ranges' ttk --ranges 1,,2
    exits 2 'choose one' ttk --csv --json
}

balance() {
    "$riposte" balance --fights 4 --seconds 8 >out
    has out '^win rates$'
    has out '^damage$'

    # A sword beats a gun from close by, and not across an open yard.
    "$riposte" balance --fights 20 --distance 4 --fail-outside 0:40 >out
    "$riposte" balance --fights 20 --fail-outside 60:100 >out

    # A fighter who cannot yet pay for its best attack uses the others.
    "$riposte" balance "$heroes" --loadouts hero,stormcaller --fights 2 --seconds 10 >out
    has out '^stormcaller +blaster '

    "$riposte" balance duel.yaml --fights 50 --threads 1 --json >one
    "$riposte" balance duel.yaml --fights 50 --threads 5 --json | cmp - one
    "$riposte" balance duel.yaml --fights 50 --seed 2 --json | cmp -s - one && exit 1

    # With sides swapped, twins are exactly even.
    "$riposte" balance duel.yaml --fights 40 --csv --fail-outside 45:55 >out
    has out '^steady,twin,[0-9]+,[0-9]+,[0-9]+,50,35.2,64.8'

    sed 's/twin: {extends: steady/&, attributes: {power: 10}/' duel.yaml >tuned.yaml
    local vary=(--vary actors.twin.attributes.power=2:50:48 --vary abilities.shoot.cooldown=0.1s:0.3s:0.1s)
    "$riposte" balance tuned.yaml --fights 20 "${vary[@]}" --baseline duel.yaml --csv >out
    [ "$(wc -l <out)" = 7 ]
    has out '^2,0.3,steady,twin,20,0,0,100,[0-9.]+,100,50,50,'
    has out '^50,0.1,steady,twin,0,0,20,0,0,[0-9.]+,50,-50,'
    exits 1 'steady wins 100% against twin, outside 45:55' balance tuned.yaml --fights 20 "${vary[@]}" --fail-outside 45:55

    exits 1 'powr' balance tuned.yaml --vary actors.twin.attributes.powr=1:2:1
    exits 2 'FROM:TO:STEP' balance tuned.yaml --vary actors.twin.attributes.power=1:2:0
    exits 2 'at most' balance tuned.yaml --vary actors.twin.attributes.power=1:1e9:1
    exits 2 'percentages' balance --fail-outside 55:45
    exits 1 "did you mean 'twin'" balance duel.yaml --loadouts steady,twim
}

resume() {
    local study=(balance duel.yaml --fights 600 --threads 1 --json)
    "$riposte" "${study[@]}" >whole
    "$riposte" "${study[@]}" >/dev/null &
    until [ -n "$(cat cache/* 2>/dev/null)" ]; do sleep 0.005; done
    kill -KILL $!
    wait $! || true
    printf '[29,{"0":{"fig' | tee -a cache/* >/dev/null
    "$riposte" "${study[@]}" 2>err | cmp - whole
    has err '^Resuming, with [1-9]'
    [ -z "$(ls cache)" ]
}

# Only a terminal is shown the bar, which never goes back and is wiped before the report.
progress() {
    local study=(balance duel.yaml --fights 600 --threads 1 --csv -o out)
    "$riposte" "${study[@]}" 2>err
    grep left err && exit 1
    script --quiet --return --command "$(printf '%q ' "$riposte" "${study[@]}")" /dev/null </dev/null | tr '\r' '\n' >screen
    has screen '^\[[# ]{30}\] +[0-9]+%  [0-9]+:[0-9]{2} left'
    grep -oE '[0-9]+%  ' screen | sort --check --numeric-sort
    [ "$(grep -A1 ' left' screen | tail -n 1 | head -c 3)" = $'\033[K' ]
    has out '^steady,twin,'
}

ranks() {
    "$riposte" balance --fights 30 --seconds 5 --json >alone
    mpirun.openmpi -n 3 --allow-run-as-root --oversubscribe --mca btl self,tcp --mca btl_tcp_if_include lo \
        --mca oob_tcp_if_include lo --mca pml ob1 "$riposte" balance --fights 30 --seconds 5 --json | cmp - alone
    PMI_SIZE=3 exits 2 "Open MPI" balance
}

"$2"
