#!/usr/bin/env bash
# Runs each libFuzzer target of this folder under sanitizers. A finding is saved in build/fuzz, and fails the run.
# Usage: tests/fuzz/run.sh SECONDS [TARGET]...
# With `brief` for SECONDS, each target tries a fixed number of inputs from a fixed seed, however fast the machine.
set -eu
cd "$(dirname "$0")/../.."
seconds=${1:?give the seconds for each target}
shift
targets=("$@")
[ $# -gt 0 ] || mapfile -t targets < <(basename -s .c tests/fuzz/*.c)
out=build/fuzz
flags=(-O1 -g "-fsanitize=address,undefined,float-cast-overflow" -fno-sanitize-recover=all)

CC=clang-22 cmake -S . -B $out --log-level=WARNING -DCMAKE_C_FLAGS_RELEASE="${flags[*]} -fsanitize=fuzzer-no-link" >/dev/null
cmake --build $out --parallel "${JOBS:-2}" --target riposte_cli >/dev/null

# Targets that are not named here make their own first inputs.
seed() {
    case $1 in
    rules) for game in games/*/*.yaml; do cp "$game" "$2/${game//\//-}"; done ;;
    pack) for game in reference/effects reference/game heroes/game tactical/game; do
        $out/riposte pack games/$game.yaml -o "$2/${game//\//-}" 2>/dev/null
    done ;;
    expression)
        printf '%s' 'if(has(state.on) and not held, ramp(power) ^ 2, min(size, wait * 6t, -1.5e2)) % 3' >"$2/a"
        printf '%s' 'live(source.power) + hit.amount / target.health >= cooldown.go or items.arrow != stacks(e)' >"$2/b"
        printf '%s' 'clamp(random(1, 2), floor(base(health)), count(item.ammo)) * zone(head) - lock.distance' >"$2/c"
        ;;
    esac
}

for target in "${targets[@]}"; do
    echo "Fuzzing $target"
    mkdir -p "$out/corpus/$target"
    seed "$target" "$out/corpus/$target"
    case $target in
    save | replay) longest=-max_len=262144 ;;
    *) longest= ;;
    esac
    case $seconds-$target in
    brief-client | brief-server) length=(-seed=1 -runs=200) ;;
    brief-rules | brief-replay | brief-pack) length=(-seed=1 -runs=500) ;;
    brief-*) length=(-seed=1 -runs=3000) ;;
    *) length=("-max_total_time=$seconds") ;;
    esac
    clang-22 -std=c23 "${flags[@]}" -fsanitize=fuzzer -Iinclude -Isrc -Itests "tests/fuzz/$target.c" $out/libriposte.a -lyaml -lm \
        -o "$out/$target"
    "$out/$target" "${length[@]}" -timeout=20 $longest \
        -artifact_prefix="$out/$target-" "$out/corpus/$target" \
        >"$out/$target.log" 2>&1 || { tail -n 60 "$out/$target.log"; exit 1; }
    tail -n 1 "$out/$target.log"
done
