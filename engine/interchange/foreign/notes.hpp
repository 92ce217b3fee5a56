#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/interchange/mapping.hpp"

namespace gridwright::foreign {

/// What an import dropped, moved or guessed. Each topic is one line, however large the map.
class Notes {
 public:
  /// The line is the topic and its first few examples, each with how often it was met.
  void add(std::string_view topic, const std::string& example = "", std::size_t count = 1);
  /// A likely misspelling, which has a line of its own.
  void warn(const std::string& text);

  void write_to(ImportReport& report) const;

 private:
  struct Example {
    std::string text;
    std::size_t count = 0;
  };
  struct Topic {
    std::string text;
    std::vector<Example> examples{};
    std::size_t others = 0;
  };

  std::vector<Topic> topics_;
  std::vector<std::string> warnings_;
};

}  // namespace gridwright::foreign
