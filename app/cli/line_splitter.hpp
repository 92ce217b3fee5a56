#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "engine/base/result.hpp"

namespace gridwright::cli {

inline constexpr std::size_t kLongestAgentLine = std::size_t{1} << 20U;

/// Cuts a stream into lines of UTF-8 as its bytes arrive. It takes any line ends, and skips blank lines.
class LineSplitter {
 public:
  void add(std::string_view bytes);
  /// At the end of the stream, whose last line needs no line end.
  void finish() { end_line(); }

  bool has_line() const { return !lines_.empty(); }
  /// An error's message says what the line is: "not in UTF-8", or "longer than 1 MB". A line over `kLongestAgentLine`
  /// counts as soon as it is that long, and is not kept.
  Result<std::string> take();
  /// Of the lines not yet taken.
  std::size_t waiting_bytes() const { return waiting_bytes_; }

 private:
  void end_line();
  void push(Result<std::string> line);

  std::string line_;
  bool is_dropping_ = false;
  std::deque<Result<std::string>> lines_;
  std::size_t waiting_bytes_ = 0;
};

}  // namespace gridwright::cli
