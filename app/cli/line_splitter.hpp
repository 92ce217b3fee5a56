#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace gridwright::cli {

inline constexpr std::size_t kLongestAgentLine = std::size_t{1} << 20U;

/// Cuts a stream into lines of UTF-8 as its bytes arrive. It takes the encodings and line ends that files may have,
/// and skips blank lines.
class LineSplitter {
 public:
  void add(std::string_view bytes);
  /// At the end of the stream, whose last line needs no line end.
  void finish();

  bool has_line() const { return !lines_.empty(); }
  /// Nothing for a line over `kLongestAgentLine`, which counts as soon as it is that long, and is not kept.
  std::optional<std::string> take();
  /// Of the lines not yet taken.
  std::size_t waiting_bytes() const { return waiting_bytes_; }

 private:
  void add_unit(std::string_view unit);
  void end_line();

  std::string undecided_;        ///< Less than a unit, or at the start too little to tell the encoding by.
  std::size_t unit_bytes_ = 0;   ///< 0 until the encoding is known.
  std::string byte_order_mark_;  ///< For UTF-16.
  std::string line_;
  bool is_dropping_ = false;
  std::deque<std::optional<std::string>> lines_;
  std::size_t waiting_bytes_ = 0;
};

}  // namespace gridwright::cli
