#pragma once

#include <chrono>
#include <string>
#include <utility>

#include "app/cli/line_splitter.hpp"
#include "engine/base/result.hpp"

namespace gridwright::cli {

/// A file descriptor that is closed with this object.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  void close();

 private:
  int number_ = -1;
};

/// A shell command that is spoken to in lines, and trusted with nothing: no call waits past its time or keeps more than
/// a line. All that it started ends with this object, or with this program, however that ends.
class AgentProcess {
 public:
  /// If it cannot be started, `ask` says why.
  explicit AgentProcess(const std::string& command);
  AgentProcess(const AgentProcess&) = delete;
  AgentProcess& operator=(const AgentProcess&) = delete;
  ~AgentProcess();

  /// Sends a line, and returns the next one that is not blank. Ctrl+C ends the wait.
  Result<std::string> ask(const std::string& line, double seconds);
  /// Sends a last line, closes its input, and gives it a moment to end by itself.
  void finish(const std::string& line);

 private:
  using Clock = std::chrono::steady_clock;

  /// Waits until something can be written or read, and does that. False after the deadline or Ctrl+C.
  bool exchange(Clock::time_point deadline);
  void send();
  void receive();
  void relay_errors();

  int keeper_ = -1;
  std::string failure_;
  Descriptor lifeline_;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  std::string unsent_;
  LineSplitter received_;
  std::size_t errors_relayed_ = 0;
};

}  // namespace gridwright::cli
