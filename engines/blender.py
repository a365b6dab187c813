"""Imports the probe terrain in Blender, and compares it with its manifest."""

import json
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Vector

FOLDER = Path("assets/terrain/probe")
TOLERANCE = 0.01

# Debian's Blender 3.4 still uses this name, which its numpy has dropped.
numpy.__dict__.setdefault("bool", bool)


def to_blender(point: list[float]) -> Any:
    """Blender has +Z up and +Y to the north."""
    return Vector((point[0], -point[2], point[1]))


def check_mesh(entry: dict[str, Any], tile: dict[str, Any], designed: list[list[float]]) -> int:
    """Returns the number of control points that the mesh was found to pass through."""
    bpy.ops.import_scene.gltf(filepath=str(FOLDER / entry["file"]))
    (mesh,) = bpy.context.selected_objects
    assert len(mesh.data.polygons) == entry["triangles"]
    corners = numpy.array([mesh.matrix_world @ Vector(corner) for corner in mesh.bound_box])
    listed = numpy.array([to_blender(tile["bounds"][end]) for end in ("min", "max")])
    for extreme in (numpy.min, numpy.max):
        assert abs(extreme(corners, 0) - extreme(listed, 0)).max() <= entry["error"] + TOLERANCE

    hits = 0
    for point in map(to_blender, designed):
        start = point - mesh.location + Vector((1e-4, -1e-4, 100))
        is_hit, place, normal, _ = mesh.ray_cast(start, Vector((0, 0, -1)))
        if is_hit:
            assert normal.z > 0 and abs(place.z - point.z) <= entry["error"] + TOLERANCE
            hits += 1
    return hits


def main() -> None:
    manifest = json.loads((FOLDER / "probe.json").read_text())
    meshes = [
        (entry, tile) for tile in manifest["tiles"] for entry in [*tile["lods"], tile["collider"]]
    ]
    hits = sum(check_mesh(entry, tile, manifest["control_points"]) for entry, tile in meshes)
    assert hits >= 18
    print(f"Blender agrees on {len(meshes)} meshes and {hits} rays.")


main()
