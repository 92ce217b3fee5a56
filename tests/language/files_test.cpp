#include <gmock/gmock.h>

#include "engine/base/json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/level_writer.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

Level version_one_with(const std::string& rules) {
  return must(
      parse_level(R"({"format": "gridwright-level", "version": 1, "width": 1, "height": 1, "rules": )" + rules + "}"));
}

TEST(RulesInFiles, AStudiosOwnKeyFromVersionOneIsKept) {
  for (const std::string own : {R"(["No running.", "Win quickly."])", R"({"par": 3})", R"("classic")"}) {
    Level level = version_one_with(own);
    EXPECT_THAT(level.rules, ::testing::IsEmpty());
    Value saved = must(parse_json(must(write_checked(level, standard_catalog()))));
    EXPECT_EQ(saved["version"], Value(1));
    EXPECT_EQ(saved["rules"], must(parse_json(own)));

    level.rules = {"win no box"};
    saved = must(parse_json(must(write_checked(level, standard_catalog()))));
    EXPECT_EQ(saved["rules"], Value::list({"win no box"}));
    EXPECT_EQ(saved["old_rules"], must(parse_json(own)));
  }
}

TEST(RulesInFiles, RulesTypedIntoVersionOneAreReadAndSavedAsVersionTwo) {
  const Level level = version_one_with(R"(["[ > agent | box ] -> cancel"])");
  EXPECT_THAT(level.rules, ::testing::SizeIs(1));
  EXPECT_EQ(must(parse_json(write_level(level)))["version"], Value(2));
}

}  // namespace
}  // namespace gridwright::testing
