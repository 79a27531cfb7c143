"""Conjugate gradients with the kit's multigrid preconditioner, in Taichi.

Each kernel's outer loop is over rows, and its inner loop is serial. That lets LLVM vectorise, and avoids the
divisions of `ti.ndrange`. A whole iteration is one kernel, so Python is entered once for each.
"""

import numpy as np
import taichi as ti

RELAXATIONS = 2


def coarser(centre, right, above):
    """Joins the cells in blocks of two by two, as the kit's `Matrix::coarser` does."""
    left, below = np.roll(right, 1, axis=1), np.roll(above, 1, axis=0)
    leak = centre - left - right - below - above
    j, i = np.indices(centre.shape)
    across, up = np.where(i % 2 == 0, right, left), np.where(j % 2 == 0, above, below)
    parts = [
        0.7 * np.where(leak > 1e-6 * centre, leak, 0) + 0.5 * (across + up),
        0.5 * right * (i % 2 == 0),
        0.5 * above * (j % 2 == 0),
    ]
    sums = np.zeros([3] + [(count - 1) // 2 + 2 for count in centre.shape])
    for total, part in zip(sums, parts):
        np.add.at(total, ((j + 1) // 2, (i + 1) // 2), part * (centre > 0))
    return sums


def field_of(values):
    field = ti.field(ti.f64, values.shape)
    field.from_numpy(values)
    return field


@ti.data_oriented
class Level:
    def __init__(self, centre, right, above):
        self.n = centre.shape[0] - 2
        inverse = np.divide(1, centre, out=np.zeros_like(centre), where=centre > 0)
        self.centre, self.inverse, self.right, self.above = map(field_of, [centre, inverse, right, above])
        self.x, self.b = ti.field(ti.f64, centre.shape), ti.field(ti.f64, centre.shape)

    @ti.func
    def pull(self, x: ti.template(), j, i):
        beside = self.right[j, i - 1] * x[j, i - 1] + self.right[j, i] * x[j, i + 1]
        return beside + self.above[j - 1, i] * x[j - 1, i] + self.above[j, i] * x[j + 1, i]

    @ti.func
    def relax(self, colour: ti.template(), is_fresh: ti.template()):
        for j in range(1, self.n + 1):
            first = 1 + ((j + colour + 1) & 1)
            for k in range((self.n - first + 2) >> 1):
                i = first + 2 * k
                if ti.static(is_fresh):
                    self.x[j, i] = self.b[j, i] * self.inverse[j, i]
                else:
                    self.x[j, i] = (self.b[j, i] + self.pull(self.x, j, i)) * self.inverse[j, i]

    @ti.func
    def residual(self, j, i):
        return self.b[j, i] + self.pull(self.x, j, i) - self.centre[j, i] * self.x[j, i]

    @ti.func
    def restrict(self, coarse: ti.template()):
        # Only the red cells have a residual.
        for j in range(1, self.n // 2 + 1):
            for i in range(1, self.n // 2 + 1):
                coarse[j, i] = self.residual(2 * j - 1, 2 * i - 1) + self.residual(2 * j, 2 * i)

    @ti.func
    def prolong(self, coarse: ti.template()):
        for j in range(1, self.n // 2 + 1):
            for i in range(1, self.n // 2 + 1):
                self.x[2 * j - 1, 2 * i - 1] += coarse[j, i]
                self.x[2 * j, 2 * i] += coarse[j, i]


@ti.data_oriented
class Multigrid:
    """For a square of cells whose side is a power of two, within a ring that has no equations."""

    def __init__(self, *matrix):
        self.levels = [Level(*matrix)]
        while self.levels[-1].n > 1:
            matrix = coarser(*matrix)
            self.levels.append(Level(*matrix))
        self.top, self.n = self.levels[0], self.levels[0].n
        self.x, self.direction, self.product = (ti.field(ti.f64, self.top.x.shape) for _ in range(3))
        self.alignment = ti.field(ti.f64, ())

    @ti.func
    def cycle(self):
        for depth in ti.static(range(len(self.levels))):
            for half in ti.static(range(2 * RELAXATIONS)):
                self.levels[depth].relax(half % 2, half == 0)
            if ti.static(depth + 1 < len(self.levels)):
                self.levels[depth].restrict(self.levels[depth + 1].b)
        for depth in ti.static(range(len(self.levels) - 1, -1, -1)):
            if ti.static(depth + 1 < len(self.levels)):
                self.levels[depth].prolong(self.levels[depth + 1].x)
            for half in ti.static(range(2 * RELAXATIONS)):
                self.levels[depth].relax(1 - half % 2, False)

    @ti.kernel
    def begin(self) -> ti.f64:
        self.alignment[None] = 1e300
        largest = 0.0
        for j in range(1, self.n + 1):
            most = 0.0
            for i in range(1, self.n + 1):
                self.top.b[j, i] += self.top.pull(self.x, j, i) - self.top.centre[j, i] * self.x[j, i]
                most = ti.max(most, ti.abs(self.top.b[j, i]))
            ti.atomic_max(largest, most)
        return largest

    @ti.kernel
    def iterate(self) -> ti.f64:
        self.cycle()
        alignment, curvature, largest = 0.0, 0.0, 0.0
        for j in range(1, self.n + 1):
            total = 0.0
            for i in range(1, self.n + 1):
                total += self.top.b[j, i] * self.top.x[j, i]
            alignment += total
        for j in range(1, self.n + 1):
            kept = alignment / self.alignment[None]
            for i in range(1, self.n + 1):
                self.direction[j, i] = self.top.x[j, i] + kept * self.direction[j, i]
        for j in range(1, self.n + 1):
            total = 0.0
            for i in range(1, self.n + 1):
                product = self.top.centre[j, i] * self.direction[j, i] - self.top.pull(self.direction, j, i)
                self.product[j, i] = product
                total += product * self.direction[j, i]
            curvature += total
        for j in range(1, self.n + 1):
            length, most = alignment / curvature, 0.0
            for i in range(1, self.n + 1):
                self.x[j, i] = self.x[j, i] + length * self.direction[j, i]
                self.top.b[j, i] = self.top.b[j, i] - length * self.product[j, i]
                most = ti.max(most, ti.abs(self.top.b[j, i]))
            ti.atomic_max(largest, most)
        self.alignment[None] = alignment
        return largest

    def solve(self, tolerance):
        """Improves `x` for the right side in `top.b`, and returns the number of iterations."""
        largest, iterations = self.begin(), 0
        while largest > tolerance:
            largest, iterations = self.iterate(), iterations + 1
        return iterations
