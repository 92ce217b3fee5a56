// Export, schema, check, shards and diff. The real program runs, with the real git, parallel and jsonschema.

#include "engine/formats/shipping.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <map>

#include "engine/analysis/level_diff.hpp"
#include "engine/base/files.hpp"
#include "engine/base/json.hpp"
#include "engine/formats/level_files.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/shipping_form.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/reducer.hpp"
#include "engine/render/image.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

namespace fs = std::filesystem;

using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::StartsWith;

/// A trigger spawns a prefab that builds on another, whose own trigger spawns a third. Its minimum is 3.
constexpr std::string_view kNested = R"({"format": "gridwright-level", "version": 1, "width": 4, "height": 2,
  "objective": "exit",
  "components": {"loot": {"fields": [{"name": "worth", "type": "float", "default": 0.1}, {"name": "of", "type": "entity"}]}},
  "prefabs": {"spike": {"prefab": "spike", "components": {"damage": {"amount": 1}, "loot": {"of": "hero"}}},
              "base": {"prefab": "trigger", "components": {"trigger": {"spawn": "spike", "spawn_offset": [1, 0]}}},
              "trap": {"prefab": "base"}, "unused": {"prefab": "wall"}},
  "legend": {".": ["floor"]}, "map": ["....", "...."],
  "entities": [
    {"id": "hero", "at": [0, 0], "prefab": "agent", "components": {"inventory": {"items": [{"prefab": "key"}]}}},
    {"at": [1, 0], "prefab": "trigger", "components": {"trigger": {"spawn": "trap", "spawn_offset": [1, 0]}, "loot": {}}},
    {"at": [3, 0], "prefab": "exit"}]})";

/// Its own component hides the built-in one that the prefab `ice` still has.
constexpr std::string_view kHiding = R"({"format": "gridwright-level", "version": 1, "width": 4, "height": 1,
  "objective": "exit", "components": {"ice": {"fields": [{"name": "thick", "type": "bool"}]}},
  "entities": [{"at": [0, 0], "prefab": "agent", "components": {"ice": {"thick": true}}}, {"at": [1, 0], "prefab": "ice"},
               {"at": [3, 0], "prefab": "exit"}]})";

Value json(std::string_view text) { return must(parse_json(text)); }

std::vector<std::string> bundled_paths() {
  std::vector<std::string> paths;
  for (const char* folder : {"levels", "levels/pieces", "levels/templates"})
    std::ranges::copy(must(list_pack(source_path(folder))), std::back_inserter(paths));
  return paths;
}

Level shipped(const Level& level) { return must(parse_level(must(write_shipping_form(level)))); }

/// All that can change, in entity order and with ids and links.
std::string live_text(const State& state) {
  std::string text = to_json(Value::list({state.turn(), state.score(), status_name(state.status())}));
  for (const Entity entity : state.world().live_entities()) {
    if (!state.world().has<Position>(entity)) continue;
    const Cell cell = state.world().cell_of(entity);
    text += "\n" + to_json(spec_to_value(written_out(piece_of(state, entity)), &cell));
  }
  return text;
}

void expect_same_play(const Level& source, std::uint32_t seed) {
  const Level exported = shipped(source);
  Mulberry32 random(seed);
  Play first = must(Reducer::init(source));
  Play second = must(Reducer::init(exported));
  for (int turn = 0; turn < 30 && first.state.status() == GameStatus::playing; ++turn) {
    const Action action = random_action(random);
    first = Reducer::apply(first, action).value_or(first);
    second = Reducer::apply(second, action).value_or(second);
    ASSERT_EQ(live_text(first.state), live_text(second.state)) << "seed " << seed << ", turn " << turn;
  }
  EXPECT_EQ(describe_state(first.state), describe_state(second.state));
  EXPECT_TRUE(is_shipping_form(exported));
  EXPECT_FALSE(is_shipping_form(source));
}

TEST(ShippingForm, PlaysAsItsSourceDoes) {
  for (const std::string& path : bundled_paths()) {
    SCOPED_TRACE(path);
    if (const Level level = must(load_level(path)); to_state(level)) expect_same_play(level, 1);
  }
  for (std::uint32_t seed = 0; seed < 400; ++seed) expect_same_play(mixed_level(seed), seed);
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    expect_same_play(must(parse_level(kNested)), seed);
    expect_same_play(must(parse_level(kHiding)), seed);
  }
}

