#include "app/cli/line_splitter.hpp"

#include <utility>

#include "engine/base/text.hpp"

namespace gridwright::cli {
namespace {

/// A bad line counts as the longest, so that a flood of them is held back too.
std::size_t weight_of(const Result<std::string>& line) { return line ? line->size() : kLongestAgentLine; }

}  // namespace

void LineSplitter::add(std::string_view bytes) {
  for (const char byte : bytes) {
    if (byte == '\n' || byte == '\r') {
      end_line();
    } else if (line_.size() == kLongestAgentLine) {
      line_.clear();
      is_dropping_ = true;
      push(Error{"", "", "longer than 1 MB"});
    } else if (!is_dropping_) {
      line_ += byte;
    }
  }
}

Result<std::string> LineSplitter::take() {
  Result<std::string> line = std::move(lines_.front());
  lines_.pop_front();
  waiting_bytes_ -= weight_of(line);
  return line;
}

void LineSplitter::end_line() {
  is_dropping_ = false;
  const Result<std::string> text = utf8_text(std::exchange(line_, ""));
  if (!text) return push(Error{"", "", "not in UTF-8"});
  if (const std::string_view bare = trim(*text); !bare.empty()) push(std::string(bare));
}

void LineSplitter::push(Result<std::string> line) {
  waiting_bytes_ += weight_of(line);
  lines_.push_back(std::move(line));
}

}  // namespace gridwright::cli
