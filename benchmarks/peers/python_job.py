"""Usage: SECONDS SETUP JOB SHOW

Times the expression JOB after the statements SETUP, and prints the expression SHOW, in which `result` is
the job's value. Both are repeated for some seconds after the first run, which may be mostly lazy imports,
unless that run is long. Our library runs through this too, on the peers' terms.
"""

import sys
import time

LONG = 1.0  # seconds


def main():
    budget, setup, job, show = sys.argv[1:]
    deadline = None
    while deadline is None or time.process_time() < deadline:
        names = {}
        exec(setup, names)
        print("@start", start := time.process_time(), file=sys.stderr, flush=True)
        own = time.thread_time()  # under a CPU limit, Linux moves the process's clock only at each tick
        names["result"] = eval(job, names)
        took = max(time.thread_time() - own, time.process_time() - start)
        print("@took", took, file=sys.stderr, flush=True)
        deadline = deadline or min(time.process_time() + float(budget), start + LONG)
    print(eval(show, names))


if __name__ == "__main__":
    main()
