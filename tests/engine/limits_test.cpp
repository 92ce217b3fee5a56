#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <filesystem>
#include <iostream>

#include "engine/base/json.hpp"
#include "engine/base/json_size.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/level_writer.hpp"
#include "engine/interchange/foreign/foreign_map.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/interchange/sokoban/sokoban.hpp"
#include "engine/level/own_components.hpp"
#include "engine/level/validate.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/publish/shipping_form.hpp"
#include "engine/render/painter.hpp"
#include "engine/rules/game.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/oversized.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {

void PrintTo(const Oversized& file, std::ostream* out) { *out << file.name; }

namespace {

using ::testing::HasSubstr;

// The sanitizers reserve terabytes of address space.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kCanCapMemory = false;
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
constexpr bool kCanCapMemory = false;
#else
constexpr bool kCanCapMemory = true;
#endif
#else
constexpr bool kCanCapMemory = true;
#endif

[[noreturn]] void tell_refusal_within_2_gb(const std::string& path) {
  const rlimit cap{2'000'000'000, 2'000'000'000};
  setrlimit(RLIMIT_AS, &cap);
  const Result<LevelFile> file = load_levels(path, {}, standard_catalog());
  std::cerr << (file ? first_error(validate(file->levels.front(), standard_catalog())).value_or(Error{}) : file.error())
                   .text();
  std::_Exit(0);
}

class PastALimit : public ::testing::TestWithParam<Oversized> {};

TEST_P(PastALimit, TheRefusalNamesItWithin2GB) {
  if (!kCanCapMemory) GTEST_SKIP() << "memory cannot be capped under a sanitizer";
  // A new process, as threads of earlier tests keep address space.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(
      {
        std::string path;
        {
          const TemporaryFolder folder;
          path = "/proc/self/fd/" + std::to_string(open(folder.write("file", GetParam().bytes()).c_str(), O_RDONLY));
        }
        tell_refusal_within_2_gb(path);
      },
      ::testing::ExitedWithCode(0), GetParam().refusal);
}

INSTANTIATE_TEST_SUITE_P(Limits, PastALimit, ::testing::ValuesIn(oversized_files()),
                         [](const auto& each) { return each.param.name; });

template <class Number>
std::string with_commas(Number number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

TEST(Limits, TheManualStatesThem) {
  const std::string page = must(read_file(source_path("docs/limits.md")));
  const auto square = [](int side) { return with_commas(side) + " by " + with_commas(side); };
  const std::vector<std::pair<std::string, std::string>> rows{
      {"Size of a file", with_commas(kLargestFile >> 20U) + " MB"},
      {"Size of the files that one map names, together", with_commas(kLargestFile >> 20U) + " MB"},
      {"JSON values, XML elements and attributes, or lines of Sokoban text in a file", with_commas(kMostValues)},
      {"Nesting of JSON", with_commas(kMaxJsonDepth)},
      {"Nesting of XML", with_commas(foreign::kDeepestElement)},
      {"Levels in a file, a pack's index or a project", with_commas(kMostLevels)},
      {"Cells in a Sokoban file, and tiles and objects in a Tiled or LDtk file", with_commas(kMostEntities)},
      {"Moves in a Sokoban file", with_commas(kMostSokobanMoves)},
      {"Properties of a tile or object", with_commas(foreign::kMostProperties)},
      {"Image", square(kLargestImageSide)},
      {"Board", square(kLargestSide)},
      {"Entities, held ones included", with_commas(kMostEntities)},
      {"Unfolded size", with_commas(kLargestUnfolded >> 20U) + " MB"},
      {"Prefabs on prefabs, and entities within entities", with_commas(kDeepestNesting)},
      {"Held by one entity", with_commas(kMostHeld)},
      {"Own components", with_commas(kMostOwnComponents)},
      {"Fields of an own component", with_commas(kMostOwnFields)},
      {"A number in a component", "±" + with_commas(kLargestAmount)},
      {"`score`", "±" + with_commas(kLargestScore)},
      {"Problems listed", with_commas(kMostProblems)}};
  for (const auto& [what, most] : rows) EXPECT_THAT(page, HasSubstr("| " + what + " | " + most + " |"));
}

TEST(Limits, JsonValuesAreCountedAsTheParserWould) {
  const std::string text = R"({"a,[": [1, [], {}, "\",{"], /* , */ "b": {"c": null} // [,
  })";
  EXPECT_EQ(count_json(text).values, 8U);
  EXPECT_THAT(count_json(text).lengths, ::testing::ElementsAre(2, 4, 0, 0, 1));
  EXPECT_EQ(json_size(must(parse_json(text))).values, 8U);
}

TEST(Limits, ABoardFullOfPlainPiecesIsSavedInItsMap) {
  Level level = make_level({1024, 1024});
  level.board.fill(Stack({EntitySpec::of("floor"), EntitySpec::of("coin")}));
  EXPECT_LT(must(write_checked(level, standard_catalog())).size(), 1'100'000U);
}

TEST(Limits, WhatCouldNotBeReadAgainIsNotWritten) {
  const TemporaryFolder folder;
  Level level = make_level({300, 300});
  level.board.fill(Stack({EntitySpec::of("key").set("key", "key_id", std::string(1'000'000, 'k'))}));
  Painter painter;
  EXPECT_THAT(save_level(level, folder / "a.json").error().text(), HasSubstr("not saved, as it would be larger than"));
  EXPECT_THAT(write_shipping_form(level, standard_catalog()).error().text(),
              HasSubstr("not exported, as it would be larger than"));
  EXPECT_THAT(save_tiled(level, folder / "a.tmj", painter, standard_catalog()).error().text(),
              HasSubstr("too large to import again"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Limits, OneFileUnderManyNamesCountsEachTime) {
  const TemporaryFolder folder;
  folder.write("set.json", "{}" + std::string(kLargestFile / 4, ' '));
  std::string map = R"(<map tilewidth="1" tileheight="1" width="1" height="1">)";
  for (std::string name = "set.json"; name.size() < 100; name.insert(0, "./"))
    map += R"(<tileset firstgid="1" source=")" + name + R"("/>)";
  EXPECT_THAT(load_levels(folder.write("map.tmx", map + "</map>"), {}, standard_catalog()).error().text(),
              HasSubstr("64 MB in all"));
}

TEST(Limits, AnImageIsRefusedBeforeItIsUnpacked) {
  const TemporaryFolder folder;
  must(save_png(Image({1024, 1024}), folder / "a.png"));
  std::string png = must(read_file(folder / "a.png"));
  const auto refusal_at_size = [&](const std::string& side) {
    return load_image(folder.write("a.png", png.replace(16, 8, side + side))).error().message;
  };
  EXPECT_THAT(refusal_at_size({0, 0, 0x20, 1}), HasSubstr("8192x8192"));
  EXPECT_THAT(refusal_at_size({0, 1, 0, 0}), HasSubstr("8192x8192"));
  EXPECT_THAT(refusal_at_size({0, 0, 0, 1}), HasSubstr("far more data than pixels"));
  ASSERT_EQ(mkfifo((folder / "pipe.png").c_str(), 0600), 0);
  EXPECT_EQ(load_image(folder / "pipe.png").error().message, "not a file");
}

}  // namespace
}  // namespace gridwright::testing