TEST(ShippingForm, NamesNoPrefabAndKeepsOnlyThoseThatAreSpawned) {
  const Level source = must(parse_level(kNested));
  const std::string text = must(write_shipping_form(source));
  EXPECT_THAT(text,
              Not(AnyOf(HasSubstr("\"prefab\""), HasSubstr("\"legend\""), HasSubstr("unused"), HasSubstr("base"))));
  EXPECT_THAT(json(text)["prefabs"].members(), SizeIs(2));
  const Catalog bare{standard_rules(), {}};
  const State end = play(must(parse_level(text)), "rrr", bare);
  EXPECT_EQ(describe_state(end), describe_state(play(source, "rrr")));
  EXPECT_EQ(agent_health(end), 4);
}

TEST(ShippingForm, KeepsTheMapOfAVeryLargeLevel) {
  Level level = make_level({400, 300});
  level.board.add({0, 0}, pieces::agent());
  const std::string text = must(write_shipping_form(level));
  EXPECT_LT(text.size(), 200'000U);
  EXPECT_TRUE(to_state(must(parse_level(text)), Catalog{standard_rules(), {}}));
}

class Shipping : public ::testing::Test {
 protected:
  Shipping() {
    door.name = "Door";
    door.stars = {6, 8};
    save("door.json", door);
    save("walled.json", board({"@#E"}));
    save("invalid.json", board({"..E"}));
    folder.write("broken.json", "{");
    folder.write("three.xsb", "; one\n5#|#@$.#|5#\n\n; two\n6#|#@$-.#|6#\n\n; ../three\n7#|#@$2-.#|7#\n");
  }

  /// Runs a shell script in the folder, which is its home too, and returns its exit status.
  int sh(const std::string& script) {
    const std::string path =
        logs.write("script", "cd '" + folder.path() + "'\nexport HOME=\"$PWD\" PATH='" + built_path("") +
                                 "':\"$PATH\" GIT_CONFIG_NOSYSTEM=1\n"
                                 "unset XDG_CONFIG_HOME PARALLEL GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE\n" +
                                 script);
    const int status =
        std::system(("bash '" + path + "' >'" + logs / "out" + "' 2>'" + logs / "errors" + "' </dev/null").c_str());
    out = must(read_file(logs / "out"));
    errors = must(read_file(logs / "errors"));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
  int run(const std::string& arguments) { return sh("gridwright " + arguments); }

  void save(const std::string& name, const Level& level) const { folder.write(name, write_level(level)); }

  /// Everything in the folder, hidden or not, with the bytes of each file.
  std::map<std::string, std::string> snapshot() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder.path()))
      files[entry.path()] = entry.is_regular_file() ? must(read_file(entry.path())) : "";
    return files;
  }

  void expect_refusal(const std::string& arguments, int status, const std::string& reason) {
    const auto before = snapshot();
    EXPECT_EQ(run(arguments), status) << arguments;
    EXPECT_THAT(errors, HasSubstr(reason)) << arguments;
    EXPECT_EQ(snapshot(), before) << arguments;
  }

  std::vector<std::string> column(std::string_view key) const {
    std::vector<std::string> values;
    for (const Value& line : parse_json_lines(out)) values.push_back(line[key].text());
    return values;
  }

  std::vector<std::string> problems_of(const Level& level, const std::string& flags = "") {
    save("checked.json", level);
    const int status = run("check checked.json --json " + flags);
    const Value line = json(out);
    std::vector<std::string> problems;
    for (const Value& problem : line["problems"].items()) problems.push_back(problem.text());
    EXPECT_EQ(line["ok"], problems.empty());
    EXPECT_EQ(status, problems.empty() ? 0 : 1);
    return problems;
  }

  /// The first block of shell commands under a heading of the manual.
  static std::string recipe(const std::string& heading) {
    const std::string page = must(read_file(source_path("docs/checking.md")));
    const std::size_t first = page.find("```sh\n", page.find("## " + heading)) + 6;
    return page.substr(first, page.find("```", first) - first);
  }

  TemporaryFolder folder;
  TemporaryFolder logs;
  Level door = board({"@kD.E"});
  std::string out;
  std::string errors;
};

