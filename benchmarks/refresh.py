"""Time and peak memory of learning each corpus: `python -m benchmarks.refresh CORPORA`."""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from practice.corpora import Corpus, corpora


def learn(corpus: Corpus) -> str:
    started = time.process_time()
    stored = corpus.model(corpus.pastes).to_bytes()
    seconds, peak = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{corpus.name:18} {seconds:4.1f} s, peak {peak / 1024:3.0f} MB, stored {len(stored) / 1e6:.1f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    # A process for each, since a process's peak never falls.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for line in pool.map(learn, corpora(parser.parse_args().corpora)):
            print(line, flush=True)


if __name__ == "__main__":
    main()
