#include "tests/cli/command_line.hpp"

namespace gridwright::testing {
namespace {

class ProjectArt : public CommandLine {
 protected:
  static constexpr Rgba kHero{10, 200, 30};
  static constexpr Rgba kFlower{250, 100, 0};

  ProjectArt() {
    must(save_png(Image({2, 3}, kHero), folder / "hero.png"));
    must(save_png(Image({2, 2}, kFlower), folder / "flowers.png"));
    folder.write(
        "gridwright.json",
        R"({"format": "gridwright-project", "version": 1, "textures": "textures.json", "levels": ["a.json"]})");
    folder.write("textures.json", R"({"format": "gridwright-textures", "version": 2, "base": "workshop",
        "sheets": [{"name": "flowers", "image": "flowers.png", "tile_size": 2}],
        "entries": [{"appearance": "human", "image": "hero.png"}]})");
    Level level = board({"@.E", "###"});
    level.decoration.emplace_back().tiles.set({1, 1}, {Symbol("flowers"), 0});
    Value file = json(write_level(level));
    file.set("project", "gridwright.json");
    folder.write("a.json", to_json(file));
  }

  bool shows(const std::string& picture, Rgba colour) const {
    return std::ranges::count(image_of(picture).pixels, colour) > 0;
  }
};

TEST_F(ProjectArt, EveryCommandThatDrawsUsesIt) {
  succeed("render a.json --cell-size 8 -o render.png");
  EXPECT_EQ(image_of("render.png").size, (Size{24, 20}));
  succeed("analyze a.json --dead-ends heat.png");
  run("diff door.json a.json -o diff.png");
  for (const char* picture : {"render.png", "heat.png", "diff.png"})
    EXPECT_TRUE(shows(picture, kHero) && shows(picture, kFlower)) << picture;
}

TEST_F(ProjectArt, ALevelOutsideItOrAChosenMapGoesWithout) {
  succeed("render a.json door.json --cell-size 8 -o out/");
  EXPECT_FALSE(shows("out/02-door.png", kHero));
  succeed("render door.json --textures . --cell-size 8 -o here.png");
  EXPECT_TRUE(shows("here.png", kHero));
  succeed("render a.json --textures paper --cell-size 8 -o paper.png");
  EXPECT_FALSE(shows("paper.png", kHero));
  EXPECT_TRUE(shows("paper.png", kFlower));
}

TEST_F(ProjectArt, ItsImagesAreNeverReplacedAndAMissingOneIsAWarning) {
  EXPECT_NE(run("render a.json -o flowers.png --force").status, 0);
  EXPECT_EQ(image_of("flowers.png").size, (Size{2, 2}));
  std::remove((folder / "flowers.png").c_str());
  const Outcome outcome = run("render a.json --cell-size 8 -o render.png");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, ::testing::HasSubstr("flowers.png"));
  folder.write("textures.json", "{");
  EXPECT_THAT(run("render a.json -o render.png").errors, ::testing::HasSubstr("textures.json"));
}

}  // namespace
}  // namespace gridwright::testing
