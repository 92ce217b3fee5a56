#pragma once

#include <memory>

namespace gridwright {

/// While one exists, Ctrl+C or a request to terminate only asks the program to stop, and a second one ends it at once
/// with `exit_status`. A write to a closed pipe, or past the limit on file size, fails in place of killing the program.
class InterruptCatcher {
 public:
  explicit InterruptCatcher(int exit_status);
  ~InterruptCatcher();

 private:
  struct EarlierHandlers;
  std::unique_ptr<EarlierHandlers> earlier_;
};

/// Whether the program has been asked to stop. Any thread may ask.
bool was_interrupted();

/// The longest that anything should wait without asking.
inline constexpr int kInterruptCheckMs = 40;

}  // namespace gridwright