TEST_F(Shipping, ExportsOneLevelWithItsProofInPlaceOfStaleClaims) {
  door.minimum = 2;
  door.solution = actions("ll");
  save("door.json", door);
  ASSERT_EQ(run("export door.json -o new/out.json"), 0) << errors;
  const Level level = must(load_level(folder / "new/out.json"));
  EXPECT_EQ(level.minimum, 6);
  EXPECT_EQ(level.stars, (StarThresholds{6, 8}));
  EXPECT_EQ(level.solution, actions("rpkrrr"));
  EXPECT_EQ(run("check new/out.json"), 0);

  door.stars = {5, 8};
  save("door.json", door);
  ASSERT_EQ(run("export door.json -o new/out.json"), 0) << errors;
  EXPECT_THAT(errors, HasSubstr("its stars, 5 and 8, do not rise from the minimum of 6"));
  EXPECT_EQ(must(load_level(folder / "new/out.json")).stars, suggest_stars(6));
  ASSERT_EQ(run("export three.xsb --levels 2 -o bare"), 0);
  EXPECT_EQ(must(load_level(folder / "bare")).minimum, 2);
}

TEST_F(Shipping, RefusesWhatIsNotProvedUnlessAllowedAndThenClaimsNothing) {
  for (const auto& [kind, arguments] : std::map<std::string, std::string>{
           {"invalid", "invalid.json"}, {"unsolvable", "walled.json"}, {"unknown", "door.json --max-states 1"}}) {
    const std::string command = "export " + arguments + " -o out.json";
    expect_refusal(command, 1, "is " + kind);
    expect_refusal(command + " --allow " + (kind == "invalid" ? "unknown,unsolvable" : "invalid"), 1, "is " + kind);
    ASSERT_EQ(run(command + " --allow " + kind), 0) << errors;
    const Level level = must(load_level(folder / "out.json"));
    EXPECT_FALSE(level.minimum || level.stars || level.solution) << kind;
  }
  expect_refusal("export door.json -o x.json --allow unkown", 2, "unknown kind");
  expect_refusal("export three.xsb -o x.json", 2, "3 levels need a folder");
  expect_refusal("export door.json -o door.json --force", 2, "the level comes from this file");
  expect_refusal("export door.json -o walled.json", 2, "not an earlier export's");
  EXPECT_EQ(run("export door.json -o walled.json --force"), 0);
}

TEST_F(Shipping, ExportsAPackInOrderAllOrNothingAndReplacesOnlyItsOwnFiles) {
  expect_refusal("export three.xsb walled.json -o deep/pack", 1, "walled.json: refused");
  expect_refusal("export three.xsb broken.json -o deep/pack", 2, "broken.json");
  ASSERT_EQ(run("export door.json three.xsb -o pack --atlas"), 0) << errors;
  std::vector<int> minimums;
  for (const Level& level : must(load_pack(folder / "pack"))) minimums.push_back(level.minimum.value_or(-1));
  EXPECT_THAT(minimums, ElementsAre(6, 1, 2, 3));
  EXPECT_EQ(run("check pack"), 0) << out;

  folder.write("pack/README.md", "mine");
  folder.write("pack/01-one.json", "mine");
  folder.write(
      "bad.map",
      R"({"format": "gridwright-textures", "version": 1, "entries": [{"appearance": "a", "image": "gone.png"}]})");
  expect_refusal("export door.json walled.json -o pack", 1, "unsolvable");
  expect_refusal("export door.json -o pack --atlas --textures bad.map", 2, "gone.png");
  expect_refusal("export three.xsb -o pack", 2, "01-one.json: the file is there already");
  expect_refusal("export door.json three.xsb -o . --force", 2, "the levels come from this folder");
  // This fails half way through the renaming, which is then taken back.
  fs::create_directory(folder / "pack/02-two.json");
  expect_refusal("export three.xsb -o pack --force", 2, "02-two.json: cannot write");
  fs::remove(folder / "pack/02-two.json");

  ASSERT_EQ(sh("gridwright export three.xsb --levels 2-3 -o pack >&2 && LC_ALL=C ls -A pack"), 0) << errors;
  EXPECT_EQ(out, "01-one.json\n01-two.json\n02-three.json\nREADME.md\npack.json\n");
}

TEST_F(Shipping, TheAtlasDrawsALevelAsItsTextureMapDoes) {
  door.seed = 7;
  door.board.add({3, 0}, EntitySpec{}.set("appearance", "name", "statue"));
  save("door.json", door);
  ASSERT_EQ(sh("gridwright export door.json -o pack --atlas --textures paper && gridwright render pack -o a.png "
               "--textures pack/atlas && gridwright render door.json -o b.png --textures paper && cmp a.png b.png"),
            0)
      << errors;
  EXPECT_EQ(must(read_json_file(folder / "pack/pack.json"))["atlas"], "atlas/textures.json");
  EXPECT_THAT(must(read_file(folder / "pack/atlas/textures.json")), HasSubstr("statue"));
}

