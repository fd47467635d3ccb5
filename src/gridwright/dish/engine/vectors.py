"""Vectors of 32 bytes as values in Numba, so that the kernel is ordinary Python.

vector  32 bytes, which `+`, `&`, `|` and `^` treat one by one
lane    one of a vector's 64 nibbles; lane 0 is the low nibble of the first byte

Only `lookup` depends on the processor. The rest is portable LLVM, which splits a vector into
narrower registers where it must.
"""

import operator
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, TypeAlias

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, registry

VECTOR_BYTES = 32
LANES = 2 * VECTOR_BYTES

Vector: TypeAlias = Any  # exists only in compiled code
_Definition: TypeAlias = tuple[Any, Callable[..., Any]]  # a signature, and what emits its code
_intrinsic: Callable[[Callable[..., _Definition]], Callable[..., Vector]] = extending.intrinsic

_INDEX = ir.IntType(32)
_BYTES = ir.VectorType(ir.IntType(8), VECTOR_BYTES)
_WORDS = ir.VectorType(ir.IntType(16), VECTOR_BYTES // 2)
_QUADS = ir.VectorType(ir.IntType(64), VECTOR_BYTES // 8)


class InstructionSet(StrEnum):
    AVX2 = "AVX2"
    SSSE3 = "SSSE3"
    NEON = "NEON"
    GENERIC = "generic"


def instruction_set() -> InstructionSet:
    """The best that Numba's target has. NUMBA_CPU_NAME and NUMBA_CPU_FEATURES can lower it."""
    triple, _, features = registry.cpu_target.target_context.codegen().magic_tuple()
    if "+avx2" in features.split(","):
        return InstructionSet.AVX2
    if "+ssse3" in features.split(","):
        return InstructionSet.SSSE3
    if triple.startswith(("aarch64", "arm64")):
        return InstructionSet.NEON
    return InstructionSet.GENERIC


class _VectorType(types.Type):  # type: ignore[misc]
    pass


_VECTOR = _VectorType("gridwright.dish.vector")
extending.register_model(_VectorType)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _BYTES)
)


def _define_operator(symbol: Callable[..., Any], emit: Callable[..., ir.Value]) -> None:
    def result_type(left: types.Type, right: types.Type) -> types.Type | None:
        return _VECTOR if left == right == _VECTOR else None

    extending.type_callable(symbol)(lambda _context: result_type)
    extending.lower_builtin(symbol, _VectorType, _VectorType)(
        lambda _context, builder, _signature, operands: emit(builder, *operands)
    )


_define_operator(operator.add, ir.IRBuilder.add)
_define_operator(operator.and_, ir.IRBuilder.and_)
_define_operator(operator.or_, ir.IRBuilder.or_)
_define_operator(operator.xor, ir.IRBuilder.xor)


def _accessing(unit: ir.Type) -> tuple[Callable[..., Vector], Callable[..., None]]:
    """Unchecked instructions to read and to write a contiguous array, at so many of this unit."""

    def address(context: Any, builder: ir.IRBuilder, memory: Any, operands: Any) -> ir.Value:
        data = context.make_array(memory)(context, builder, operands[0]).data
        place = builder.gep(builder.bitcast(data, unit.as_pointer()), [operands[1]])
        return builder.bitcast(place, _BYTES.as_pointer())

    def read(_typing: Any, memory: Any, index: Any) -> _Definition:
        def emit(context: Any, builder: ir.IRBuilder, _signature: Any, operands: Any) -> ir.Value:
            return builder.load(address(context, builder, memory, operands), align=1)

        return _VECTOR(memory, types.intp), emit

    def write(_typing: Any, memory: Any, index: Any, vector: Any) -> _Definition:
        def emit(context: Any, builder: ir.IRBuilder, _signature: Any, operands: Any) -> ir.Value:
            builder.store(operands[2], address(context, builder, memory, operands), align=1)
            return context.get_dummy_value()

        return types.none(memory, types.intp, _VECTOR), emit

    return _intrinsic(read), _intrinsic(write)


load, store = _accessing(_BYTES)  # by a vector's number
load_at, store_at = _accessing(ir.IntType(8))  # from any byte


@_intrinsic
def low_nibbles(_typing: Any, vector: Any) -> _Definition:
    """Each byte with its high nibble cleared."""
    return _on_vectors(1, lambda builder, bytes_: builder.and_(bytes_, _splat(_BYTES, 15)))


@_intrinsic
def shift_nibbles(_typing: Any, vector: Any) -> _Definition:
    """Each byte's high nibble moved down. x86 cannot shift bytes, so a neighbour's may follow."""

    def emit(builder: ir.IRBuilder, bytes_: ir.Value) -> ir.Value:
        return builder.lshr(builder.bitcast(bytes_, _WORDS), _splat(_WORDS, 4))

    return _on_vectors(1, emit)


