"""Computation over plain data: no Qt, no database.

The window imports these modules for their types and tables, so spaCy, torch, gensim and their like are imported
inside the functions that use them.
"""

import os
import sys

# After a product, numpy's threads would spin for a long while on the cores that torch needs next.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "12")

if sys.platform == "darwin":
    # There, torch and scikit-learn each bring an OpenMP runtime. With both in one process, a worker thread of one
    # calls into the other and crashes, so none is started. Networks run on Apple's GPU, and matrices on Accelerate.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ.setdefault("KMP_DUPLICATE_LIB_OK", "True")
