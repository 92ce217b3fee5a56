#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/support/paths.hpp"

namespace gridwright::testing {

/// A child process, which is killed with this object or with the process that started it.
class Process {
 public:
  struct Ending {
    int status = 0;  ///< The exit status, or 128 plus the signal.
    double cpu_seconds = 0;
    double peak_bytes = 0;
  };

  /// `environment` has NAME=VALUE entries to add. Standard output goes to the file `output`, if given.
  explicit Process(const std::vector<std::string>& command, const std::vector<std::string>& environment = {},
                   const std::string& output = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  Ending wait();
  bool is_running() const;
  void send(int signal) const;
  /// Of all its threads so far.
  double cpu_seconds() const;

 private:
  int id_;
};

/// An X server of its own, with no screen behind it.
class VirtualDisplay {
 public:
  explicit VirtualDisplay(const std::string& size = "1280x720");
  VirtualDisplay(const VirtualDisplay&) = delete;
  VirtualDisplay& operator=(const VirtualDisplay&) = delete;
  ~VirtualDisplay();

  /// The value for DISPLAY.
  const std::string& name() const { return name_; }

 private:
  TemporaryFolder folder_;
  Process server_;
  std::string name_;
};

/// Tries `is_done` until it holds. Throws, naming `what`, if that takes far longer than any machine should need.
void wait_until(const std::string& what, const std::function<bool()>& is_done);

}  // namespace gridwright::testing
