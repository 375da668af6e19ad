"""A process that does slow jobs for the server, one at a time, until its input closes."""

import os
import pickle
import signal
import sys
import traceback

from seasonkit.core.i18n import speaking

SIZE_BYTES = 8  # each pickle goes down the pipe after its length


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    if hasattr(os, "nice"):
        os.nice(2)  # taps come first, but a busy computer must not starve it
    jobs, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    while size := int.from_bytes(jobs.read(SIZE_BYTES)):
        request = jobs.read(size)
        try:
            language, job = pickle.loads(request)
            with speaking(language):
                answer = pickle.dumps((job(), None))
        except Exception as error:
            error.add_note(traceback.format_exc())  # a traceback itself cannot be pickled
            answer = pickle.dumps((None, error))
        answers.write(len(answer).to_bytes(SIZE_BYTES) + answer)
        answers.flush()


if __name__ == "__main__":
    main()
