"""A worker process: reads (function, arguments) from its input and writes back the results.

A generator's values go back one by one, and after each the server says whether to go on. The
worker ends when its input closes, so it never outlives the server.
"""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Iterator
from typing import IO, Any


def send(stream: IO[bytes], *message: Any) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


def _serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    while True:
        function, arguments = pickle.load(requests)
        try:
            result = function(*arguments)
            for value in result if isinstance(result, Iterator) else [result]:
                send(replies, "value", value)
                if not pickle.load(requests)[0]:
                    break
            send(replies, "done", None)
        except ValueError as refusal:
            send(replies, "refused", str(refusal))
        except (EOFError, BrokenPipeError):
            raise
        except Exception as fault:
            # The message is left out of the log, since it could quote a user's data.
            traceback.print_tb(fault.__traceback__)
            send(replies, "refused", f"The computation failed ({type(fault).__name__}).")


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    output, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        _serve(sys.stdin.buffer, output)
    except (EOFError, BrokenPipeError):
        os._exit(0)
