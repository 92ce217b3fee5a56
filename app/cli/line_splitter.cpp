#include "app/cli/line_splitter.hpp"

#include <utility>

#include "engine/base/text.hpp"

namespace gridwright::cli {
namespace {

constexpr std::string_view kLittleEndianMark = "\xFF\xFE";
constexpr std::string_view kBigEndianMark = "\xFE\xFF";

/// Judged as `decode_text` does. Empty for UTF-8.
std::string_view utf16_mark_for(std::string_view start) {
  if (start.starts_with(kLittleEndianMark) || (start[0] != 0 && start[1] == 0)) return kLittleEndianMark;
  return start.starts_with(kBigEndianMark) || (start[0] == 0 && start[1] != 0) ? kBigEndianMark : "";
}

}  // namespace

void LineSplitter::add(std::string_view bytes) {
  undecided_ += bytes;
  std::size_t used = 0;
  if (unit_bytes_ == 0) {
    if (undecided_.size() < 2) return;
    byte_order_mark_ = utf16_mark_for(undecided_);
    unit_bytes_ = byte_order_mark_.empty() ? 1 : 2;
    if (undecided_.starts_with(byte_order_mark_)) used = byte_order_mark_.size();
  }
  for (; used + unit_bytes_ <= undecided_.size(); used += unit_bytes_)
    add_unit(std::string_view(undecided_).substr(used, unit_bytes_));
  undecided_.erase(0, used);
}

void LineSplitter::finish() {
  if (unit_bytes_ == 0) line_ = std::exchange(undecided_, "");
  end_line();
}

std::optional<std::string> LineSplitter::take() {
  std::optional<std::string> line = std::move(lines_.front());
  lines_.pop_front();
  waiting_bytes_ -= line ? line->size() : kLongestAgentLine;
  return line;
}

void LineSplitter::add_unit(std::string_view unit) {
  const bool is_big_endian = byte_order_mark_ == kBigEndianMark;
  const char low = is_big_endian ? unit.back() : unit.front();
  const bool is_small = unit.size() == 1 || (is_big_endian ? unit.front() : unit.back()) == 0;
  if (is_small && (low == '\n' || low == '\r')) return end_line();
  if (is_dropping_) return;
  line_ += unit;
  if (line_.size() <= kLongestAgentLine) return;
  line_.clear();
  is_dropping_ = true;
  lines_.emplace_back();
  waiting_bytes_ += kLongestAgentLine;
}

void LineSplitter::end_line() {
  is_dropping_ = false;
  const std::string text = decode_text(byte_order_mark_ + std::exchange(line_, ""));
  const std::string_view bare = trim(text);
  if (bare.empty()) return;
  lines_.emplace_back(bare);
  waiting_bytes_ += bare.size();
}

}  // namespace gridwright::cli
