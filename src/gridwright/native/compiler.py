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
from gridwright.native.target import Compiling, Target, target_machine

# All that machine code may ask of the process that loads it, beside LLVM's own functions.
C_FUNCTIONS = ("exp", "expf", "log", "logf", "log1p", "log1pf", "pow", "powf")


class Parameter(NamedTuple):
    name: str
    dtype: np.dtype[Any]
    axes: int  # 0 for a number


def parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    """From annotations: `int`, `Annotated[Array, dtype]` or `Annotated[Array, dtype, axes]`.

    A NamedTuple of such fields is passed as its fields.
    """
    parameters = []
    for name, hint in _hints_of(function).items():
        parameters += parameters_of(hint) if hasattr(hint, "_fields") else [_parameter(name, hint)]
    return parameters


def _parameter(name: str, hint: Any) -> Parameter:
    if not get_args(hint):
        return Parameter(name, np.dtype(np.int64), 0)
    _, dtype, *axes = get_args(hint)
    return Parameter(name, np.dtype(dtype), axes[0] if axes else 1)


def _hints_of(function: Callable[..., Any]) -> dict[str, Any]:
    hints = get_type_hints(function, include_extras=True)
    hints.pop("return", None)
    return hints


def _signature_of(function: Callable[..., Any], numba: Any) -> tuple[Any, ...]:
    def type_of(hint: Any) -> Any:
        if hasattr(hint, "_fields"):
            return numba.types.BaseTuple.from_types(_signature_of(hint, numba), hint)
        _, dtype, axes = _parameter("", hint)
        return numba.types.Array(numba.from_dtype(dtype), axes, "C") if axes else numba.int64

    return tuple(map(type_of, _hints_of(function).values()))


def import_front_end() -> Any:
    """Numba, cut down to writing LLVM's language, whatever the user's own settings for it."""
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]
    os.environ.update(NUMBA_OPT="0", NUMBA_DISABLE_JIT="0")
    import numba
    from numba.core import codegen

    # It would also make code for this machine, which may lack the target's instructions.
    codegen.JitEngine.finalize_object = codegen.JitEngine.get_function_address = lambda *_: 0
    codegen.JITCPUCodegen.set_env = lambda *_: None
    return numba


def compile_entry(entry: Kernel, target: Target) -> bytes:
    """This spoils Numba for any other use or target, so it is for a process of its own."""
    numba, Compiling.target = import_front_end(), target
    signature = _signature_of(entry.function, numba)
    entry.dispatcher.compile(signature)
    module = llvm.parse_assembly(entry.dispatcher.inspect_llvm(signature))
    for symbol in [*module.functions, *module.global_variables]:
        if not symbol.is_declaration:
            symbol.linkage = "internal"
    exported = module.get_function(entry.dispatcher.overloads[signature].fndesc.mangled_name)
    exported.name, exported.linkage = entry.function.__name__, "external"

    machine = target_machine(target)
    module.triple, module.data_layout = target.triple, str(machine.target_data)
    options = llvm.create_pipeline_tuning_options(3)
    options.slp_vectorization = True  # or a short loop would be unrolled and left scalar
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)
    needed = {each.name for each in module.functions if each.is_declaration} - {*C_FUNCTIONS}
    if missing := [name for name in needed if not name.startswith("llvm.")]:
        raise TypeError(f"{entry.function.__name__} cannot run without Numba's {missing}")
    return bytes(machine.emit_object(module))
