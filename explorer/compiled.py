"""Compiling the inner loops with numba, and the logarithm and exponential that such loops need.

A loop over the last axis of its arrays runs on the processor's vector units, unless it calls the C
library, as `math.log` does. `log` and `exp` here are plain arithmetic, and right to rounding.
"""

import hashlib
import inspect
from collections.abc import Callable
from math import factorial
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba
import numpy as np
from filelock import FileLock
from numba.core.compiler_lock import global_compiler_lock

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered and fused with products. Infinities and NaN keep their meaning.
_LIBERTIES = {"reassoc", "contract", "nsz"}
_OPTIONS: dict[str, Any] = {
    "cache": True,
    "nogil": True,
    "error_model": "numpy",
    "fastmath": _LIBERTIES,
    "no_cfunc_wrapper": True,
}
_MANTISSA_BITS, _EXPONENT_BIAS = 52, 1023
_BITS_OF_ROOT_HALF = int(np.float64(np.sqrt(0.5)).view(np.int64))
_LN_2 = float(np.log(2))
_ATANH = tuple(2 / k for k in range(21, 0, -2))  # highest power first
_TAYLOR = tuple(1 / factorial(k) for k in range(12, -1, -1))
_SHORT_ATANH, _SHORT_TAYLOR = _ATANH[-6:], _TAYLOR[-8:]
_FARTHEST_EXPONENT = 700.0

# LLVM would check once for a whole nest of loops whether two arrays overlap. Two rows of one array
# then seem to, and the loop over them stays scalar, which is three times slower.
llvmlite.binding.set_option("", "-hoist-runtime-checks=false")


def kernel(function: Function, **options: Any) -> Function:
    """Compile on first use, and keep the result on disk.

    Numba notices an edit only in the function's own file. So the name that it is stored under also
    depends on the kernels that this file has imported.
    """
    digest = hashlib.sha256(Path(inspect.getfile(function)).read_bytes())
    for other in function.__globals__.values():
        if numba.extending.is_jitted(other):
            digest.update(other.py_func.__qualname__.encode())
    function.__qualname__ += "_" + digest.hexdigest()[:8]
    dispatcher: Any = numba.njit(**_OPTIONS, **options)(function)
    load_or_compile = dispatcher.compile
    turn = Path(dispatcher.stats.cache_path, f"{function.__qualname__}.lock")

    def in_turn(signature: Any) -> Any:
        """Workers that start together would each compile it. Now one does, and the others load."""
        with global_compiler_lock, FileLock(turn):  # a lock made earlier would fail after a fork
            return load_or_compile(signature)

    dispatcher.compile = in_turn
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """A kernel on single numbers. It is copied into each loop that calls it, to vectorise there."""
    return kernel(function, forceinline=True)


@inlined
def log(x: float) -> float:
    """ln x for x ≥ 0. It stays between about −709 and 710, also at 0 and ∞."""
    return _log(x, _ATANH)


@inlined
def exp(x: float) -> float:
    """eˣ, with x held within ±700."""
    return _exp(x, _TAYLOR)


@inlined
def quick_log(x: float) -> float:
    """`log` to 10 digits, and to all of them for x within 10% of 1."""
    return _log(x, _SHORT_ATANH)


@inlined
def quick_exp(x: float) -> float:
    """`exp` to 8 digits."""
    return _exp(x, _SHORT_TAYLOR)


@inlined
def _log(x: float, coefficients: tuple[float, ...]) -> float:
    """With x = 2ᵉ·m and m near 1, ln m = 2·atanh((m − 1)/(m + 1))."""
    bits = np.float64(x).view(np.int64)
    exponent = (bits - _BITS_OF_ROOT_HALF) >> _MANTISSA_BITS
    m = np.int64(bits - (exponent << _MANTISSA_BITS)).view(np.float64)
    s, series = (m - 1) / (m + 1), 0.0
    for coefficient in coefficients:
        series = series * (s * s) + coefficient
    return float(exponent * _LN_2 + s * series)


@inlined
def _exp(x: float, coefficients: tuple[float, ...]) -> float:
    """With x = e·ln 2 + r, it is 2ᵉ times Taylor's series at r."""
    x = min(max(x, -_FARTHEST_EXPONENT), _FARTHEST_EXPONENT)
    exponent = np.floor(x * (1 / _LN_2) + 0.5)
    r, series = x - exponent * _LN_2, 0.0
    for coefficient in coefficients:
        series = series * r + coefficient
    power = np.int64((np.int64(exponent) + _EXPONENT_BIAS) << _MANTISSA_BITS).view(np.float64)
    return float(series * power)