TEST_F(Shipping, AnIndependentValidatorTakesEveryBundledAndExportedLevelAndNoBadOne) {
  folder.write("nested.json", std::string(kNested));
  folder.write("hiding.json", std::string(kHiding));
  const std::string sources =
      "'" + source_path("levels") + "' '" + source_path("levels/pieces") + "' nested.json hiding.json";
  ASSERT_EQ(
      sh("gridwright schema >schema && gridwright export " + sources + " -o good && gridwright check good " + sources),
      0)
      << out << errors;
  std::string files = " nested.json hiding.json good/[0-9]*.json";
  for (const std::string& path : bundled_paths()) files += " '" + path + "'";

  const auto entity = [](const std::string& keys) { return R"({"entities": [{"at": [0, 0], )" + keys + "}]}"; };
  const std::vector<std::string> faults{
      R"({"format": "other"})",
      R"({"version": 2})",
      R"({"width": 0})",
      R"({"height": null})",
      R"({"objective": "exti"})",
      R"({"objective": {"name": "survive_exit", "turns": "many"}})",
      R"({"stars": {"three": 1}})",
      R"({"solution": ["jump"]})",
      R"({"legend": {"ab": []}})",
      R"({"entities": [{"prefab": "agent"}]})",
      R"({"prefabs": {"a": {"components": {"helth": {}}}}})",
      R"({"components": {"a": {"fields": [{"name": "b", "type": "long"}]}}})",
      entity(R"("prefb": "agent")"),
      entity(R"("components": {"helth": {}})"),
      entity(R"("components": {"health": {"helth": 1}})"),
      entity(R"("components": {"health": {"health": "full"}})"),
      entity(R"("components": {"moving": {"axis": "diagonal"}})"),
      entity(R"("components": {"moving": {"direction": 0}})"),
      entity(R"("components": {"speed": {"multiplier": -1}})"),
      entity(R"("components": {"inventory": {"items": [{"components": {"kee": {}}}]}})"),
      entity(R"("components": {"inventory": {"items": [{"components": {"key": {"key_id": 1}}}]}})")};
  std::string rejected;
  for (std::size_t i = 0; i < faults.size(); ++i) {
    Value level = level_to_value(door);
    const Value fault = json(faults[i]);
    for (const auto& [key, value] : fault.members()) level.set(key, value);
    const std::string path = folder.write("bad" + std::to_string(i), to_json(level));
    files += " '" + path + "'";
    rejected += path + "\n";
  }
  folder.write("validate.py", R"(import json, sys, jsonschema
schema = json.load(open("schema"))
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
for path in sys.argv[1:]:
    if not validator.is_valid(json.load(open(path))):
        print(path)
)");
  ASSERT_EQ(sh("/usr/bin/python3 validate.py" + files), 0) << errors;
  EXPECT_EQ(out, rejected);
}

TEST_F(Shipping, CheckFindsEachKindOfFalseClaim) {
  door.minimum = 6;
  door.solution = actions("wrpkrrr");
  const auto problems_after = [&](const std::function<void(Level&)>& edit) {
    Level level = door;
    edit(level);
    return problems_of(level);
  };
  EXPECT_THAT(problems_of(door), IsEmpty());
  EXPECT_THAT(problems_of(board({"..E"})), ElementsAre("valid: /entities: the level has no agent"));
  EXPECT_THAT(problems_after([](Level& level) { level.solution = actions("rr"); }),
              ElementsAre("solution: the stored solution has not won after its 2 actions"));
  EXPECT_THAT(problems_after([](Level& level) { level.minimum = 7; }),
              ElementsAre("minimum: the stored minimum is 7, but the minimum is 6"));
  EXPECT_THAT(problems_after([](Level& level) { level.minimum = 5; }), ElementsAre(StartsWith("minimum:")));
  EXPECT_THAT(problems_after([](Level& level) { level.stars = {9, 8}; }), ElementsAre(StartsWith("stars:")));
  EXPECT_THAT(problems_after([](Level& level) {
                level.stars = {5, 8};
              }),
              ElementsAre("stars: three stars need a win within 5 actions, but the minimum is 6"));
  EXPECT_THAT(
      problems_after([](Level& level) {
        level.board.add({3, 0}, pieces::lava());
      }),
      ElementsAre(HasSubstr("loses at action 6 of 7 (right)"), HasSubstr("unsolvable"), HasSubstr("unsolvable")));
  EXPECT_THAT(problems_of(door, "--max-states 1"), ElementsAre(HasSubstr("unconfirmed"), HasSubstr("unconfirmed")));

  const Symbols marked{{'k', {pieces::key().named("brass").add("must_use")}}};
  EXPECT_THAT(problems_of(board({"@kD.E"}, marked)), IsEmpty());
  EXPECT_THAT(problems_of(board({"@kD.E", "....."}, marked)),
              ElementsAre(AllOf(StartsWith("must_use: A win in 6"), HasSubstr("brass"))));
}

