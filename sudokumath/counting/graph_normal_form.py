"""A normal form of bipartite graphs, by colour refinement with individualisation.

It is not canonical: isomorphic graphs usually get the same form, and only speed depends on that.

A graph is an int16 bitmask for each row vertex, of the column vertices adjacent to it. A *batch*
holds many graphs side by side: `batch[row, i]` belongs to graph i. Every innermost loop runs over
i, so that the compiler can vectorise it.
"""

import numpy as np

from ..compiler import allocating_kernel, count_bits, kernel_function
from ..grid import Array

__all__ = ["compute_normal_form"]

# Fewer rounds leave more graphs to memoise; more gain little.
REFINEMENT_ROUNDS = 3
INDIVIDUALISATION_ROUNDS = 3
MAX_COLOUR = 2**15 - 1


def compute_normal_form(graph: Array) -> Array:
    """Order the rows by colour, transpose, and sort the new rows. Any colours would be correct.

    >>> compute_normal_form(np.int16([0b100, 0b001, 0b010])).tolist()
    [1, 2, 4]
    """
    return np.ravel(compute_normal_forms(np.array(graph, np.int16).reshape(-1, 1)))


@allocating_kernel
def compute_normal_forms(batch: Array) -> Array:
    """The normal form of each graph in `batch`."""
    order, graph_count = batch.shape
    columns = np.zeros_like(batch)
    row_ranks = compute_ranks(compute_row_colours(batch))
    for row in range(order):
        for column in range(order):
            for i in range(graph_count):
                columns[column, i] |= (batch[row, i] >> column & 1) << row_ranks[row, i]
    forms = np.empty_like(batch)
    column_ranks = compute_ranks(columns)
    for column in range(order):
        for i in range(graph_count):
            forms[column_ranks[column, i], i] = columns[column, i]
    return forms


@allocating_kernel
def compute_ranks(values: Array) -> Array:
    """For each graph, the index of each value after a stable sort."""
    order, graph_count = values.shape
    ranks = np.zeros((order, graph_count), np.int16)
    for a in range(order):
        for b in range(a):
            for i in range(graph_count):
                ranks[a, i] += values[b, i] <= values[a, i]
                ranks[b, i] += values[b, i] > values[a, i]
    return ranks


@allocating_kernel
def compute_row_colours(batch: Array) -> Array:
    """A hash for each row of each graph, from its numbers of common neighbours with the others."""
    order, graph_count = batch.shape
    overlaps = np.zeros((order, order, graph_count), np.int16)
    for a in range(order):
        for b in range(a):
            for i in range(graph_count):
                overlaps[a, b, i] = hash_to_int16(count_bits(batch[a, i] & batch[b, i]))
                overlaps[b, a, i] = overlaps[a, b, i]
    colours = np.ones((order, graph_count), np.int16)
    # There is no early exit, so that a graph's form does not depend on the rest of its batch.
    for round_index in range(INDIVIDUALISATION_ROUNDS + 1):
        if round_index:
            individualise_row(colours)
        for _ in range(REFINEMENT_ROUNDS):
            colours = refine_colours(colours, overlaps)
    return colours


@allocating_kernel
def refine_colours(colours: Array, overlaps: Array) -> Array:
    """Hash into each row's colour those of the others, weighted by their overlaps with it."""
    order, graph_count = colours.shape
    refined = colours.copy()
    for a in range(order):
        for b in range(order):
            for i in range(graph_count):
                refined[a, i] += overlaps[a, b, i] * colours[b, i]  # modulo 2¹⁶
        for i in range(graph_count):
            refined[a, i] = hash_to_int16(refined[a, i])
    return refined


@allocating_kernel
def individualise_row(colours: Array) -> None:
    """In each graph, find the least colour that rows share, and change it in one of them."""
    order, graph_count = colours.shape
    least_shared = np.full(graph_count, MAX_COLOUR, np.int16)
    for a in range(order):
        for b in range(a):
            for i in range(graph_count):
                is_shared = colours[a, i] == colours[b, i]
                least_shared[i] = min(least_shared[i], colours[a, i] if is_shared else MAX_COLOUR)
    for a in range(order):
        for i in range(graph_count):
            if colours[a, i] == least_shared[i]:
                colours[a, i] ^= 1
                least_shared[i] = MAX_COLOUR  # the other rows of that colour keep it


@kernel_function
def hash_to_int16(value: int) -> np.int16:
    """A non-linear hash of `value`, so that sums of hashes seldom collide."""
    product = np.int16((np.int64(value) + 1) * 0x3C6D)
    return np.int16(product ^ product >> 7)
