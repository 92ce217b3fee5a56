// What the C and C++ libraries ask of an operating system. With these the module imports nothing.

#ifdef __wasm__

#include <wasi/api.h>

extern "C" {

/// The one thread never ends.
int __cxa_thread_atexit(void (*)(void*), void*, void*) { return 0; }

int __imported_wasi_snapshot_preview1_environ_sizes_get(int* count, int* bytes) { return *count = *bytes = 0; }
int __imported_wasi_snapshot_preview1_environ_get(int, int) { return 0; }
void __imported_wasi_snapshot_preview1_proc_exit(int) { __builtin_trap(); }
int __imported_wasi_snapshot_preview1_fd_fdstat_get(int, int) { return __WASI_ERRNO_BADF; }
int __imported_wasi_snapshot_preview1_fd_close(int) { return __WASI_ERRNO_BADF; }
int __imported_wasi_snapshot_preview1_fd_seek(int, long long, int, int) { return __WASI_ERRNO_BADF; }
int __imported_wasi_snapshot_preview1_fd_write(int, int, int, int) { return __WASI_ERRNO_BADF; }

}  // extern "C"

#endif
