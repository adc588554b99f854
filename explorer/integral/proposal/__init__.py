"""The proposal that samples in the paper's blow-up.

It loads on first use, because its kernels need numba, which the server's own process can spare.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
