"""Vectors of bytes as values in compiled code, so that a kernel is ordinary Python.

A vector has 64 bytes with AVX-512, and otherwise 32. `+`, `&` and `|` treat them one by one. Only
`lookup` names a processor's own instructions. The rest is portable LLVM, which splits a vector into
narrower registers where it must.
"""

import functools
import math
import operator
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from gridwright.native.kernels import primitive
from gridwright.native.primitives import call_intrinsic
from gridwright.native.target import COMMON_PROCESSOR, Target, current_target

USUAL_BYTES, MOST_BYTES = 32, 64

Vector: TypeAlias = Any  # exists only in compiled code

_ROW = ir.VectorType(ir.IntType(8), 32)


def instruction_set(target: Target) -> str:
    """The best that it has: AVX-512, AVX2, SSSE3, NEON or generic."""
    features = target.features.split(",")
    if target.triple.startswith(("aarch64", "arm64")):
        return "NEON"
    if target.processor == "x86-64-v4" and "+avx512vbmi" in features:
        return "AVX-512"
    if target.processor == COMMON_PROCESSOR or "+avx2" in features:
        return "AVX2"
    return "SSSE3" if "+ssse3" in features else "generic"


def aligned_zeros(*shape: int) -> NDArray[np.uint8]:
    """Memory in which no vector straddles a cache line."""
    size = math.prod(shape)
    memory = np.zeros(size + MOST_BYTES, np.uint8)
    start = -memory.ctypes.data % MOST_BYTES
    return memory[start : start + size].reshape(shape)


@primitive
def vector_bytes(_typing: Any) -> Any:
    from numba import types

    return types.int64(), lambda *_: ir.IntType(64)(_lanes(8).count)


@primitive
def load(_typing: Any, memory: Any, _at: Any) -> Any:
    """From any byte of a contiguous array, unchecked."""
    from numba import types

    def emit(context: Any, builder: Any, _signature: Any, operands: Any) -> Any:
        return builder.load(_address(context, builder, memory, operands, _lanes(8)), align=1)

    return _vector_type()(memory, types.intp), emit


@primitive
def store(_typing: Any, memory: Any, _at: Any, vector: Any) -> Any:
    from numba import types

    def emit(context: Any, builder: Any, _signature: Any, operands: Any) -> None:
        builder.store(operands[2], _address(context, builder, memory, operands, _lanes(8)), align=1)

    return types.none(memory, types.intp, vector), emit


@primitive
def each_byte(_typing: Any, value: Any) -> Any:
    """A vector of one constant."""
    return _with_constants([], [value], lambda _, byte: _lanes(8)([byte] * _lanes(8).count))


@primitive
def shift_down(_typing: Any, vector: Any, bits: Any) -> Any:
    """By a constant. x86 cannot shift bytes, so the next byte's low bits may follow."""
    return _with_constants([vector], [bits], functools.partial(_shift, ir.IRBuilder.lshr))


@primitive
def shift_up(_typing: Any, vector: Any, bits: Any) -> Any:
    """By a constant. The high bits of the byte before may follow."""
    return _with_constants([vector], [bits], functools.partial(_shift, ir.IRBuilder.shl))


@primitive
def move_patches(_typing: Any, vector: Any, down: Any, right: Any) -> Any:
    """Take each half of 32 bytes as 4 x 4 bytes, and move them by constants. Zeros come in."""

    def emit(builder: Any, bytes_: Any, down: int, right: int) -> Any:
        sources = [
            half + 4 * y + x if 0 <= y < 4 and 0 <= x < 4 else USUAL_BYTES
            for half in (0, 16)
            for y in range(-down, 4 - down)
            for x in range(-right, 4 - right)
        ]
        return _select(builder, bytes_, bytes_.type(None), sources)

    return _with_constants([vector], [down, right], emit)


@primitive
def lookup(_typing: Any, table: Any, keys: Any) -> Any:
    """`table[key & 63]` for each byte, with AVX-512. Otherwise it is `table[key & 15]`, keys are
    below 128, and each half of the vector has its own 16 entries."""
    return _with_constants([table, keys], [], _lookup)


@primitive
def to_bits(_typing: Any, cells: Any, _at: Any) -> Any:
    """32 densities as a word: their low bits in its low half, and their high bits in the other."""
    from numba import types

    def emit(context: Any, builder: Any, _signature: Any, operands: Any) -> Any:
        row = builder.load(_address(context, builder, cells, operands, _ROW), align=1)
        low, high = (
            builder.icmp_unsigned("!=", builder.and_(row, _ROW([bit] * 32)), _ROW(None))
            for bit in (1, 2)
        )
        return builder.bitcast(_select(builder, low, high, range(64)), ir.IntType(64))

    return types.uint64(cells, types.intp), emit


