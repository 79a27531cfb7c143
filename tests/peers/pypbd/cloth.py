"""The `drape` scene's curtain in pypbd, for `cargo xtask bench drape`.

Reads a JSON object with `vertices`, `triangles`, `pinned`, `mass` (of a particle), `bending`, `dt`, `steps` and
`substeps`. Prints one with the `seconds` spent stepping, and the greatest `stretch` that an edge had.
"""

import json
import sys
import time

import numpy as np
import pypbd

# The numbers by which pypbd knows XPBD's distance constraints, and its isometric bending.
XPBD_DISTANCE, XPBD_BENDING = 4, 3
RIGID = 1e12

case = json.load(sys.stdin)
rest, triangles = np.array(case["vertices"]), np.array(case["triangles"])
edges = np.unique(np.sort(triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)), axis=0)

simulation = pypbd.Simulation.getCurrent()
simulation.initDefault()
model, stepper = simulation.getModel(), simulation.getTimeStep()
cloth = model.addTriangleModel(list(rest), triangles.ravel().tolist())
particles = model.getParticles()
for index in range(len(rest)):
    particles.setMass(index, 0.0 if index in case["pinned"] else case["mass"])
model.addClothConstraints(cloth, XPBD_DISTANCE, RIGID, 0, 0, 0, 0, 0, False, False)
if case["bending"] > 0:
    model.addBendingConstraints(cloth, XPBD_BENDING, case["bending"])
stepper.setValueUInt(pypbd.TimeStepController.NUM_SUB_STEPS, case["substeps"])
stepper.setValueUInt(pypbd.TimeStepController.MAX_ITERATIONS, 1)
pypbd.TimeManager.getCurrent().setTimeStepSize(case["dt"])


def lengths(points):
    return np.linalg.norm(points[edges[:, 0]] - points[edges[:, 1]], axis=1)


seconds, stretch = 0.0, 0.0
for _ in range(case["steps"]):
    began = time.perf_counter()
    stepper.step(model)
    seconds += time.perf_counter() - began
    stretch = max(stretch, (lengths(np.array(particles.getVertices())) / lengths(rest)).max() - 1)
print(json.dumps({"seconds": seconds, "stretch": stretch}))
