import random
from itertools import combinations, pairwise
from math import dist

import pytest
from PySide6.QtGui import QQuaternion

from rolegend_desktop.model.rolls import Die, Roll
from rolegend_desktop.ui.kit.dice.facets import facets
from rolegend_desktop.ui.kit.dice.pieces import handful, pieces_for
from rolegend_desktop.ui.kit.dice.solids import SOLIDS, dot, solid
from rolegend_desktop.ui.kit.dice.spinning import SpinningDie
from rolegend_desktop.ui.kit.dice.throw import at_rest, can_simulate, thrown

needs_physics = pytest.mark.skipif(not can_simulate(), reason="rapier3d has no build here")


def read(piece, pose):
    """What a player would read, from where the corners lie. The die must be flat on the felt."""

    def height(point):
        return pose.z + pose.turn.rotatedVector(point).z()

    shape = piece.solid
    assert min(map(height, shape.vertices)) == pytest.approx(0, abs=1e-4)
    assert any(all(abs(height(corner)) < 1e-4 for corner in face.corners) for face in shape.faces)
    if len(shape.faces) == 4:
        return piece.labels[shape.vertices.index(max(shape.vertices, key=height))]
    top = max(map(height, shape.vertices))
    (label,) = [
        label
        for label, face in zip(piece.labels, shape.faces, strict=True)
        if all(height(corner) > top - 1e-4 for corner in face.corners)
    ]
    return label


def results(throw):
    return list(map(read, throw.pieces, throw.poses(1)))


@pytest.mark.parametrize(
    ("sides", "vertices", "corners"),
    [(4, 4, 3), (6, 8, 4), (8, 6, 3), (10, 12, 4), (12, 20, 5), (20, 12, 3)],
)
def test_the_solids_are_true(sides, vertices, corners):
    shape = solid(sides)
    assert (len(shape.faces), len(shape.vertices)) == (sides, vertices)
    assert {len(face.corners) for face in shape.faces} == {corners}
    if sides > 4:
        for face, opposite in zip(shape.faces, reversed(shape.faces), strict=True):
            assert dot(face.normal, opposite.normal) == pytest.approx(-1, abs=1e-5)


@pytest.mark.parametrize("sides", SOLIDS)
def test_relabelling_turns_a_solid_onto_itself(sides):
    shape = solid(sides)
    for result in range(sides):
        for frame in shape.frames(result):
            for vertex in map((frame * shape.showing(0)).rotatedVector, shape.vertices):
                assert min(map(vertex.distanceToPoint, shape.vertices)) < 1e-4


@pytest.mark.parametrize("sides", [*SOLIDS, 1, 2, 3, 7, 30])
@pytest.mark.parametrize("flying", [False, pytest.param(True, marks=needs_physics)])
def test_every_face_of_every_die_ends_on_top(sides, flying):
    pieces = [pieces_for(Die(sides, face))[0] for face in range(1, sides + 1)]
    throw = thrown(pieces, 2.5, random.Random(sides)) if flying else at_rest(pieces, 2.5)
    assert results(throw) == [str(face) for face in range(1, sides + 1)]


@needs_physics
def test_every_percentile_result_ends_on_top():
    for first in range(1, 101, 20):
        faces = range(first, first + 20)
        pieces = [piece for face in faces for piece in pieces_for(Die(100, face))]
        shown = list(map(int, results(thrown(pieces, 2, random.Random(first)))))
        assert [sum(shown[n : n + 2]) or 100 for n in range(0, 40, 2)] == list(faces)


@pytest.mark.parametrize(
    ("face", "pair"), [(60, ["60", "0"]), (2, ["00", "2"]), (100, ["00", "0"])]
)
def test_the_percentile_pair(face, pair):
    assert results(at_rest(pieces_for(Die(100, face)), 2)) == pair


@needs_physics
@pytest.mark.parametrize(("count", "aspect"), [(1, 3), (2, 3), (3, 0.5), (8, 3), (40, 3), (40, 4)])
def test_a_throw_settles_smoothly_in_view_with_no_die_on_another(count, aspect):
    chance = random.Random(count)
    for _ in range(3):
        pieces = [pieces_for(Die(chance.choice(SOLIDS), 1))[0] for _ in range(count)]
        throw = thrown(pieces, aspect, chance)
        poses = throw.poses(1)
        assert all(abs(p.x) < throw.width / 2 - 1 and abs(p.y) < throw.depth / 2 - 1 for p in poses)
        assert all(dist(a[:2], b[:2]) > 1.8 for a, b in combinations(poses, 2))
        # A number swapped at the end would show as a sudden turn.
        for before, after in (pair for path in throw.paths for pair in pairwise(path[-3:])):
            assert abs(QQuaternion.dotProduct(before.turn, after.turn)) > 0.99


def test_six_and_nine_are_marked_where_they_could_be_confused(qapp):
    def strokes(sides, label):
        labels = tuple(str(face) for face in range(1, sides + 1))
        return len(facets(labels)[labels.index(label)].numerals[0][1].toSubpathPolygons())

    if not strokes(6, "6"):
        pytest.skip("this platform has no fonts")
    assert strokes(20, "6") == strokes(12, "9") == strokes(6, "6") + 1


def test_dice_past_forty_are_left_for_the_list():
    pieces, rest = handful([Roll("", 0, (Die(6, 1),) * 39 + (Die(100, 5), Die(6, 2)))])
    assert (len(pieces), rest) == (39, [Die(100, 5), Die(6, 2)])


def test_the_spinning_die_lands_once_on_its_face(qtbot):
    die, landings = SpinningDie(), []
    qtbot.addWidget(die)
    die.landed.connect(lambda: landings.append(read(pieces_for(Die(20, 1))[0], die.pose)))
    for face in range(1, 21):
        die.throw(face, animate=face % 2 == 0)
        die.grab()
        die.skip()
    assert landings == [str(face) for face in range(1, 21)]
    with qtbot.waitSignal(die.landed):
        die.throw(7, animate=True)
    assert (landings[20:], die.spinning) == (["7"], False)
