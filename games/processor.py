"""Things that a processor does well and Numba has no words for. Only compiled code can call them."""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import intrinsic

from .compiling import Record, compiled

_CACHE_LINE = 64
_INT, _ADDRESS = ir.IntType(32), ir.IntType(8).as_pointer()
_instruction = cast(Callable[[Any], Callable[..., None]], intrinsic)  # Callers leave out the first argument.


@compiled
def prefetch(record: Record, start: int, size: int) -> None:
    """Start fetching `size` bytes into the cache, from `start` bytes past a record's address. Any address is safe."""
    for offset in range(0, size, _CACHE_LINE):
        _prefetch_line(record, start + offset)


@_instruction
def _prefetch_line(typing: Any, record: Any, offset: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [_ADDRESS, _INT, _INT, _INT])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [_ADDRESS], kind)
        address = builder.gep(builder.bitcast(arguments[0], _ADDRESS), [arguments[1]])
        builder.call(hint, [address, _INT(0), _INT(3), _INT(1)])  # to read, to keep, and of data

    return numba.void(record, numba.int64), write


@_instruction
def spread_bits(typing: Any, flags: Any, bits: Any) -> Any:
    """Set each float of a record's array to one of `bits`, lowest first, all at once."""
    count = flags.shape[0]

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        whole, floats = ir.VectorType(_INT, count), ir.VectorType(ir.FloatType(), count)
        zeros = whole([0] * count)
        first = builder.insert_element(zeros, builder.trunc(arguments[1], _INT), _INT(0))
        picked = builder.and_(builder.shuffle_vector(first, zeros, zeros), whole([1 << bit for bit in range(count)]))
        ones = builder.uitofp(builder.icmp_unsigned("!=", picked, zeros), floats)
        array = context.make_array(flags)(context, builder, arguments[0])
        builder.store(ones, builder.bitcast(array.data, floats.as_pointer()), align=1)

    return numba.void(flags, numba.int64), write
