"""The Python peers' side of each benchmark: `python peers.py TASK PATH...`.

Each task imports only what it needs, since whole processes are timed.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def read_heights(path: Path) -> NDArray[np.float32]:
    values = np.fromfile(path, "<f4")
    return values.reshape(-1, round(len(values) ** 0.5))


def tiles(out: Path) -> None:
    """Midpoint displacement to 2049², as 64 GLB tiles with normals and texture coordinates."""
    import trimesh

    random = np.random.default_rng(11)
    heights = random.uniform(0, 400, (17, 17))
    for level in range(7):
        fine = np.empty([2 * side - 1 for side in heights.shape])
        fine[::2, ::2] = heights
        fine[1::2, ::2] = (heights[1:] + heights[:-1]) / 2
        fine[:, 1::2] = (fine[:, 2::2] + fine[:, :-2:2]) / 2
        offsets = random.normal(0, 25 / 2**level, fine.shape)
        offsets[::2, ::2] = 0
        heights = fine + offsets

    z, x = np.mgrid[:257, :257]
    at = (257 * z + x)[:-1, :-1].ravel()
    faces = np.column_stack([at, at + 257, at + 1, at + 1, at + 257, at + 258]).reshape(-1, 3)
    out.mkdir()
    for row, column in np.ndindex(8, 8):
        rows, columns = z + 256 * row, x + 256 * column
        vertices = np.dstack([2 * x, heights[rows, columns], 2 * z]).reshape(-1, 3)
        visual = trimesh.visual.TextureVisuals(uv=np.dstack([columns, rows]).reshape(-1, 2) / 2048)
        mesh = trimesh.Trimesh(vertices, faces, visual=visual, process=False)
        mesh.export(out / f"x{column}_z{row}.glb", include_normals=True)


def delatin(heights: Path) -> None:
    """Prints the number of triangles."""
    from pydelatin import Delatin

    print(len(Delatin(read_heights(heights), max_error=0.5).triangles))


def subdivide() -> None:
    """Prints the seconds that ten subdivisions of a pyramid take."""
    from trimesh.remesh import subdivide

    vertices = np.array([[0, 0, 0], [9, 0, 0], [9, 0, 9], [0, 0, 9], [4, 3, 4]], float)
    faces = np.array([[0, 4, 1], [1, 4, 2], [2, 4, 3], [3, 4, 0]])
    start = time.perf_counter()
    for _ in range(10):
        vertices, faces = subdivide(vertices, faces)[:2]
    print(time.perf_counter() - start)


def erode(heights: Path) -> None:
    """Prints the seconds for one step: routing through depressions, drainage area and incision."""
    import fastscapelib as fs

    elevation = read_heights(heights).astype(float)
    grid = fs.RasterGrid(list(elevation.shape), [2.0, 2.0], fs.NodeStatus.FIXED_VALUE)
    graph = fs.FlowGraph(grid, [fs.SingleFlowRouter(), fs.MSTSinkResolver()])
    eroder = fs.SPLEroder(graph, k_coef=2e-4, area_exp=0.4, slope_exp=1, tolerance=1e-5)
    start = time.perf_counter()
    for _ in range(5):
        graph.update_routes(elevation)
        elevation -= eroder.erode(elevation, graph.accumulate(1.0), 1e3)
    print((time.perf_counter() - start) / 5)


TASKS: list[Callable[..., None]] = [tiles, delatin, subdivide, erode]

if __name__ == "__main__":
    {task.__name__: task for task in TASKS}[sys.argv[1]](*map(Path, sys.argv[2:]))