@_intrinsic
def lanes_up(_typing: Any, vector: Any) -> _Definition:
    """Each lane moved to the next higher one; lane 0 becomes 0."""

    def emit(builder: ir.IRBuilder, bytes_: ir.Value) -> ir.Value:
        quads = builder.bitcast(bytes_, _QUADS)
        lower = _select(builder, _splat(_QUADS, 0), quads, range(3, 7))
        carries = builder.lshr(lower, _splat(_QUADS, 60))
        return builder.or_(builder.shl(quads, _splat(_QUADS, 4)), carries)

    return _on_vectors(1, emit)


@_intrinsic
def lanes_down(_typing: Any, vector: Any) -> _Definition:
    """Each lane moved to the next lower one; the last lane becomes 0."""

    def emit(builder: ir.IRBuilder, bytes_: ir.Value) -> ir.Value:
        quads = builder.bitcast(bytes_, _QUADS)
        higher = _select(builder, quads, _splat(_QUADS, 0), range(1, 5))
        carries = builder.shl(higher, _splat(_QUADS, 60))
        return builder.or_(builder.lshr(quads, _splat(_QUADS, 4)), carries)

    return _on_vectors(1, emit)


def _moving_patches(down: int, right: int) -> Callable[..., Vector]:
    """An instruction that takes each half as 4 x 4 bytes and moves them; zeros come in."""
    sources = [
        half + 4 * y + x if 0 <= y < 4 and 0 <= x < 4 else VECTOR_BYTES
        for half in (0, 16)
        for y in range(-down, 4 - down)
        for x in range(-right, 4 - right)
    ]

    def move(_typing: Any, vector: Any) -> _Definition:
        return _on_vectors(
            1, lambda builder, bytes_: _select(builder, bytes_, _splat(_BYTES, 0), sources)
        )

    return _intrinsic(move)


patches_up, patches_down = _moving_patches(-1, 0), _moving_patches(1, 0)
patches_left, patches_right = _moving_patches(0, -1), _moving_patches(0, 1)


@_intrinsic
def count_bits(_typing: Any, word: Any) -> _Definition:
    """The set bits of a 64-bit word."""

    def emit(_context: Any, builder: ir.IRBuilder, _signature: Any, operands: Any) -> ir.Value:
        return builder.ctpop(operands[0])

    return types.int64(types.uint64), emit


@_intrinsic
def lookup(_typing: Any, table: Any, keys: Any) -> _Definition:
    """`table[key & 15]` for each byte. Each half has its own 16 entries; keys are below 128."""
    return _on_vectors(2, _emit_lookup)


def _emit_lookup(builder: ir.IRBuilder, table: ir.Value, keys: ir.Value) -> ir.Value:
    if instruction_set() is InstructionSet.AVX2:
        return _call(builder, "llvm.x86.avx2.pshuf.b", table, keys)
    first, second = (
        _emit_half_lookup(builder, *(_select(builder, each, each, half) for each in (table, keys)))
        for half in (range(16), range(16, 32))
    )
    return _select(builder, first, second, range(32))


def _emit_half_lookup(builder: ir.IRBuilder, entries: ir.Value, keys: ir.Value) -> ir.Value:
    if instruction_set() is InstructionSet.SSSE3:
        return _call(builder, "llvm.x86.ssse3.pshuf.b.128", entries, keys)
    keys = builder.and_(keys, _splat(keys.type, 15))
    if instruction_set() is InstructionSet.NEON:
        return _call(builder, "llvm.aarch64.neon.tbl1.v16i8", entries, keys)
    found = _splat(keys.type, 0)
    for position in map(_INDEX, range(16)):
        entry = builder.extract_element(entries, builder.extract_element(keys, position))
        found = builder.insert_element(found, entry, position)
    return found


def _on_vectors(count: int, emit: Callable[..., ir.Value]) -> _Definition:
    """An instruction that makes a vector from `count` vectors."""

    def emit_bytes(_context: Any, builder: ir.IRBuilder, _signature: Any, operands: Any) -> Any:
        return builder.bitcast(emit(builder, *operands), _BYTES)

    return _VECTOR(*[_VECTOR] * count), emit_bytes


def _splat(kind: ir.VectorType, value: int) -> ir.Value:
    return ir.Constant(kind, [value] * kind.count)


def _select(
    builder: ir.IRBuilder, first: ir.Value, second: ir.Value, positions: Iterable[int]
) -> ir.Value:
    """The elements at `positions` of the two vectors laid end to end."""
    chosen = list(positions)
    mask = ir.Constant(ir.VectorType(_INDEX, len(chosen)), chosen)
    return builder.shuffle_vector(first, second, mask)


def _call(builder: ir.IRBuilder, name: str, *operands: ir.Value) -> ir.Value:
    kind = ir.FunctionType(operands[0].type, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), operands)
