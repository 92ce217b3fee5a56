#include "tests/monkey/sample_inputs.hpp"

#include <filesystem>

#include "app/editor/workspace/file_actions.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/large_project.hpp"
#include "tests/support/playtest_text.hpp"
#include "tests/support/random_levels.hpp"
#include "tests/support/wired_levels.hpp"

namespace gridwright::testing {
namespace {

constexpr const char* kOddNamesLevel = R"({
  "format": "gridwright-level", "version": 1, "name": "%s%n a##b", "message": "%n%n{}\n###", "width": 7, "height": 3,
  "objective": "exit",
  "prefabs": {"%s%n": {"prefab": "box"}, "a##b": {"prefab": "coin"}, "a##c": {"prefab": "%s%n"}, "###": {"prefab": "spike"}},
  "legend": {".": ["floor"]}, "map": [".......", ".......", "......."],
  "entities": [
    {"id": "%s%n", "at": [0, 1], "prefab": "agent"},
    {"id": "a##b", "at": [2, 1], "prefab": "%s%n"},
    {"id": "a##c", "at": [1, 0], "prefab": "a##b"},
    {"id": "{0} \u001b[31m", "at": [1, 2], "prefab": "###"},
    {"at": [0, 0], "prefab": "key", "components": {"key": {"key_id": "%n###"}}},
    {"at": [4, 0], "prefab": "door", "components": {"locked": {"key_id": "%n###"}}},
    {"at": [3, 2], "prefab": "plate", "components": {"source": {"channel": "%s##"}}},
    {"at": [5, 2], "prefab": "gate", "components": {"powered": {"channel": "%s##"}}},
    {"at": [1, 1], "prefab": "trigger", "components": {"trigger": {"message": "%s%n ##", "remove": "a##c"}}},
    {"at": [6, 1], "prefab": "exit"}
  ]})";

constexpr const char* kLevelWithProblems = R"({
  "format": "gridwright-level", "version": 1, "name": "Problems", "width": 4, "height": 3, "objective": "exti",
  "move": "slipery", "%s##": 1, "minimum": 1, "solution": ["up"], "stars": {"three": 9, "two": 2},
  "prefabs": {"ring": {"prefab": "ring"}, "orphan": {"prefab": "%n"}},
  "legend": {".": ["floor"], "?": ["flor"]}, "map": ["....", ".??.", "...."],
  "entities": [
    {"id": "twice", "at": [0, 0], "prefab": "agent", "components": {"helth": {}, "health": {"health": "%s", "mx": 1}}},
    {"id": "twice", "at": [1, 0], "prefab": "agent", "colour": "red"},
    {"at": [2, 0], "prefab": "portal", "components": {"portal": {"pair_entity": "nobody"}}},
    {"at": [3, 0], "prefab": "ring"},
    {"at": [0, 2], "prefab": "orphan"},
    {"at": [1, 2], "prefab": "guard", "components": {"guard": {"behaviour": 7, "route": [[9, 9], "a"]}}},
    {"at": [2, 2], "components": {"inventory": {"items": [3, {"prefab": "kee"}]}, "a##b": null, "damage": []}},
    {"at": [3, 2], "prefab": "crate", "components": {"footprint": {"width": 80, "height": -1}}}
  ]})";

constexpr const char* kTiledMap =
    R"(<map version="1.8" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="a##b" tilewidth="8" tileheight="8" tilecount="3">
  <tile id="0" type="floor"/><tile id="1" type="%s%n"/>
 </tileset>
 <layer name="###" width="3" height="2"><data encoding="csv">1,1,1,1,2,3</data></layer>
 <objectgroup name="Pieces">
  <object id="1" type="agent" x="0" y="0" width="8" height="8"/>
  <object id="2" type="exit" x="16" y="0" width="8" height="8"/>
  <object id="3" type="a##b" x="8" y="0" width="8" height="8"><properties><property name="%n" value="1"/></properties></object>
 </objectgroup>
</map>)";

constexpr const char* kSokobanText =
    "; %s%n\n#####\n#@$.#\n#####\n\n; a##b\n######\n#@ $.#\n# $. #\n######\n\n####\n#@$#\n####\n";

constexpr std::array kRuleLines{"[ < agent | box ] -> [ < agent | < box ]",
                                "win all box on exit",
                                "action zap",
                                "[ zap agent | ... | box no exit ] -> [ agent | ... | coin ]",
                                "down [ box | no wall ] -> [ down box | ] again",
                                "late [ agent{health.health = n} coin ] -> [ agent{health.health = n - 1} ]",
                                "player = box or agent",
                                "run_rules_on_level_start",
                                "random [ box ] -> [ randomdir box ] message %s##",
                                "lose no box",
                                "[ > agent | b",
                                "[ door{door.",
                                "( \u05e9\u05dc\u05d5\u05dd",
                                "a = a or a"};
