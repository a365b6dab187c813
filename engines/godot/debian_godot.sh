#!/usr/bin/env bash
# Runs the Godot 4 of Debian unstable with these arguments, from a root folder of its own, as root.
# The first run installs that in GODOT_ROOT. Godot sees only /tmp and the current folder.
set -euo pipefail
root=${GODOT_ROOT:?name the folder to install Godot in}

# Mounts are made only in a namespace that ends with the command.
inside() {
    mkdir -p "$root$PWD"
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare --mount sh -ec '
        root=$1
        shift
        for folder in /tmp "$PWD"; do mount --bind "$folder" "$root$folder"; done
        for folder in /dev /proc; do mount --rbind "$folder" "$root$folder"; done
        exec chroot "$root" env --chdir="$PWD" "$@"' sh "$root" "$@"
}

if [ ! -e "$root/usr/bin/godot" ]; then
    if [ ! -e "$root/usr/bin/apt-get" ]; then
        mkdir -p "$root"
        unshare --mount debootstrap --variant=minbase sid "$root"
    fi
    # debootstrap has fetched the list of packages.
    inside DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends godot \
        ca-certificates libgl1 libglx-mesa0 libgl1-mesa-dri mesa-vulkan-drivers \
        libxcursor1 libxinerama1 libxi6 libxrandr2 libxkbcommon0
fi
inside godot "$@"
