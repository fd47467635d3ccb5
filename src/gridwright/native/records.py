"""Named records and narrow numbers for compiled code.

A record is declared as a class, for the reader and the type checker, and lives as a NumPy
structured value: kernels reach its fields by name, and it is copied as one block of bytes.
"""

from collections.abc import Callable
from typing import Annotated, Any, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Integers = Annotated[Array, np.int64]
Reals = Annotated[Array, np.float32]
Matrix = Annotated[Array, np.float32, 2]
# Numba widens arithmetic to 64 bits, which slows a vector loop; these casts narrow it again.
real = cast(Callable[[Any], float], np.float32)
uint8 = cast(Callable[[Any], int], np.uint8)
uint16 = cast(Callable[[Any], int], np.uint16)
int16 = cast(Callable[[Any], int], np.int16)
int32 = cast(Callable[[Any], int], np.int32)
int64 = cast(Callable[[Any], int], np.int64)  # also keeps a constant from specialising a kernel
unsigned = cast(Callable[[Any], int], np.uintp)  # an index that needs no test for being negative
ZERO, ONE = real(0), real(1)


def dtype_of(record: type) -> np.dtype[Any]:
    """The dtype of a class of `int`, `float`, records and `Annotated[Array, dtype, length]`."""

    def field_of(hint: Any) -> tuple[Any, ...]:
        scalars = {int: (np.int64,), float: (np.float32,)}
        return scalars.get(hint) or get_args(hint)[1:] or (dtype_of(hint),)

    hints = get_type_hints(record, include_extras=True)
    return np.dtype([(name, *field_of(hint)) for name, hint in hints.items()], align=True)
