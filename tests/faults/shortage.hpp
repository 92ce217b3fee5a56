#pragma once

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <limits>

namespace gridwright::testing {

/// While it lives, `new` throws std::bad_alloc as the plan says, on every thread but the one that made it.
class MemoryShortage {
 public:
  struct Plan {
    static constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

    std::int64_t first = 0;  ///< Requests are numbered from 0, and those from `first` to `last` fail.
    std::int64_t last = kNever;
    std::size_t bytes = 0;  ///< Smaller requests are neither counted nor refused.
  };

  explicit MemoryShortage(Plan plan);
  MemoryShortage(const MemoryShortage&) = delete;
  MemoryShortage& operator=(const MemoryShortage&) = delete;
  ~MemoryShortage();

  /// Of the latest shortage.
  static std::int64_t requests();
};

/// While it lives, the system starts no thread, as it has no room for the stack.
class ThreadShortage {
 public:
  ThreadShortage();
  ThreadShortage(const ThreadShortage&) = delete;
  ThreadShortage& operator=(const ThreadShortage&) = delete;
  ~ThreadShortage();

 private:
  pthread_attr_t before_{};
};

}  // namespace gridwright::testing
