#pragma once

#include <sys/resource.h>

namespace gridwright::testing {

/// While it lives, no file of this process or its children can grow past a size, as if the disk were full.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes = 16) {
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit small{bytes, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &small);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() { ::setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

}  // namespace gridwright::testing
