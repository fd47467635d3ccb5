"""What a kernel cannot say in Python."""

from typing import Any

from gridwright.native.kernels import primitive
from gridwright.native.target import COMMON_PROCESSOR, current_target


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
def unequal_bits(_context: Any, left: Any, right: Any, first: Any) -> Any:
    """Compare 64 bytes of two arrays: a word with a bit set for each that differs."""
    from llvmlite import ir
    from numba import types

    def emit(context: Any, builder: Any, _signature: Any, operands: Any) -> Any:
        pointer = ir.VectorType(ir.IntType(8), 64).as_pointer()
        places = (
            builder.gep(context.make_array(kind)(context, builder, array).data, [operands[2]])
            for kind, array in zip((left, right), operands)
        )
        vectors = (builder.load(builder.bitcast(place, pointer), align=1) for place in places)
        return builder.bitcast(builder.icmp_unsigned("!=", *vectors), ir.IntType(64))

    return types.int64(left, right, types.intp), emit


@primitive
def lowest_one(_context: Any, word: Any) -> Any:
    """The place of the lowest set bit of a word that is not 0."""
    from numba import types
    from numba.core import cgutils

    def emit(_context: Any, builder: Any, _signature: Any, words: Any) -> Any:
        return builder.cttz(*words, cgutils.true_bit)

    return types.int64(types.int64), emit


@primitive
def sum_products(_context: Any, left: Any, right: Any, first: Any, end: Any) -> Any:
    """The dot product of a range of two arrays of bytes up to 127. Its length is a multiple of 32.

    LLVM never finds the two instructions that do this 32 bytes at a time.
    """
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils

    octets, shorts, words = (ir.VectorType(ir.IntType(bits), 256 // bits) for bits in (8, 16, 32))

    def call(builder: Any, name: str, result: Any, *operands: Any) -> Any:
        kind = ir.FunctionType(result, [operand.type for operand in operands])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), operands)

    def multiply(builder: Any, *factors: Any) -> Any:
        if current_target().processor != COMMON_PROCESSOR:
            wide = ir.VectorType(words.element, 32)
            return builder.mul(*(builder.zext(factor, wide) for factor in factors))
        pairs = call(builder, "llvm.x86.avx2.pmadd.ub.sw", shorts, *factors)
        return call(builder, "llvm.x86.avx2.pmadd.wd", words, pairs, shorts([1] * 16))

    def emit(context: Any, builder: Any, _signature: Any, operands: Any) -> Any:
        arrays = [
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip((left, right), operands)
        ]
        kind = multiply(builder, octets(None), octets(None)).type
        sums = cgutils.alloca_once_value(builder, kind(None))
        with cgutils.for_range_slice(builder, *operands[2:], cgutils.intp_t(32)) as (at, _):
            places = (builder.bitcast(builder.gep(a, [at]), octets.as_pointer()) for a in arrays)
            products = multiply(builder, *(builder.load(place, align=1) for place in places))
            builder.store(builder.add(builder.load(sums), products), sums)
        name = f"llvm.vector.reduce.add.v{kind.count}i32"
        return call(builder, name, words.element, builder.load(sums))

    return types.int32(left, right, types.intp, types.intp), emit