TEST_F(Shipping, CheckWritesJUnitThatAnXmlParserReads) {
  door.name = "<a & \"b\">\x01";
  door.minimum = 1;
  save("wrong.json", door);
  EXPECT_EQ(run("check door.json wrong.json broken.json --junit report.xml"), 2);
  EXPECT_THAT(out, HasSubstr("3 levels checked, 2 failed"));
  ASSERT_EQ(sh(R"(/usr/bin/python3 -c '
import xml.etree.ElementTree as tree
suite = tree.parse("report.xml").find("testsuite")
print(*map(suite.get, ["tests", "failures", "errors"]))
for case in suite: print(case.get("name"), *[child.tag for child in case])')"),
            0)
      << errors;
  EXPECT_EQ(out, "3 1 1\nbroken.json error\nDoor\n<a & \"b\">? failure\n");
}

TEST_F(Shipping, ShardsDealTheLevelsRound) {
  for (const std::string command : {"check", "solve", "analyze"}) {
    const std::string all = command + " three.xsb door.json --json --shard ";
    EXPECT_EQ(run(all + "1/3"), 0);
    EXPECT_THAT(column("name"), ElementsAre("one", "Door"));
    EXPECT_EQ(run(all + "3/3"), 0);
    EXPECT_THAT(column("name"), ElementsAre("../three"));
    EXPECT_EQ(run(all + "9/9"), 0);
    EXPECT_EQ(out, "");
  }
  EXPECT_EQ(run("solve three.xsb --levels 2-3 --shard 1/2 --json"), 0);
  EXPECT_THAT(column("name"), ElementsAre("two"));
  EXPECT_EQ(run("solve broken.json door.json --shard 1/2"), 2);
  EXPECT_EQ(run("solve broken.json door.json --shard 2/2"), 0);
  for (const std::string wrong : {"0/2", "3/2", "1", "1/0", "a/b", "1/2/3"})
    expect_refusal("check door.json --junit report.xml --shard " + wrong, 2, "must be K/N");
}

TEST_F(Shipping, TheManualsRecipeForManyMachinesRunsOnThisOne) {
  fs::create_directory(folder / "levels");
  std::vector<std::string> names;
  for (int file = 0; file < 5; ++file) {
    std::string text;
    for (int i = 0; i < 30; ++i)
      text += "; " + names.emplace_back("n" + std::to_string(names.size())) + "\n6#|#@$-.#|6#\n\n";
    folder.write("levels/" + std::to_string(file) + ".xsb", text);
  }
  folder.write("machines", ":\n");  // This machine, with no ssh.
  ASSERT_EQ(sh("set -e\n" + recipe("A million levels") + "cat results.jsonl"), 0) << errors;
  EXPECT_THAT(column("name"), ::testing::UnorderedElementsAreArray(names));
  EXPECT_THAT(column("verdict"), ::testing::Each("solved"));
}

TEST_F(Shipping, DiffSpeaksOfPiecesAndMinimums) {
  save("a.json", board({"@.k.D.E", "c.$.$.#"}));
  Level after = board({"@k..D.E", "^.$$..."}, {{'@', {pieces::agent(2).named("hero")}}});
  after.turn_limit = 30;
  save("b.json", after);
  ASSERT_EQ(run("diff a.json b.json -o picture.png"), 0) << errors;
  EXPECT_THAT(
      out,
      AllOf(HasSubstr("  changed turn_limit none -> 30\n  removed coin at [0, 1]\n  removed wall at [6, 1]\n"
                      "  added spike at [0, 1]\n  moved key from [2, 0] to [1, 0]\n"
                      "  moved box from [4, 1] to [3, 1]\n"),
            HasSubstr("  changed agent \"hero\" at [0, 0]: health.health 5 -> 2\n"), HasSubstr("  minimum: 8 -> 8\n")));
  const Image picture = must(load_image(folder / "picture.png"));
  // The left edge of the coin's cell in the first board, and of the spike's in the second.
  EXPECT_EQ(picture.at({16 + 3, 52 + 96}), (Rgba{255, 80, 80}));
  EXPECT_EQ(picture.at({32 + 7 * 64 + 3, 52 + 96}), (Rgba{70, 220, 110}));

  save("open.json", board({"@.E"}));
  ASSERT_EQ(run("diff walled.json open.json --json"), 0);
  EXPECT_EQ(json(out),
            json(R"({"name": "open", "status": "changed", "before": {"verdict": "unsolvable", "minimum": null},
    "after": {"verdict": "solved", "minimum": 2}, "changes": [{"change": "removed", "piece": "wall", "at": [1, 0]}]})"));

  folder.write("two.xsb", "; two\n6#|#@-$.#|6#\n\n; ../three\n7#|#@$2-.#|7#\n");
  ASSERT_EQ(run("diff three.xsb two.xsb"), 0);
  EXPECT_EQ(out,
            "two: changed\n  moved box from [2, 1] to [3, 1]\n  minimum: 2 -> 2\none: removed\n  minimum: 1 -> none\n1 "
            "level unchanged\n");
  expect_refusal("diff door.json broken.json", 2, "broken.json");
  expect_refusal("diff door.json", 2, "give two versions");
}

TEST(LevelDiff, SeesNoChangeInAnExportAndSomeInEveryEdit) {
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    const Level level = mixed_level(seed);
    for (const LevelChange& change : diff_levels(level, shipped(level)))
      EXPECT_THAT(change.field, StartsWith("prefabs.")) << seed;
    EXPECT_THAT(diff_levels(level, mixed_level(seed + 1)), Not(IsEmpty()));
  }
  const auto fields = [](const std::vector<EntitySpec>& before, const std::vector<EntitySpec>& after) {
    std::vector<std::string> names;
    for (const LevelChange& change : diff_levels(board({"x"}, {{'x', before}}), board({"x"}, {{'x', after}})))
      names.push_back(change.field);
    return names;
  };
  EXPECT_THAT(fields({pieces::coin(), pieces::key()}, {pieces::key(), pieces::coin()}),
              ElementsAre("place in its cell"));
  EXPECT_THAT(fields({pieces::coin()}, {pieces::coin().named("a")}), ElementsAre("id"));
  EXPECT_THAT(fields({pieces::coin()}, {pieces::coin().add("typo")}), ElementsAre("typo"));
  EXPECT_THAT(fields({pieces::agent().carry(pieces::key("a"))}, {pieces::agent().carry(pieces::key("b"))}),
              ElementsAre("inventory.items.0.components.key.key_id"));
}