constexpr std::ptrdiff_t kSoundRuleLines = 4;  ///< These first ones make a level that can be won.

void write_play(const Level& level, const std::string& path, Mulberry32& random) {
  Timeline timeline(must(Recording::of(level, standard_catalog())));
  for (int turn = 0; turn < 60; ++turn) {
    if (turn % 20 == 19) timeline.go_to({0, 1});
    timeline.act(random_action(random));
  }
  timeline.bookmarks().push_back({"%s%n##", timeline.cursor()});
  must(save_play(timeline, path));
}

}  // namespace

std::vector<std::string> write_sample_inputs(Mulberry32& random) {
  std::vector<std::string> paths{"pack"};
  must(make_folder("pack"));
  const auto add = [&](const std::string& path, const std::string& text) {
    must(write_file(path, text));
    paths.push_back(path);
  };
  add("pack/%s%n a##b.json", kOddNamesLevel);
  add("names.json", kOddNamesLevel);
  add("pack/problems.json", kLevelWithProblems);
  add("problems.json", kLevelWithProblems);
  add("pack/chain.json", kChainLevel);
  add("restless.json", kRestlessLevel);
  add("pack/cut short.json", std::string(kChainLevel).substr(0, 90));
  add("map.tmx", kTiledMap);
  add("many.xsb", kSokobanText);
  add("sheet.png", must(read_file(".data/assets/textures/paper/box.png")));
  // Large enough for the minimap.
  Level wide = make_level({48, 30});
  wide.board.add({1, 1}, EntitySpec::of("agent"));
  wide.board.add({5, 2}, EntitySpec::of("guard"));
  wide.board.add({1, 4}, EntitySpec::of("exit"));
  add("wide.json", write_level(wide));
  Level ruled = make_level({5, 2});
  ruled.board.add({2, 0}, EntitySpec::of("agent"));
  ruled.board.add({3, 0}, EntitySpec::of("box"));
  ruled.board.add({1, 0}, EntitySpec::of("exit"));
  ruled.rules = {kRuleLines.begin(), kRuleLines.begin() + kSoundRuleLines};
  add("rules.json", write_level(ruled));
  const std::string attempt = playtest_text(ruled, "%s%n a##b", "right right :undo :restart down left");
  add("late.playtest.json", playtest_text(wide, "###", "down down down"));
  for (const std::string folder : {"playtests", "pack/playtests"}) {
    must(make_folder(folder));
    add(folder + "/early.playtest.json", attempt);
  }
  const std::vector<std::string> examples = editor::example_paths();
  for (int i = 0; i < 4; ++i) {
    add("mixed" + std::to_string(i) + ".json", write_level(mixed_level(random.next())));
    add("example" + std::to_string(i) + ".json", must(read_file(one_of(examples, random))));
  }
  paths.push_back(write_large_project("game", 6));
  paths.emplace_back("game");
  write_play(mixed_level(random.next()), paths.emplace_back("saved.play.json"), random);
  return paths;
}

std::string any_name(Mulberry32& random) {
  static const std::vector<std::string> names{"%s%n",        "a##b",
                                              "###",         "##",
                                              "%",           "{}{0}",
                                              " ",           "=1+1",
                                              "\"<&>\\",     "..",
                                              "a/b",         "../up",
                                              "~",           "-1",
                                              "null",        "\u00e9\u4e16\u754c\U0001F600",
                                              "\u202eright", std::string(300, 'W'),
                                              "a",           "b",
                                              "red",         "mud",
                                              "hero",        "box",
                                              "wall",        "agent",
                                              "key",         "guard",
                                              "health",      "position",
                                              "exit",        "fuel"};
  return one_of(names, random) + (random.below(6) == 0 ? one_of(names, random) : "");
}

std::string any_number(Mulberry32& random) {
  static const std::vector<std::string> odd{
      "0",   "-1",    "0.5",    "1e-30",      "1e308",       "-1e308",     "nan",
      "inf", "65536", "100000", "2147483647", "-2147483648", "4294967296", "99999999999999999999",
      "1/0", "*9"};
  return random.below(3) == 0 ? one_of(odd, random) : std::to_string(1 + random.below(14));
}

std::string any_filter(Mulberry32& random) {
  static const std::vector<std::string> parts{"position.x > 1", "health.health < 5", "prefab == box", "agent",
                                              "not blocking",   "id contains \"%\"", "position.y ==", "(((",
                                              "helth"};
  return one_of(parts, random) + (random.below(3) == 0 ? " or " + one_of(parts, random) : "");
}

std::string any_rule(Mulberry32& random) { return one_of(kRuleLines, random); }

std::string any_recipe(Mulberry32& random) {
  static const std::vector<std::string> parts{"wall=1..3",      "box+exit=1", "coin=2",
                                              "agent=1 exit=1", "wall=999",   "%s=1"};
  return one_of(parts, random);
}

}  // namespace gridwright::testing
