"""Time pictures as they grow, folded and whole, beside Graphviz's layout of the same whole graph.

Usage: python benchmarks/pictures.py [NODES ...]
"""

import os
import shutil
import subprocess
import sys
import time

import ilp

THEORY = "t(N) :- N < 2, !. t(N) :- A is N // 2, B is N - A, t(A), t(B)."


def seconds(explanation, nodes):
    start = time.process_time()
    ilp.picture(explanation, nodes=nodes).svg()
    return time.process_time() - start


def graphviz(explanation):
    text, before = ilp.picture(explanation, nodes=None).dot(), sum(os.times()[2:4])
    subprocess.run(["dot", "-Tsvg"], input=text.encode(), capture_output=True, check=True)
    return sum(os.times()[2:4]) - before


if __name__ == "__main__":
    print(f"{'nodes':>8}{'folded':>9}{'whole':>9}{'dot':>9}  (CPU seconds)")
    kb = ilp.KnowledgeBase().add(THEORY)
    seconds(kb.explain("t(1)"), 60)
    for size in [int(each) for each in sys.argv[1:]] or [1000, 3000, 10_000]:
        proof = kb.explain("t(N)", N=size // 6)
        folded, whole = seconds(proof, 60), seconds(proof, None)
        peer = f"{graphviz(proof):9.2f}" if shutil.which("dot") and size <= 3000 else ""
        print(f"{len(proof.outline.nodes):8,}{folded:9.3f}{whole:9.2f}{peer}", flush=True)
