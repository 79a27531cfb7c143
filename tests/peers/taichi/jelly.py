"""The `jelly` scene's step in Taichi, on the processor and in f64, for `cargo xtask bench jelly`.

It is the same method: backward Euler on stable neo-Hookean tetrahedra, by Newton's method with each element's matrix
made positive, conjugate gradients with 3 x 3 diagonal blocks, a line search, and the same floor and tolerances. Each
whole step is one kernel, so that Python costs nothing. The element's eigenvalues are in closed form.

Reads a line of JSON with `vertices`, `tetrahedra`, `young`, `poisson`, `density`, `gravity`, `friction` and `dt`. Each
later line is a number of steps. It answers with "steps", their seconds, Newton's iterations, and the mean height.
"""

import json
import sys
import time

import numpy as np
import taichi as ti

case = json.loads(sys.stdin.readline())
ti.init(arch=ti.cpu, default_fp=ti.f64, cpu_max_num_threads=1, offline_cache=False, log_level=ti.ERROR)
vec, mat = ti.types.vector(3, ti.f64), ti.types.matrix(3, 3, ti.f64)

rest, tets = np.array(case["vertices"]), np.array(case["tetrahedra"], dtype=np.int32)
count, dt, gravity = len(rest), case["dt"], case["gravity"]
edges = rest[tets[:, 1:]] - rest[tets[:, :1]]
volumes = np.abs(np.linalg.det(edges)) / 6
inverses = np.linalg.inv(edges).transpose(0, 2, 1)
mu = case["young"] / (2 + 2 * case["poisson"])
kappa = mu / (1 - 2 * case["poisson"])
floor = 10 * np.cbrt(6 * volumes.mean()) * max(case["young"], 100 * case["density"])
SKIN, STICKING, TOLERANCE, RESIDUAL = 0.003, 0.02 * dt, 0.05 * dt, 0.03
pairs, slots = np.unique(tets[:, :, None] * count + tets[:, None, :], return_inverse=True)
elements, stored = len(tets), len(pairs)


def field(array, kind):
    made = kind.field(shape=array.shape[:-1]) if kind is vec else ti.field(kind, array.shape)
    made.from_numpy(array.astype(np.int32) if kind is ti.i32 else array)
    return made


corners, slot = field(tets, ti.i32), field(slots.reshape(-1, 4, 4), ti.i32)
starts, columns = field(np.searchsorted(pairs, np.arange(count + 1) * count), ti.i32), field(pairs % count, ti.i32)
own = field(np.searchsorted(pairs, np.arange(count) * (count + 1)), ti.i32)
volume, shape = field(volumes, ti.f64), field(np.concatenate([-inverses.sum(1, keepdims=True), inverses], 1), vec)
mass = field(np.bincount(tets.ravel(), np.repeat(volumes, 4)) * case["density"] / 4, ti.f64)
start = field(rest, vec)
x, trial, velocity, step, residual, search, product = (vec.field(shape=count) for _ in range(7))
blocks, inverse = mat.field(shape=len(pairs)), mat.field(shape=count)


@ti.func
def deformation(at, e):
    f = mat(0.0)
    for a in ti.static(range(4)):
        f += at[corners[e, a]].outer_product(shape[e, a])
    return f


@ti.func
def contact(position, i):
    moved = vec(position[0] - start[i][0], 0.0, position[2] - start[i][2])
    limit = case["friction"] * floor * ti.max(SKIN - start[i][1], 0.0)
    return ti.max(SKIN - position[1], 0.0), moved, limit


@ti.func
def objective():
    total = 0.0
    for e in range(elements):
        f = deformation(trial, e)
        gain = f.determinant() - 1
        total += volume[e] * (mu * ((f.norm_sqr() - 3) / 2 - gain) + kappa * gain * gain / 2)
    for i in range(count):
        depth, moved, limit = contact(trial[i], i)
        slip = moved.norm()
        total += limit * (slip * slip / (2 * STICKING) if slip < STICKING else slip - STICKING / 2)
        total += floor * depth * depth / 2 + mass[i] * gravity * trial[i][1]
        total += mass[i] / (2 * dt * dt) * (trial[i] - start[i] - dt * velocity[i]).norm_sqr()
    return total


