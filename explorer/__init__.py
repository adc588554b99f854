"""The marginal likelihood of models with hidden variables: computed, and by its asymptotics."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from explorer.naive_bayes.model import NaiveBayes as NaiveBayes

# Each public name loads on first use, so that a curve does not wait for SymPy or pandas.
_HOMES = {
    "NaiveBayes": "naive_bayes.model",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'explorer' has no attribute {name!r}")
    return getattr(import_module(f"explorer.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
