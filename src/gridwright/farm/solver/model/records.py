"""Named records and scratch memory for compiled code.

A record is declared as a class, for the reader and the type checker, and lives as a NumPy
structured value: kernels reach its fields by name, and it is copied as one block of bytes.

Loops over the board multiply by conditions and never read back what they stored, because the LLVM
in Numba 0.61, which AtCoder runs, does not vectorise them otherwise.
"""

from collections.abc import Callable
from typing import Annotated, Any, cast, get_args, get_type_hints

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Array = NDArray[Any]
# Numba widens arithmetic to 64 bits, which slows a vector loop; these casts narrow it again.
real = cast(Callable[[Any], float], np.float32)
int32 = cast(Callable[[Any], int], np.int32)
int64 = cast(Callable[[Any], int], np.int64)  # also keeps a constant from specialising a kernel
unsigned = cast(Callable[[Any], int], np.uintp)  # an index that needs no test for being negative
ZERO, ONE = real(0), real(1)
ByAge = Annotated[Array, np.float32, 100]


def dtype_of(record: type) -> np.dtype[Any]:
    """The dtype of a class of `int`, `float`, records and `Annotated[Array, dtype, length]`."""

    def field_of(hint: Any) -> tuple[Any, ...]:
        scalars = {int: (np.int64,), float: (np.float32,)}
        return scalars.get(hint) or get_args(hint)[1:] or (dtype_of(hint),)

    hints = get_type_hints(record, include_extras=True)
    return np.dtype([(name, *field_of(hint)) for name, hint in hints.items()], align=True)


def _on_stack(builder: Any, size: int, pointer_type: Any) -> Any:
    memory = cgutils.alloca_once(builder, ir.IntType(8), size=size)
    memory.align = 32
    return builder.bitcast(memory, pointer_type)


def _scratch(_context: Any, dtype: Any, length: Any) -> Any:
    if not isinstance(length, types.IntegerLiteral):
        return None
    array_type = types.Array(dtype.dtype, 1, "C")

    def emit(context: Any, builder: Any, *_: Any) -> Any:
        array = context.make_array(array_type)(context, builder)
        item = context.get_abi_sizeof(context.get_data_type(dtype.dtype))
        data = _on_stack(builder, item * length.literal_value, array.data.type)
        shape, strides = [count(length.literal_value)], [count(item)]
        context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=item, meminfo=None
        )
        return array._getvalue()

    count = ir.IntType(64)
    return array_type(dtype, length), emit


# scratch(dtype, constant length): an uninitialised array that lasts until the kernel returns.
# It costs nothing, and LLVM knows that nothing else points into it, so its loops vectorise.
scratch = intrinsic(prefer_literal=True)(_scratch)


def _copy_record(_context: Any, target: Any, source: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, pointers: Any) -> None:
        cgutils.raw_memcpy(builder, *pointers, ir.IntType(64)(source.size), 1)

    return (types.none(target, source), emit) if target == source else None


# copy_record(target, source). Numba's own assignment moves a record byte by byte, which for a
# large one takes minutes to compile.
copy_record = intrinsic(_copy_record)
