#include "engine/interchange/foreign/notes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"

namespace gridwright::foreign {

void Notes::add(std::string_view topic, const std::string& example, std::size_t count) {
  constexpr std::size_t kMostExamples = 5;
  if (count == 0) return;
  auto found = std::ranges::find(topics_, topic, &Topic::text);
  if (found == topics_.end()) found = topics_.insert(found, {std::string(topic)});
  if (example.empty()) return;
  if (const auto known = std::ranges::find(found->examples, example, &Example::text); known != found->examples.end()) {
    known->count += count;
  } else if (found->examples.size() < kMostExamples) {
    found->examples.push_back({example, count});
  } else {
    found->others += count;
  }
}

void Notes::warn(const std::string& text) {
  constexpr std::size_t kMostWarnings = 10;
  if (warnings_.size() > kMostWarnings || std::ranges::count(warnings_, text) > 0) return;
  warnings_.push_back(warnings_.size() < kMostWarnings ? text : "there are more likely misspellings than these");
}

void Notes::write_to(ImportReport& report) const {
  for (const Topic& topic : topics_) {
    std::vector<std::string> parts;
    for (const auto& [text, count] : topic.examples)
      parts.push_back(count > 1 ? fmt::format("{} ({})", text, count) : text);
    if (topic.others > 0) parts.push_back(fmt::format("and {} more", topic.others));
    report.notes.push_back(parts.empty() ? topic.text : topic.text + ": " + join(parts, "; "));
  }
  report.notes.insert(report.notes.end(), warnings_.begin(), warnings_.end());
}

}  // namespace gridwright::foreign
