#!/usr/bin/env bash
# Tests the Godot add-on in a new game that `orogen init` sets up, and draws the proof's pictures.
#
#   run.sh OROGEN PROOF [STEP…]
#
# OROGEN is the binary, and PROOF the project that `cargo xtask engines` builds in target/engines.
# GODOT names Godot 4. The steps `screenshot` and `benchmark` run only when they are named, and
# need the showcase in PROOF.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
proof=$(realpath "$2")
scratch=$(mktemp --directory /tmp/orogen-godot.XXXXXX)
trap 'rm -rf "$scratch"' EXIT
export OROGEN=$scratch/orogen
cp "$1" "$OROGEN"
shift 2

# Godot ends well after most errors, so this fails on any that it logs.
strictly() {
    timeout 900 "$@" 2>&1 | tee "$scratch/log"
    if grep --quiet "ERROR" "$scratch/log"; then return 1; fi
}

headless() {
    strictly "${GODOT:-godot}" --headless "$@"
}

# rendered RENDERER ARGUMENT…
rendered() {
    strictly xvfb-run --auto-servernum "${GODOT:-godot}" --audio-driver Dummy --resolution 64x64 \
        --rendering-method "$@"
}

# These provoke errors, and judge the log themselves. Physics runs as fast as it can.
suites() {
    timeout 900 "${GODOT:-godot}" --headless --fixed-fps 60 --script tests/run.gd -- "$@"
}

set_up() {
    mkdir "$scratch/game"
    cd "$scratch/game"
    cp "$here/project.godot" .
    "$OROGEN" init
    cp -r "$here"/{example,pipeline,tests,tools,export_presets.cfg} "$proof/proof.json" .
    mkdir fixtures
    touch fixtures/.gdignore
    cp -r "$here"/../../fixtures/{shading,cover.json} fixtures
    cp -r "$proof"/assets/terrain/{village,course} assets/terrain
    "$OROGEN" build cavern gorge hamlet remote textured
    headless --quiet --import
    # Godot has left the terrains' folder alone.
    test -z "$(find assets -name '*.import')"
}

step_types() {
    headless --script tools/types.gd
}

step_export() {
    mkdir "$scratch/elsewhere"
    headless --quiet --export-pack Linux "$scratch/elsewhere/game.pck"
    (cd "$scratch/elsewhere" && headless --main-pack game.pck --script tests/run.gd -- exported)
}

step_editor() {
    headless --editor tests/editor.tscn -- test
    grep --quiet "^ok" "$scratch/log"
}

step_tests() {
    suites cover queries streaming own physics rock navigation reload damage mutation outputs
    # One test begins without this terrain.
    "$OROGEN" clean later
    printf '[physics]\n3d/physics_engine="Jolt Physics"\n' >override.cfg
    suites physics rock reload
    rm override.cfg
}

step_tour() {
    cp "$here/../../pipeline/isle.ron" pipeline
    "$OROGEN" build isle
    suites tour
}

step_shading() {
    for renderer in forward_plus gl_compatibility; do
        rendered $renderer --script tests/run.gd -- shading
    done
}

step_pictures() {
    rendered forward_plus --script tools/pictures.gd -- "$scratch/godot" village
    mkdir -p "$proof/pictures"
    cp -r "$scratch/godot" "$proof/pictures"
}

step_screenshot() {
    cp -r "$proof/assets/terrain/showcase" assets/terrain
    rendered forward_plus --script tools/screenshot.gd -- "$scratch/godot.jpg"
    cp "$scratch/godot.jpg" "$here/../../docs/images"
}

step_benchmark() {
    cp -r "$proof/assets/terrain/showcase" assets/terrain
    rendered gl_compatibility --script tools/benchmark.gd
}

if [ $# -eq 0 ]; then set -- types export editor tests tour shading pictures; fi
set_up
for step in "$@"; do "step_$step"; done
