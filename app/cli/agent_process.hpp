#pragma once

#include <chrono>
#include <string>

#include "app/cli/line_splitter.hpp"
#include "engine/base/result.hpp"
#include "engine/platform/child_process.hpp"

namespace gridwright::cli {

/// A shell command that is spoken to in lines, and trusted with nothing: no call waits past its time or keeps more than
/// a line. All that it started ends with this object, or with this program, however that ends.
class AgentProcess {
 public:
  /// If it cannot be started, `ask` says why.
  explicit AgentProcess(const std::string& command);
  AgentProcess(const AgentProcess&) = delete;
  AgentProcess& operator=(const AgentProcess&) = delete;

  /// Sends a line, and returns the next one that is not blank. Ctrl+C ends the wait.
  Result<std::string> ask(const std::string& line, double seconds);
  /// Sends a last line, closes its input, and gives it a moment to end by itself.
  void finish(const std::string& line);

 private:
  using Clock = std::chrono::steady_clock;

  /// Waits until something can be written or read, and does that. False after the deadline or Ctrl+C.
  bool exchange(Clock::time_point deadline);
  void relay_errors(std::string_view text);
  ChildProcess& process() { return **process_; }

  std::string unsent_;
  LineSplitter received_;
  std::size_t errors_relayed_ = 0;
  Result<std::unique_ptr<ChildProcess>> process_;  ///< Last, as it relays errors while it ends.
};

}  // namespace gridwright::cli
