"""Cases are tiny, and a library's thread pool or GPU context does not survive a fork."""

ONE_CPU_THREAD = {
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "CUDA_VISIBLE_DEVICES": "",
}
