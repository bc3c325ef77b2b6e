"""Symmetric patterns of clues, as orbits of cells that are kept or removed together."""

from collections.abc import Callable

import numpy as np

from .._validation import validate_choice
from ..grid import Array

# Each transformation generates a cyclic group of the given order.
_GROUP_BY_NAME: dict[str, tuple[Callable[[Array], Array], int]] = {
    "rotational": (np.flip, 2),
    "quarter-turn": (np.rot90, 4),
    "mirror": (np.fliplr, 2),
    "diagonal": (np.transpose, 2),
}


def list_cell_orbits(side: int, clue_symmetry: str | None) -> Array:
    """An (orbit_count, order) array of cell indices. A short orbit repeats its cells."""
    images = [np.arange(side**2).reshape(side, side)]
    if clue_symmetry is None:
        return images[0].reshape(-1, 1)
    name = validate_choice("clue_symmetry", clue_symmetry, _GROUP_BY_NAME)
    transform, order = _GROUP_BY_NAME[name]
    for _ in range(order - 1):
        images.append(transform(images[-1]))
    orbits = np.stack(images, axis=-1).reshape(side**2, -1)
    return orbits.compress(orbits[:, 0] == orbits.min(axis=1), axis=0)
