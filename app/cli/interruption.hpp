#pragma once

#include <array>
#include <csignal>

namespace gridwright::cli {

/// While one exists, Ctrl+C and SIGTERM only ask the program to stop, and a second one ends it at once. A write to a
/// closed pipe, or past the limit on file size, fails in place of killing the program.
class SignalCatcher {
 public:
  SignalCatcher();
  SignalCatcher(const SignalCatcher&) = delete;
  SignalCatcher& operator=(const SignalCatcher&) = delete;
  ~SignalCatcher();

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGPIPE, SIGXFSZ};

  std::array<struct sigaction, kSignals.size()> earlier_{};
};

/// Whether the program has been asked to stop. Any thread may ask.
bool was_interrupted();

/// The longest that anything should wait without asking.
inline constexpr int kInterruptCheckMs = 40;

}  // namespace gridwright::cli
