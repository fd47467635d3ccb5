"""One entry to one object file.

Left to itself, Numba optimises a kernel again in each of its callers, and in theirs. So it is run
with its optimiser off, and LLVM then optimises the whole entry once.
"""

import os
from collections.abc import Callable
from typing import Any, NamedTuple, get_args, get_type_hints

import numpy as np
from llvmlite import binding as llvm

from gridwright.native.kernels import Kernel
from gridwright.native.target import target_machine

# All that machine code may ask of the process that loads it, beside LLVM's own functions.
C_FUNCTIONS = ("exp", "expf", "log", "logf", "log1p", "log1pf", "pow", "powf")


class Parameter(NamedTuple):
    dtype: np.dtype[Any]
    axes: int  # 0 for a number


def parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    """From annotations: `int`, `Annotated[Array, dtype]` or `Annotated[Array, dtype, axes]`."""

    def parameter(dtype: Any, axes: int = 1) -> Parameter:
        return Parameter(np.dtype(dtype), axes)

    hints = get_type_hints(function, include_extras=True)
    hints.pop("return", None)
    return [parameter(*get_args(hint)[1:] or (np.int64, 0)) for hint in hints.values()]


def compile_entry(entry: Kernel) -> bytes:
    """The first call turns Numba's optimiser off for good, so it is for a process of its own."""
    os.environ["NUMBA_OPT"] = "0"
    import numba

    signature = tuple(
        numba.types.Array(numba.from_dtype(dtype), axes, "C") if axes else numba.int64
        for dtype, axes in parameters_of(entry.function)
    )
    entry.dispatcher.compile(signature)
    module = llvm.parse_assembly(entry.dispatcher.inspect_llvm(signature))
    for symbol in [*module.functions, *module.global_variables]:
        if not symbol.is_declaration:
            symbol.linkage = "internal"
    exported = module.get_function(entry.dispatcher.overloads[signature].fndesc.mangled_name)
    exported.name, exported.linkage = entry.function.__name__, "external"

    machine = target_machine()
    options = llvm.create_pipeline_tuning_options(3)
    options.slp_vectorization = True  # or a short loop would be unrolled and left scalar
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)
    needed = {each.name for each in module.functions if each.is_declaration} - {*C_FUNCTIONS}
    if missing := [name for name in needed if not name.startswith("llvm.")]:
        raise TypeError(f"{entry.function.__name__} cannot run without Numba's {missing}")
    return bytes(machine.emit_object(module))
