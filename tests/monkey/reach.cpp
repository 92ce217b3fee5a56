#include "tests/monkey/reach.hpp"

#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "tests/monkey/sandbox.hpp"

namespace gridwright::testing {
namespace {

constexpr std::string_view kReachIndent = "    ";

}  // namespace

void Reached::note(const std::string& kind, const std::string& name) {
  Sandbox::note(fmt::format("{}{}: {}", kReachIndent, kind, printable(name)));
}

void Reached::add(const std::string& log) {
  for (std::string_view line : split(log, '\n')) {
    if (!line.starts_with(kReachIndent)) continue;
    line.remove_prefix(kReachIndent.size());
    const std::size_t colon = line.find(": ");
    ++counts_[std::string(line.substr(0, colon))][std::string(line.substr(colon + 2))];
  }
}

int Reached::times(const std::string& kind) const {
  int total = 0;
  for (const std::string& name : names(kind)) total += counts_.at(kind).at(name);
  return total;
}

std::vector<std::string> Reached::names(const std::string& kind) const {
  std::vector<std::string> found;
  if (!counts_.contains(kind)) return found;
  for (const auto& [name, count] : counts_.at(kind)) found.push_back(name);
  return found;
}

std::vector<std::string> Reached::missing(const std::string& kind, std::vector<std::string> wanted) const {
  if (counts_.contains(kind))
    std::erase_if(wanted, [&](const std::string& name) { return counts_.at(kind).contains(name); });
  return wanted;
}

std::string Reached::summary() const {
  constexpr std::size_t kMostNamed = 40;
  std::string text;
  for (const auto& [kind, counts] : counts_) {
    text += fmt::format("{}: {} times", kind, times(kind));
    if (counts.size() > 1) text += fmt::format(", {} different", counts.size());
    if (counts.size() > 1 && counts.size() <= kMostNamed) text += " (" + join(names(kind), ", ") + ")";
    text += "\n";
  }
  return text;
}

}  // namespace gridwright::testing
