"""The plume of the `smoke` scene, with `flicker=0` and `sparks=0`, in Taichi on one thread and in f64.

Its first line of input is the number of cells a side, and each later one is a number of steps. The answer is the seconds
that they took, and then the kinetic energy, the iterations and the share of the divergence left, at the last of them.
"""

import sys
import time

import numpy as np
import taichi as ti
from multigrid import Multigrid, field_of

ti.init(arch=ti.cpu, cpu_max_num_threads=1, default_fp=ti.f64, offline_cache_file_path="target/peers/taichi")

N = int(sys.stdin.readline())
DX, DT, DENSITY, TOLERANCE = 1 / N, 0.025, 1.2, 5e-7
AMBIENT, FLAME, HEAT, JET_SPEED, LIFT, WEIGHT = 293.0, 900.0, 0.75, 0.55, 0.0016, 0.1
# The temperature, the dye and its tint, with where each settles and how much of the rest outlasts a step.
REST = ti.Vector([AMBIENT, 0.0, 0.0])
KEPT = ti.Vector([1 / (1 + rate * DT) for rate in [0.6, 0.2, 0.2]])

# Arrays are indexed by row and then column, and include a ring of wall that is open at the top.
y, x = (np.indices((N + 2, N + 2)) - 0.5) * DX
is_fluid = (np.hypot(x - 0.5, y - 0.55) >= 0.05) & (x > 0) & (x < 1) & (y > 0) & (y < 1)
is_open = is_fluid | ((y > 1) & (x > 0) & (x < 1))
open_u, open_v = (1.0 * (is_open & np.roll(is_open, 1, axis)) for axis in [1, 0])
centre = is_fluid * (open_u + np.roll(open_u, -1, 1) + open_v + np.roll(open_v, -1, 0)) / DX**2
solver = Multigrid(centre, *((is_fluid & np.roll(is_fluid, -1, axis)) / DX**2 for axis in [1, 0]))
fluid, open_u, open_v = map(field_of, [1.0 * is_fluid, open_u, open_v])
u, new_u = (ti.field(ti.f64, (N + 2, N + 3)) for _ in range(2))
v, new_v = (ti.field(ti.f64, (N + 3, N + 2)) for _ in range(2))
air, new_air = (ti.Vector.field(3, ti.f64, (N + 2, N + 2)) for _ in range(2))
air.fill(REST)
# Where the air at each centre came from, in cells from the first centre.
departures = ti.Vector.field(2, ti.f64, (N + 2, N + 2))


@ti.func
def sample(field: ti.template(), x, y):
    """The place is counted in cells from the field's first sample."""
    rows, columns = ti.static(field.shape)
    i, j = ti.max(ti.min(int(x), columns - 2), 0), ti.max(ti.min(int(y), rows - 2), 0)
    s, t = ti.math.clamp(x - i, 0.0, 1.0), ti.math.clamp(y - j, 0.0, 1.0)
    lower = (1 - s) * field[j, i] + s * field[j, i + 1]
    return (1 - t) * lower + t * ((1 - s) * field[j + 1, i] + s * field[j + 1, i + 1])


@ti.func
def divergence(j, i):
    return fluid[j, i] * (u[j, i + 1] - u[j, i] + v[j + 1, i] - v[j, i]) / DX


@ti.func
def copy_to_ring(field: ti.template()):
    rows, columns = ti.static(field.shape)
    for j in range(rows):
        field[j, 0], field[j, columns - 1] = field[j, 1], field[j, columns - 2]
    for i in range(columns):
        field[0, i], field[rows - 1, i] = field[1, i], field[rows - 2, i]


@ti.kernel
def advance() -> ti.f64:
    for j in range(N + 2):
        for i in range(N + 2):
            x = i + 0.5 - 0.25 * DT / DX * (u[j, i] + u[j, i + 1])
            y = j + 0.5 - 0.25 * DT / DX * (v[j, i] + v[j + 1, i])
            departures[j, i] = [i - DT / DX * sample(u, x, y - 0.5), j - DT / DX * sample(v, x - 0.5, y)]
    for j in range(1, N + 1):
        for i in range(1, N + 1):
            excess = KEPT * (sample(air, departures[j, i].x, departures[j, i].y) - REST)
            new_air[j, i] = REST + ti.select(ti.abs(excess) < 1e-12, 0.0, excess)
    for j in range(1, N + 1):
        for i in range(2, N + 1):
            source = 0.5 * (departures[j, i - 1] + departures[j, i])
            new_u[j, i] = sample(u, source.x + 0.5, source.y)
    for j in range(2, N + 2):
        for i in range(1, N + 1):
            source = 0.5 * (departures[j - 1, i] + departures[j, i])
            new_v[j, i] = sample(v, source.x, source.y + 0.5)
    for j, i in ti.ndrange((1, int(0.06 * N) + 2), (1, N + 1)):
        across, up = ((i - 0.5) * DX - 0.5) / 0.26, ((j - 0.5) * DX - 0.015) / 0.045
        strength = ti.min(3 * (1 - across * across - up * up), 1.0)
        if strength > 0:
            heat, dye, tint = new_air[j, i]
            dye, hue = ti.max(dye, strength), ti.math.clamp(1.6 * across, -1.0, 1.0)
            new_air[j, i] = [ti.max(heat, AMBIENT + FLAME * HEAT * strength), dye, tint + strength * (hue * dye - tint)]
            new_v[j + 1, i] = ti.max(new_v[j + 1, i], JET_SPEED * strength * HEAT)
    for j in range(1, N + 1):
        for i in range(1, N + 1):
            air[j, i], u[j, i] = new_air[j, i], open_u[j, i] * new_u[j, i]
    copy_to_ring(air)
    for j in range(2, N + 2):
        for i in range(1, N + 1):
            mean = 0.5 * (air[j - 1, i] + air[j, i])
            v[j, i] = open_v[j, i] * (new_v[j, i] + DT * (LIFT * (mean[0] - AMBIENT) - WEIGHT * mean[1]))
    largest = 0.0
    for j in range(1, N + 1):
        most = 0.0
        for i in range(1, N + 1):
            outflow = divergence(j, i)
            solver.top.b[j, i], most = -DENSITY / DT * outflow, ti.max(most, ti.abs(outflow))
        ti.atomic_max(largest, most)
    return largest


@ti.kernel
def push() -> ti.types.vector(2, ti.f64):
    p = ti.static(solver.x)
    for j in range(1, N + 2):
        for i in range(1, N + 1):
            u[j, i] = u[j, i] - open_u[j, i] * DT / (DENSITY * DX) * (p[j, i] - p[j, i - 1])
            v[j, i] = v[j, i] - open_v[j, i] * DT / (DENSITY * DX) * (p[j, i] - p[j - 1, i])
    copy_to_ring(u)
    copy_to_ring(v)
    largest, squares = 0.0, 0.0
    for j in range(1, N + 1):
        most, total = 0.0, 0.0
        for i in range(1, N + 1):
            most, total = ti.max(most, ti.abs(divergence(j, i))), total + u[j, i] ** 2 + v[j + 1, i] ** 2
        ti.atomic_max(largest, most)
        squares += total
    return ti.Vector([largest, 0.5 * DENSITY * DX * DX * squares])


for line in sys.stdin:
    began = time.perf_counter()
    for _ in range(int(line)):
        before = advance()
        iterations = solver.solve(TOLERANCE * before * DENSITY / DT)
        after, kinetic = push()
    print("steps", time.perf_counter() - began, kinetic, iterations, after / before, flush=True)
