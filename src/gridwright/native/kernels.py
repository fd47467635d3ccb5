"""The marks that make a function a kernel. Numba is imported only if one has to be compiled."""

import functools
import hashlib
import sys
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any, TypeVar, cast

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels divide and index unchecked, and let LLVM reorder sums so that they vectorise. Reference
# counting is off (`_nrt`), so passing an array is free and allocating one is impossible.
NUMBA_OPTIONS = {"error_model": "numpy", "fastmath": True, "no_cfunc_wrapper": True, "_nrt": False}


class Kernel:
    def __init__(self, function: Callable[..., Any], inlined: bool = False) -> None:
        self.function, self.inlined = function, inlined

    @functools.cached_property
    def dispatcher(self) -> Any:
        import numba

        options = NUMBA_OPTIONS | {"no_cpython_wrapper": True, "forceinline": self.inlined}
        return numba.njit(**options)(self.function)

    @property
    def _numba_type_(self) -> Any:
        """Numba asks this of a global that it does not know."""
        import numba

        return numba.typeof(self.dispatcher)


class Primitive(Kernel):
    @functools.cached_property
    def dispatcher(self) -> Any:
        from numba.extending import intrinsic

        return intrinsic(prefer_literal=True)(self.function)

    @property
    def _numba_type_(self) -> Any:
        from numba.core.registry import cpu_target

        dispatcher = self.dispatcher
        cpu_target.typing_context.refresh()
        return cpu_target.typing_context.resolve_value_type(dispatcher)


def kernel(function: Function) -> Function:
    return cast(Function, Kernel(function))


def inline(function: Function) -> Function:
    """A kernel that is always inlined into its callers."""
    return cast(Function, Kernel(function, inlined=True))


def primitive(function: Callable[..., Any]) -> Callable[..., Any]:
    """As Numba's `intrinsic`: given types, the function returns a signature and an emitter."""
    return cast(Callable[..., Any], Primitive(function))


def reach_of(value: Any, seen: set[Any]) -> Iterator[str]:
    """Everything that decides what a value compiles to, spelled the same in every process."""
    if isinstance(value, Kernel):
        yield f"{value.function.__name__} {value.inlined}"
        yield from reach_of(value.function, seen)
    elif hasattr(value, "__code__") and value.__module__ not in sys.stdlib_module_names:
        if value not in seen:
            seen.add(value)
            yield repr(value.__defaults__)
            yield from _reach_of_code(value.__code__, value.__globals__, seen)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    else:
        yield repr(getattr(value, "_fields", None) or getattr(value, "__name__", value))


def _reach_of_code(code: CodeType, scope: dict[str, Any], seen: set[Any]) -> Iterator[str]:
    yield f"{code.co_code!r} {code.co_names}"
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _reach_of_code(constant, scope, seen)
        else:
            yield repr(sorted(constant) if isinstance(constant, frozenset) else constant)
    for name in code.co_names:
        if name in scope:
            yield from reach_of(scope[name], seen)
