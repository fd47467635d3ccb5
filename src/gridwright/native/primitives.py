"""What a kernel cannot say in Python."""

from typing import Any

from gridwright.native.kernels import primitive


@primitive
def scratch(_context: Any, dtype: Any, length: Any) -> Any:
    """An uninitialised array of a constant length, which lasts until the kernel returns.

    It costs nothing, and LLVM knows that nothing else points into it, so its loops vectorise.
    """
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils

    if not isinstance(length, types.IntegerLiteral):
        return None
    array_type, count = types.Array(dtype.dtype, 1, "C"), ir.IntType(64)

    def emit(context: Any, builder: Any, *_: Any) -> Any:
        array = context.make_array(array_type)(context, builder)
        item = context.get_abi_sizeof(context.get_data_type(dtype.dtype))
        memory = cgutils.alloca_once(builder, ir.IntType(8), size=item * length.literal_value)
        memory.align = 32
        data = builder.bitcast(memory, array.data.type)
        shape, strides = [count(length.literal_value)], [count(item)]
        context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=item, meminfo=None
        )
        return array._getvalue()

    return array_type(dtype, length), emit


@primitive
def copy_record(_context: Any, target: Any, source: Any) -> Any:
    """Numba's own assignment moves a record byte by byte, which takes minutes to compile."""
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils

    def emit(_context: Any, builder: Any, _signature: Any, pointers: Any) -> None:
        cgutils.raw_memcpy(builder, *pointers, ir.IntType(64)(source.size), 1)

    return (types.none(target, source), emit) if target == source else None


@primitive
def count_ones(_context: Any, word: Any) -> Any:
    from numba import types

    return types.int64(types.int64), lambda _context, builder, _types, word: builder.ctpop(*word)


@primitive
def lowest_one(_context: Any, word: Any) -> Any:
    """The place of the lowest set bit of a word that is not 0."""
    from numba import types
    from numba.core import cgutils

    def emit(_context: Any, builder: Any, _signature: Any, words: Any) -> Any:
        return builder.cttz(*words, cgutils.true_bit)

    return types.int64(types.int64), emit