@ti.func
def assemble():
    for s in range(stored):
        blocks[s] = mat(0.0)
    for i in range(count):
        depth, moved, limit = contact(x[i], i)
        sideways, inertia = limit / ti.max(moved.norm(), STICKING), mass[i] / (dt * dt)
        residual[i] = inertia * (start[i] + dt * velocity[i] - x[i]) - sideways * moved
        residual[i][1] += floor * depth - mass[i] * gravity
        for k in ti.static(range(3)):
            blocks[own[i]][k, k] = inertia + ((floor if depth > 0 else 0.0) if k == 1 else sideways)
    for e in range(elements):
        f = deformation(x, e)
        u, sigma, v = ti.svd(f, ti.f64)
        weight = kappa * (f.determinant() - 1) - mu
        cofactor = ti.Matrix.cols([f[:, 1].cross(f[:, 2]), f[:, 2].cross(f[:, 0]), f[:, 0].cross(f[:, 1])])
        slopes = vec(sigma[1, 1] * sigma[2, 2], sigma[2, 2] * sigma[0, 0], sigma[0, 0] * sigma[1, 1])
        stretch, shear, cross = mu * ti.Matrix.identity(ti.f64, 3) + kappa * slopes.outer_product(slopes), mat(0.0), mat(0.0)
        for i, j, k in ti.static([(0, 1, 2), (1, 2, 0), (2, 0, 1)]):
            flip, twist = ti.max(mu - weight * sigma[i, i], 0.0), ti.max(mu + weight * sigma[i, i], 0.0)
            for p, q in ti.static([(j, k), (k, j)]):
                stretch[p, q] += weight * sigma[i, i]
                shear[p, q], cross[p, q] = (flip + twist) / 2, (flip - twist) / 2
        if stretch[0, 0] * stretch[1, 1] <= stretch[0, 1] ** 2 or stretch.determinant() <= 0:
            # Its positive part is the mean of the matrix and its absolute value.
            _, sizes, axes = ti.svd(stretch, ti.f64)
            stretch = (stretch + axes @ ti.abs(sizes) @ axes.transpose()) / 2
        for a in ti.static(range(4)):
            residual[corners[e, a]] -= volume[e] * (mu * f + weight * cofactor) @ shape[e, a]
            for b in ti.static(range(a, 4)):
                left, right = v.transpose() @ shape[e, a], v.transpose() @ shape[e, b]
                local = stretch * left.outer_product(right) + cross * right.outer_product(left)
                for k in ti.static(range(3)):
                    local[k, k] += shear[k, :].dot(left * right)
                block = volume[e] * u @ local @ u.transpose()
                blocks[slot[e, a, b]] = blocks[slot[e, a, b]] + block
                if ti.static(a != b):
                    blocks[slot[e, b, a]] = blocks[slot[e, b, a]] + block.transpose()


@ti.func
def solve():
    error = 0.0
    for i in range(count):
        inverse[i] = blocks[own[i]].inverse()
        step[i], search[i] = vec(0.0), inverse[i] @ residual[i]
        error += residual[i].dot(search[i])
    enough = RESIDUAL**2 * error
    for _ in range(100):
        if error <= enough:
            break
        curvature, next_error = 0.0, 0.0
        for i in range(count):
            row = vec(0.0)
            for s in range(starts[i], starts[i + 1]):
                row += blocks[s] @ search[columns[s]]
            product[i] = row
            curvature += search[i].dot(row)
        for i in range(count):
            step[i] = step[i] + error / curvature * search[i]
            residual[i] = residual[i] - error / curvature * product[i]
            next_error += residual[i].dot(inverse[i] @ residual[i])
        for i in range(count):
            search[i] = inverse[i] @ residual[i] + next_error / error * search[i]
        error = next_error


@ti.func
def take_if_lower(value):
    tried = objective()
    if tried < value:
        for i in range(count):
            x[i] = trial[i]
    return ti.min(tried, value)


@ti.kernel
def advance(steps: ti.i32) -> ti.i32:
    iterations = 0
    ti.loop_config(serialize=True)
    for _ in range(steps):
        value = 1e300
        for guess in range(3):
            for i in range(count):
                trial[i] = start[i] + ti.min(guess, 1) * dt * velocity[i] - vec(0, guess // 2 * gravity * dt * dt, 0)
            value = take_if_lower(value)
        for _iteration in range(12):
            iterations += 1
            assemble()
            solve()
            longest, before = 0.0, value
            for i in range(count):
                longest = ti.max(longest, step[i].norm_sqr())
            if longest < TOLERANCE**2:
                for i in range(count):
                    x[i] = x[i] + step[i]
                break
            for halvings in range(24):
                for i in range(count):
                    trial[i] = x[i] + 0.5**halvings * step[i]
                value = take_if_lower(value)
                if value < before:
                    break
        for i in range(count):
            velocity[i], start[i] = (x[i] - start[i]) / dt, x[i]
    return iterations


for line in sys.stdin:
    began = time.perf_counter()
    iterations = advance(int(line))
    print("steps", time.perf_counter() - began, iterations, start.to_numpy()[:, 1].mean(), flush=True)
