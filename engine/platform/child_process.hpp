#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "engine/base/result.hpp"

namespace gridwright {

/// A running shell command, with pipes to its input and output. All that it started ends with this object, or with this
/// program, however that ends.
class ChildProcess {
 public:
  /// `on_errors` is given what it writes to standard error: during `exchange`, and the last of it in the destructor.
  /// An error's message is the system's reason.
  static Result<std::unique_ptr<ChildProcess>> start(const std::string& command,
                                                     std::function<void(std::string_view)> on_errors);
  virtual ~ChildProcess() = default;

  /// Waits until something can be written or read, or the time is up, and does that. Removes what it has sent from
  /// `unsent`, and returns what has been printed, which it reads only if `wants_output`.
  virtual std::string exchange(std::string& unsent, bool wants_output, int wait_ms) = 0;
  virtual bool is_input_open() const = 0;
  virtual bool is_output_open() const = 0;
  virtual void close_input() = 0;
};

}  // namespace gridwright
