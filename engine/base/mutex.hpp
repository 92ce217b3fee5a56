#pragma once

#include <mutex>

namespace gridwright {

#ifdef __wasm__
/// The web's build has one thread, and its standard library no mutex.
struct Mutex {
  void lock() {}
  void unlock() {}
};
using RecursiveMutex = Mutex;
#else
using Mutex = std::mutex;
using RecursiveMutex = std::recursive_mutex;
#endif

}  // namespace gridwright
