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


def call_intrinsic(builder: Any, name: str, result: Any, *operands: Any) -> Any:
    """Emit one of LLVM's named instructions, given the type of its result."""
    from llvmlite import ir
    from numba.core import cgutils

    kind = ir.FunctionType(result, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), operands)


@primitive
def sum_products(_context: Any, left: Any, rights: Any, first: Any, end: Any) -> Any:
    """The dot products of an array with a tuple of others, over a multiple of 64 bytes up to 127.

    LLVM never finds the two instructions that do this 32 bytes at a time.
    """
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils

    octets, shorts, words = (ir.VectorType(ir.IntType(bits), 256 // bits) for bits in (8, 16, 32))

    def multiply(builder: Any, left: Any, right: Any) -> Any:
        """Each is two vectors of bytes. The products are added up in part."""
        if current_target().processor != COMMON_PROCESSOR:
            wide = ir.VectorType(words.element, 32)
            halves = ([builder.zext(half, wide) for half in pair] for pair in zip(left, right))
            return builder.add(*(builder.mul(*factors) for factors in halves))
        ones, sums = shorts([1] * 16), []
        for factors in zip(left, right):
            pairs = call_intrinsic(builder, "llvm.x86.avx2.pmadd.ub.sw", shorts, *factors)
            sums.append(call_intrinsic(builder, "llvm.x86.avx2.pmadd.wd", words, pairs, ones))
        return builder.add(*sums)

    def emit(context: Any, builder: Any, _signature: Any, operands: Any) -> Any:
        def load(kind: Any, array: Any, at: Any) -> list[Any]:
            place = builder.gep(context.make_array(kind)(context, builder, array).data, [at])
            vectors = builder.bitcast(place, octets.as_pointer())
            return [builder.load(builder.gep(vectors, [at.type(i)]), align=1) for i in (0, 1)]

        others = list(zip(rights, cgutils.unpack_tuple(builder, operands[1])))
        kind = multiply(builder, *[[octets(None)] * 2] * 2).type
        totals = [cgutils.alloca_once_value(builder, kind(None)) for _ in others]
        with cgutils.for_range_slice(builder, *operands[2:], cgutils.intp_t(64)) as (at, _):
            shared = load(left, operands[0], at)
            for total, other in zip(totals, others):
                products = multiply(builder, shared, load(*other, at))
                builder.store(builder.add(builder.load(total), products), total)
        name = f"llvm.vector.reduce.add.v{kind.count}i32"
        sums = [call_intrinsic(builder, name, words.element, builder.load(each)) for each in totals]
        return context.make_tuple(builder, result, sums)

    result = types.UniTuple(types.int32, len(rights))
    return result(left, rights, types.intp, types.intp), emit
