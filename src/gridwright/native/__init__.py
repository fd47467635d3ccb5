"""Python to machine code by Numba, kept so that it loads again without Numba.

    entries              calling compiled code; the place to start
    cache                machine code on disk
    workers, carried     compiling, in other processes; what an export has in their place
    compiler, primitives one entry to one object file; what a kernel cannot say in Python
    kernels, target      the marks on functions; the processor to compile for
    records              named fields that Python and kernels share

Each imports only from the lines below its own.

kernel        a function that only compiled code calls, such as one turn of growth
entry         a kernel that Python calls, such as one turn on each of many farms
primitive     a kernel written in LLVM's own language, such as counting a word's bits
machine code  an entry with all that it calls, as an object file
fingerprint   a hash of all that an entry can reach: code, constants and record layouts
"""
