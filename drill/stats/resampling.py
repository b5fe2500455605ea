"""Monte Carlo resampling, in cache-sized chunks."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from drill.stats.inputs import Floats

type RowIndices = NDArray[np.int64]
_MAX_CHUNK_CELL_COUNT = 1 << 15


def iter_resample_indices(
    n: int, resample_count: int, generator: np.random.Generator
) -> Iterator[RowIndices]:
    """Yield chunks of random indices below `n`, with one resample per row.

    Each chunk overwrites the previous one.
    """
    resamples_per_chunk = max(1, min(_MAX_CHUNK_CELL_COUNT // n, resample_count // 30))
    bit_generator = np.random.SFC64(generator.integers(1 << 63))
    chunk = np.empty(resamples_per_chunk * n, np.int64)
    for start in range(0, resample_count, resamples_per_chunk):
        cell_count = min(resamples_per_chunk, resample_count - start) * n
        # Scaling 32 raw bits is quicker than a bounded draw, and biased by only n / 2³².
        bits = bit_generator.random_raw((cell_count + 1) // 2)
        indices = chunk[:cell_count]
        indices[:] = bits.view(np.uint32)[:cell_count]
        indices *= n
        indices >>= 32
        yield indices.reshape(-1, n)


def resample_statistic(
    statistic: Callable[[RowIndices], Floats],
    n: int,
    resample_count: int,
    generator: np.random.Generator,
) -> Floats:
    """Compute `statistic` on each of `resample_count` resamples of `n` rows."""
    return np.concatenate(
        [statistic(rows) for rows in iter_resample_indices(n, resample_count, generator)]
    )