@primitive
def from_bits(_typing: Any, cells: Any, _at: Any, _word: Any) -> Any:
    """The reverse of `to_bits`: it stores 32 densities."""
    from numba import types

    def emit(context: Any, builder: Any, _signature: Any, operands: Any) -> None:
        octets = builder.bitcast(operands[2], ir.VectorType(ir.IntType(8), 8))
        masks, row = _ROW([1 << x % 8 for x in range(32)]), _ROW(None)
        for half in range(2):
            spread = _select(builder, octets, octets, (4 * half + x // 8 for x in range(32)))
            is_set = builder.icmp_unsigned("==", builder.and_(spread, masks), masks)
            row = builder.or_(row, builder.select(is_set, _ROW([1 + half] * 32), _ROW(None)))
        builder.store(row, _address(context, builder, cells, operands, _ROW), align=1)

    return types.none(cells, types.intp, types.uint64), emit


@primitive
def count_bits(_typing: Any, _word: Any) -> Any:
    from numba import types

    return types.int64(types.uint64), lambda _, builder, _types, words: builder.ctpop(*words)


def _lookup(builder: Any, table: Any, keys: Any) -> Any:
    if instruction_set(current_target()) == "AVX-512":
        return call_intrinsic(builder, "llvm.x86.avx512.permvar.qi.512", keys.type, table, keys)
    if instruction_set(current_target()) == "AVX2":
        return call_intrinsic(builder, "llvm.x86.avx2.pshuf.b", keys.type, table, keys)
    first, second = (
        _half_lookup(builder, *(_select(builder, each, each, half) for each in (table, keys)))
        for half in (range(16), range(16, 32))
    )
    return _select(builder, first, second, range(32))


def _half_lookup(builder: Any, table: Any, keys: Any) -> Any:
    if instruction_set(current_target()) == "SSSE3":
        return call_intrinsic(builder, "llvm.x86.ssse3.pshuf.b.128", keys.type, table, keys)
    keys = builder.and_(keys, keys.type([15] * 16))
    if instruction_set(current_target()) == "NEON":
        return call_intrinsic(builder, "llvm.aarch64.neon.tbl1.v16i8", keys.type, table, keys)
    found = keys.type(None)
    for position in map(ir.IntType(32), range(16)):
        value = builder.extract_element(table, builder.extract_element(keys, position))
        found = builder.insert_element(found, value, position)
    return found


@functools.cache
def _vector_type() -> Any:
    """Teach Numba the type and its operators."""
    from numba import extending, types
    from numba.core.registry import cpu_target

    class VectorType(types.Type):  # type: ignore[misc]
        pass

    vector = VectorType("vector")
    extending.register_model(VectorType)(
        lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _lanes(8))
    )

    def define(symbol: Callable[..., Any], emit: Callable[..., Any]) -> None:
        extending.type_callable(symbol)(
            lambda _: lambda left, right: vector if left == right == vector else None
        )
        extending.lower_builtin(symbol, VectorType, VectorType)(
            lambda _context, builder, _signature, operands: emit(builder, *operands)
        )

    define(operator.add, ir.IRBuilder.add)
    define(operator.and_, ir.IRBuilder.and_)
    define(operator.or_, ir.IRBuilder.or_)
    cpu_target.target_context.refresh()
    return vector


def _with_constants(vectors: list[Any], constants: list[Any], emit: Callable[..., Any]) -> Any:
    """An instruction that makes a vector. `emit` takes the builder, the vectors and the numbers."""
    if not all(hasattr(each, "literal_value") for each in constants):
        return None
    numbers = [each.literal_value for each in constants]

    def emit_vector(_context: Any, builder: Any, _signature: Any, operands: Any) -> Any:
        return emit(builder, *operands[: len(vectors)], *numbers)

    return _vector_type()(*vectors, *constants), emit_vector


def _lanes(bits: int) -> Any:
    size = MOST_BYTES if instruction_set(current_target()) == "AVX-512" else USUAL_BYTES
    return ir.VectorType(ir.IntType(bits), 8 * size // bits)


def _address(context: Any, builder: Any, memory: Any, operands: Any, kind: Any) -> Any:
    data = context.make_array(memory)(context, builder, operands[0]).data
    place = builder.gep(builder.bitcast(data, ir.IntType(8).as_pointer()), [operands[1]])
    return builder.bitcast(place, kind.as_pointer())


def _shift(shift: Callable[..., Any], builder: Any, vector: Any, bits: int) -> Any:
    words = _lanes(16)
    shifted = shift(builder, builder.bitcast(vector, words), words([bits] * words.count))
    return builder.bitcast(shifted, vector.type)


def _select(builder: Any, first: Any, second: Any, positions: Iterable[int]) -> Any:
    """The bytes at `positions` of the two vectors laid end to end."""
    chosen = list(positions)
    return builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), len(chosen))(chosen))
