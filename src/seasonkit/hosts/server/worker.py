"""A process that does slow jobs for the server, one at a time, until its input closes."""

import os
import pickle
import signal
import sys
import traceback

from seasonkit.core.i18n import speaking
from seasonkit.core.progress import watching

SIZE_BYTES = 8  # each pickle goes down the pipe after its length. A lone byte is a percent done


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    if hasattr(os, "nice"):
        os.nice(2)  # taps come first, but a busy computer must not starve it
    jobs, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr

    def send(message: bytes) -> None:
        answers.write(len(message).to_bytes(SIZE_BYTES) + message)
        answers.flush()

    while size := int.from_bytes(jobs.read(SIZE_BYTES)):
        request = jobs.read(size)
        try:
            language, job = pickle.loads(request)
            with speaking(language), watching(lambda share: send(bytes([int(100 * share)]))):
                answer = pickle.dumps((job(), None))
        except Exception as error:
            error.add_note(traceback.format_exc())  # a traceback itself cannot be pickled
            answer = pickle.dumps((None, error))
        send(answer)


if __name__ == "__main__":
    main()