TEST_F(Shipping, DiffWorksAsGitsDriverAndAsItsDifftool) {
  save("open.json", board({"@.E"}));
  ASSERT_EQ(sh("set -e; mkdir -p game/levels; cd game; git init -q\n" + recipe("In git") + R"(
    git config user.name test; git config user.email test@example.invalid
    cp ../walled.json levels/edited.json; cp ../door.json levels/old.json; cp ../three.xsb levels/gone.xsb
    git add -A; git commit -qm first
    cp ../open.json levels/edited.json; cp ../broken.json levels/broken.json; git rm -q levels/gone.xsb
    echo '5#|#@$.#|5#' >'levels/a new one.xsb'; git mv levels/old.json levels/renamed.json
    sed -i 's/"Door"/"Gate"/' levels/renamed.json; git add -A
    git diff --cached)"),
            0)
      << errors;
  const std::string edit = "edited: changed\n  removed wall at [1, 0]\n  minimum: unsolvable -> 2\n";
  EXPECT_THAT(
      out,
      AllOf(HasSubstr("diff levels/edited.json\n" + edit), HasSubstr("a new one: added\n  minimum: none -> 1"),
            HasSubstr("two: removed\n  minimum: 2 -> none"),
            HasSubstr(
                "diff levels/old.json -> levels/renamed.json\nGate: changed\n  changed name \"Door\" -> \"Gate\"")));
  EXPECT_THAT(errors, HasSubstr("levels/broken.json: not compared"));
  ASSERT_EQ(sh("cd game; git config --unset diff.gridwright.command\ngit difftool -y -t gridwright HEAD -- "
               "levels/edited.json levels/gone.xsb"),
            0)
      << errors;
  EXPECT_THAT(out, AllOf(StartsWith(edit), HasSubstr("one: removed")));
}

}  // namespace
}  // namespace gridwright::testing
