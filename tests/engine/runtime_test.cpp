// What a game has in place of files when it links only the runtime.

#include <gmock/gmock.h>

#include <map>

#include "engine/base/json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/shipping.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/transcript.hpp"
#include "engine/render/image_source.hpp"
#include "engine/render/painter.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

Result<std::vector<Level>> pack_in_memory(const std::string& names, std::map<std::string, std::string> files) {
  files.try_emplace("pack.json", R"({"format": "gridwright-pack", "version": 1, "levels": )" + names + "}");
  return parse_pack([&](const std::string& name) -> Result<std::string> {
    if (!files.contains(name)) return Error{"", "", "no such asset"};
    return files.at(name);
  });
}

TEST(Runtime, APackComesFromBytesInTheOrderOfItsIndex) {
  const std::vector<Level> levels =
      must(pack_in_memory(R"(["b.json", "a.json"])", {{"a.json", write_level(board({"@E"}))},
                                                      {"b.json", "\xEF\xBB\xBF" + write_level(board({"@.E"}))}}));
  ASSERT_EQ(levels.size(), 2U);
  EXPECT_EQ(levels[0].size().width, 3);
  EXPECT_EQ(levels[1].size().width, 2);
}

TEST(Runtime, AnErrorInAPackNamesItsFile) {
  using ::testing::StartsWith;
  EXPECT_EQ(pack_in_memory(R"(["a.json"])", {}).error().text(), "a.json: no such asset");
  EXPECT_THAT(pack_in_memory(R"(["a.json"])", {{"a.json", "{\n]"}}).error().text(), StartsWith("a.json: line 2"));
  EXPECT_THAT(pack_in_memory(R"(["a.json"])", {{"a.json", "\xFF"}}).error().text(), ::testing::HasSubstr("UTF-8"));
  EXPECT_THAT(pack_in_memory(R"(["../a.json"])", {}).error().text(), StartsWith("pack.json: /levels/0"));
  EXPECT_THAT(pack_in_memory("[]", {}).error().text(), StartsWith("pack.json: /levels"));
  EXPECT_THAT(pack_in_memory("", {{"pack.json", ""}}).error().text(), StartsWith("pack.json: line 1"));
}

TEST(Runtime, ATranscriptGoesToBytesAndBack) {
  const Transcript transcript = must(make_transcript(board({"@.E"}), 7, std::vector{Action::right, Action::right}));
  EXPECT_EQ(must(parse_transcript(must(write_transcript(transcript)))), transcript);
  EXPECT_EQ(parse_transcript(R"({"format": "gridwright-level"})").error().place, "/format");
}

class TwoColours : public ImageSource {
 public:
  static constexpr Rgba kRed{200, 0, 0, 255};
  static constexpr Rgba kGreen{0, 200, 0, 255};

  Result<Image> image(const std::string& path) const override {
    if (path == "art/red.png") return Image({2, 2}, kRed);
    if (path == "green") return Image({2, 2}, kGreen);
    return Error{path, "", "no such asset"};
  }
  std::vector<std::string> images_in(const std::string& folder) const override {
    return folder == "floors" ? std::vector<std::string>{"green"} : std::vector<std::string>{};
  }
};

TEST(Runtime, APainterDrawsTheImagesThatItIsGiven) {
  const TextureMap map = must(parse_texture_map(R"({"format": "gridwright-textures", "version": 1, "entries": [
    {"appearance": "floor", "folder": "floors"}, {"appearance": "exit", "image": "art/red.png"},
    {"appearance": "box", "image": "box.png"}]})"));
  Painter painter(map, standard_style(), std::make_shared<TwoColours>());
  const State state = must(to_state(board({"@$.E"}), standard_catalog()));
  const auto colour_at = [&](Cell cell) { return painter.draw_cell(state, cell).back().sprite->at({1, 1}); };
  EXPECT_EQ(colour_at({2, 0}), TwoColours::kGreen);
  EXPECT_EQ(colour_at({3, 0}), TwoColours::kRed);
  EXPECT_EQ(painter.draw_cell(state, {1, 0}).back().sprite, painter.sprites().placeholder("box"));
  ASSERT_EQ(painter.sprites().errors().size(), 1U);
  EXPECT_EQ(painter.sprites().errors()[0].text(), "box.png: no such asset");
}

TEST(Value, AskingForTheWrongKindGivesAnEmptyOneAndChangesNothing) {
  Value number = 3;
  number.items().emplace_back(1);
  number.members().push_back({"a", 1});
  EXPECT_TRUE(number.items().empty() && number.members().empty() && number.text().empty() && !number.flag());
  EXPECT_EQ(number, Value(3.0));
  EXPECT_EQ(Value("3").number(), 0);
  EXPECT_EQ(Value(true).integer(), std::nullopt);
}

TEST(Value, TakesThePlaceOfWhatHoldsIt) {
  Value value = must(parse_json(R"({"a": [["a text that is too long to be kept in place"]]})"));
  value = value["a"];
  value = std::move(value.items()[0]);
  value = std::move(value.items()[0]);
  EXPECT_EQ(value.text(), "a text that is too long to be kept in place");
}

}  // namespace
}  // namespace gridwright::testing
