"""A short digest of a variant's data, which the log stores instead of the data."""

import hashlib
import json
from collections.abc import Iterator, Mapping

import numpy as np

from drill.formula.display import to_json
from drill.formula.values import Frame, Value, unwrap_value

# Two machines may differ in the last bits of a number.
MANTISSA_BITS = 28


def compute_data_fingerprint(data: Mapping[str, Value]) -> str | None:
    """Return a 12-digit hexadecimal digest of `data`, or None if it is empty."""
    if not data:
        return None
    digest = hashlib.sha256()
    for chunk in _iter_chunks(data):
        digest.update(chunk)
    return digest.hexdigest()[:12]


def _iter_chunks(data: Mapping[str, Value]) -> Iterator[bytes]:
    for name in sorted(data):
        yield f"\n{name}\n".encode()
        value = unwrap_value(data[name])
        if isinstance(value, Frame):
            yield from _iter_chunks(value.columns)
        elif isinstance(value, float | np.ndarray) and np.asarray(value).dtype == float:
            fractions, exponents = np.frexp(np.nan_to_num(value, nan=np.finfo(float).tiny))
            rounded = np.ldexp(np.rint(fractions * 2**MANTISSA_BITS), exponents - MANTISSA_BITS - 1)
            yield np.asarray(rounded + 0.0, dtype="<f8").tobytes()  # Adding 0 turns −0 into 0.
        else:
            yield json.dumps(to_json(value)).encode()
