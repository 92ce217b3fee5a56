#include <cxxabi.h>

namespace {

/// MinGW keeps a thread's variables under one pthread key and their destructors under another, and an ending thread
/// clears its keys in the order in which they were made. Left alone, the variables would be freed before they are
/// destroyed (GCC's bug 83562). So this makes the destructors' key first.
[[gnu::constructor(101)]] void destroy_thread_locals_first() {
  abi::__cxa_thread_atexit([](void* /*object*/) {}, nullptr, nullptr);
}

}  // namespace
