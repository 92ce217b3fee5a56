#include "app/editor/model/respelling.hpp"

#include <gtest/gtest.h>

#include "engine/formats/level_json.hpp"
#include "engine/level/validate.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::editor {
namespace {

Level misspelt_level(const std::string& members) {
  return testing::must(
      parse_level(R"({"format": "gridwright-level", "version": 1, "width": 4, "height": 1, )" + members + "}"));
}

TEST(SpellingFix, MakesEveryChangeThatTheProblemsSuggest) {
  Document document(misspelt_level(R"("move": "slipery", "objective": "exti", "turn_limt": 9,
    "legend": {".": ["flor"]}, "map": ["...."], "entities": [
    {"at": [0, 0], "prefab": "agnet", "components": {"helth": {"max_helth": 7}}},
    {"at": [1, 0], "prefab": "spike", "componets": {"damage": {"amount": 2}}}, {"at": [3, 0], "prefab": "exit"}])"),
                    standard_catalog());
  for (int round = 0; round < 20 && !validate(document.level(), standard_catalog()).empty(); ++round) {
    for (const Problem& problem : validate(document.level(), standard_catalog())) {
      const std::optional<SpellingFix> change = respelling_for(problem);
      if (!change) continue;
      ASSERT_EQ(respell(document, *change), std::nullopt) << problem.message;
      break;
    }
  }
  EXPECT_EQ(write_level(document.level()),
            write_level(misspelt_level(R"("move": "slippery", "objective": "exit", "turn_limit": 9,
    "legend": {".": ["floor"]}, "map": ["...."], "entities": [
    {"at": [0, 0], "prefab": "agent", "components": {"health": {"max_health": 7}}},
    {"at": [1, 0], "prefab": "spike", "components": {"damage": {"amount": 2}}}, {"at": [3, 0], "prefab": "exit"}])")));
}

TEST(SpellingFix, NeverReplacesWhatIsUnderTheRightName) {
  Document document(misspelt_level(R"("legend": {".": ["floor"]}, "map": ["...."], "entities": [
    {"at": [0, 0], "prefab": "spike", "components": {"damage": {"amount": 2, "amont": 3}}}])"),
                    standard_catalog());
  EXPECT_NE(respell(document, {"damage field", "amont", "amount"}), std::nullopt);
  EXPECT_FALSE(document.can_undo());
}

}  // namespace
}  // namespace gridwright::editor
