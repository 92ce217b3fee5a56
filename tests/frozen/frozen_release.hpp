#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/level/level.hpp"
#include "engine/platform/files.hpp"
#include "engine/render/image.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {

/// A later release may write more members than the file has, and nothing else may differ.
inline void expect_all_of(const Value& stored, const Value& written, const std::string& place) {
  if (stored.is_object() && written.is_object()) {
    for (const auto& [key, member] : stored.members()) expect_all_of(member, written[key], pointer_to(place, key));
  } else if (stored.is_list() && stored.items().size() == written.items().size()) {
    for (std::size_t i = 0; i < stored.items().size(); ++i)
      expect_all_of(stored.items()[i], written.items()[i], pointer_to(place, i));
  } else {
    EXPECT_EQ(written, stored) << place;
  }
}

inline std::vector<std::string> names_of(const std::vector<Level>& levels) {
  std::vector<std::string> names;
  for (const Level& level : levels) names.push_back(level.name);
  return names;
}

inline Rgba middle_of(const Image& image, Cell cell) { return image.at({cell.x * 8 + 4, cell.y * 8 + 4}); }

/// The tests of one release's folder.
class FrozenRelease : public ::testing::Test {
 protected:
  explicit FrozenRelease(const std::string& release) : folder_(source_path("tests/frozen/" + release + "/")) {}

  std::string frozen(const std::string& name) const { return folder_ + name; }

  void expect_all_of_file(const std::string& name, const Value& written) const {
    Value stored = must(read_json_file(frozen(name)));
    stored.erase("version");
    stored.erase(kMarkKey);
    expect_all_of(stored, written, name + "#");
  }

  TemporaryFolder scratch;

 private:
  std::string folder_;
};

}  // namespace gridwright::testing
