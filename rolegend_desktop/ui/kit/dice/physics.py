"""Throws solids into a tray with rapier3d. It decides how they move, and never what they show."""

import random
from collections.abc import Sequence
from math import ceil

import rapier3d
from PySide6.QtGui import QQuaternion

from rolegend_desktop.dice.odds import Checkpoint
from rolegend_desktop.ui.kit.dice.facets import corners
from rolegend_desktop.ui.kit.dice.pieces import Pose

_STEP = 1 / 60
_MAX_STEPS = 84
_GRAVITY = 70  # Radii a second squared: slower than life, so that the eye can follow.
_APART = 2.3


def simulate(
    sides: Sequence[int], width: float, depth: float, chance: random.Random, checkpoint: Checkpoint
) -> list[list[Pose]]:
    """For each solid, its pose at every step, from entering the tray to lying still."""
    world = rapier3d.PhysicsWorld(gravity=(0, 0, -_GRAVITY))
    world.set_num_threads(1)
    world.integration_parameters.dt = _STEP
    side = chance.choice((-1, 1))
    _build_tray(world, width, depth, side)
    handles = [
        world.add_body(body, colliders=[_collider(count)])
        for count, body in zip(sides, _launch(len(sides), width, depth, side, chance), strict=True)
    ]
    bodies = [world.rigid_bodies[handle] for handle in handles]
    paths: list[list[Pose]] = [[] for _ in sides]
    for step in range(_MAX_STEPS):
        for body, path in zip(bodies, paths, strict=True):
            place, turn = body.translation, body.rotation
            path.append(
                Pose(place.x, place.y, place.z, QQuaternion(turn.w, turn.i, turn.j, turn.k))
            )
        if step == _MAX_STEPS // 2:  # The felt takes hold, so that no die rolls on and on.
            for body in bodies:
                body.linear_damping, body.angular_damping = 3.0, 3.5
        if all(body.angvel.norm() + body.linvel.norm() < 0.25 for body in bodies):
            break
        checkpoint()
        world.step()
    return paths


def _build_tray(world: rapier3d.PhysicsWorld, width: float, depth: float, side: int) -> None:
    """The side that the dice come in by is left open."""
    world.add_collider(rapier3d.Collider.halfspace((0, 0, 1)).friction(1.0).restitution(0.55))
    for x, y in ((-side, 0), (0, 1), (0, -1)):
        wall = rapier3d.Collider.halfspace((-x, -y, 0)).translation(
            (x * width / 2, y * depth / 2, 0)
        )
        world.add_collider(wall.friction(0.0).restitution(0.9))


def _collider(sides: int) -> rapier3d.ColliderBuilder:
    # Slippery against each other, so that they don't pile up. The felt's grip averages with this.
    return rapier3d.Collider.convex_hull(corners(sides)).friction(0.1).restitution(0.35)


def _launch(
    count: int, width: float, depth: float, side: int, chance: random.Random
) -> list[rapier3d.RigidBodyBuilder]:
    """In ranks from one edge; the front rank is aimed furthest, so that they spread out."""
    ranks = ceil(count / max(1, int(depth / _APART)))
    abreast = ceil(count / ranks)
    places = chance.sample(range(count), count)
    bodies = []
    for place in places:
        rank, file = divmod(place, abreast)
        x = side * (width / 2 + 0.4 + rank * _APART)
        y = (file - (abreast - 1) / 2) * _APART
        aim = side * ((rank + 0.5) / ranks - 0.6) * width * 0.8
        speed = (aim - x) * chance.uniform(2.1, 2.4)
        drift = chance.uniform(-0.5, 0.5) * depth
        spin = (chance.uniform(-9, 9), -side * chance.uniform(9, 17), chance.uniform(-6, 6))
        bodies.append(
            rapier3d.RigidBody.dynamic()
            .translation((x, y, chance.uniform(2.2, 3.6)))
            .rotation((chance.uniform(-3, 3), chance.uniform(-3, 3), chance.uniform(-3, 3)))
            .linvel((speed, drift, chance.uniform(-2, 3)))
            .angvel(spin)
            .linear_damping(0.9)
            .angular_damping(0.6)
        )
    return bodies
