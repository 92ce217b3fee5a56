#include <gmock/gmock.h>

#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/formats/shipping.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/pictures/texture_lint.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

struct Slip {
  std::string text;
  std::string place;
  std::string nearest;

  auto is_told() const { return AllOf(HasSubstr(place + ": "), HasSubstr("the nearest is \"" + nearest + '"')); }
};

class Misspelling : public ::testing::Test {
 protected:
  std::string own_file(const std::string& name, const std::string& format, const std::string& keys,
                       int version = 1) const {
    return folder.write(name, R"({"format": "gridwright-)" + format + R"(", "version": )" + std::to_string(version) +
                                  ", " + keys + "}");
  }
  std::string map_with(const std::string& body) const {
    return folder.write("map.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8">)" + body + "</map>");
  }
  static std::string all_of(const std::vector<Error>& errors) {
    std::string text;
    for (const Error& error : errors) text += error.text() + '\n';
    return text;
  }

  TemporaryFolder folder;
};

TEST_F(Misspelling, AnywhereInALevelIsToldWithThePlaceAndTheNearestName) {
  const std::string sign = R"("components": {"sign": {"fields": [{"name": "text", "type": "string"}]}}, )";
  const std::vector<Slip> slips{
      {R"("move": "wrpa")", "/move", "wrap"},
      {R"("objective": "exti")", "/objective", "exit"},
      {R"("objective": {"name": "survive_exit", "trns": 2})", "/objective/trns", "turns"},
      {R"("objectve": "exit")", "/objectve", "objective"},
      {R"("prefabs": {"a": {"prefab": "flor"}})", "/prefabs/a/prefab", "floor"},
      {R"("prefabs": {"a": {"componets": {}}})", "/prefabs/a/componets", "components"},
      {R"("prefabs": {"a": {"components": {"helth": null}}})", "/prefabs/a/components/helth", "health"},
      {R"("legend": {"#": ["wal"]}, "map": ["#"])", "/legend/#/0", "wall"},
      {R"("legend": {"#": ["floor", "wal"]})", "/legend/#/1", "wall"},
      {R"("components": {"a": {"felds": []}})", "/components/a/felds", "fields"},
      {R"("components": {"a": {"fields": [{"name": "b", "type": "strng"}]}})", "/fields/0/type", "string"},
      {sign + R"("entities": [{"at": [0, 0], "components": {"sing": {}}}])", "/entities/0/components/sing", "sign"},
      {sign + R"("entities": [{"at": [9, 9], "components": {"sign": {"txt": ""}}}])", "/sign/txt", "text"},
      {R"("entities": [{"at": [0, 0], "components": {"status": {"effects": [{"prefab": "bots"}]}}}])",
       "/status/effects/0/prefab", "boots"},
      {R"("entities": [{"at": [0, 0], "components": {"trigger": {"spawn": "cion"}}}])", "/trigger/spawn", "coin"},
      {R"("prefabs": {"a": {"components": {"trigger": {"spawn": "cion"}}}})", "/prefabs/a/components/trigger/spawn",
       "coin"}};
  for (const Slip& slip : slips) {
    std::vector<Error> told;
    for (const Problem& problem :
         validate(must(load_level(own_file("a.json", "level", R"("width": 1, "height": 1, )" + slip.text))),
                  standard_catalog()))
      told.push_back({"", problem.path, problem.message});
    EXPECT_THAT(all_of(told), slip.is_told());
  }
}

TEST_F(Misspelling, InAMappingNamesTheMappingFile) {
  const std::vector<Slip> slips{
      {R"("peices": {})", "/peices", "pieces"},
      {R"("pieces": {"A": ["floor", "wal"]})", "/pieces/A/1", "wall"},
      {R"("pieces": {"A": {"components": {"damage": {"amont": 1}}}})", "/pieces/A/components/damage/amont", "amount"},
      {R"("properties": {"life": "helth.health"})", "/properties/life", "health"},
      {R"("properties": {"life": "health.max_helth"})", "/properties/life", "max_health"},
      {R"("level": {"objective": "exti"})", "/level/objective", "exit"},
      {R"("level": {"move": "wrpa"})", "/level/move", "wrap"},
      {R"("level": {"prefabs": {"a": {"prefab": "flor"}}})", "/level/prefabs/a/prefab", "floor"}};
  for (const Slip& slip : slips) {
    const Result<Mapping> mapping = load_mapping(own_file("m.json", "mapping", slip.text));
    const Error error = mapping ? load_levels(map_with(""), *mapping, standard_catalog()).error() : mapping.error();
    EXPECT_THAT(error.text(), AllOf(slip.is_told(), HasSubstr("m.json: " + slip.place)));
  }
}

TEST_F(Misspelling, InAMapIsAWarningAndOtherNamesAreData) {
  const auto warnings = [&](const std::string& type, const std::string& property) {
    const std::string object = R"(<objectgroup name="L"><object type=")" + type + R"("><properties><property )" +
                               property + "/></properties></object></objectgroup>";
    std::vector<std::string> notes = must(load_levels(map_with(object), {}, standard_catalog())).report.notes;
    std::erase_if(notes, [](const std::string& note) { return note.find("the nearest is") == std::string::npos; });
    return join(notes, "\n");
  };
  for (const Slip& slip : std::vector<Slip>{{R"(name="helth.health" value="2")", "", "health"},
                                            {R"(name="health.max_helth" value="2")", "", "max_health"},
                                            {R"(name="keyIdd" value="red")", "", "key_id"},
                                            {R"(name="pushible" type="bool" value="true")", "", "pushable"}}) {
    EXPECT_THAT(warnings("key", slip.text), AllOf(HasSubstr(R"(layer "L")"), slip.is_told()));
  }
  EXPECT_THAT(warnings("Monstr", R"(name="a" value="")"), HasSubstr(R"(the nearest is "monster")"));
  EXPECT_EQ(warnings("key", R"(name="flavour.text" value="")"), "");
  EXPECT_EQ(warnings("Tree", R"(name="kind" value="oak")"), "");
  const std::string setting = R"(<properties><property name="objectve" value="exit"/></properties>)";
  EXPECT_THAT(must(load_levels(map_with(setting), {}, standard_catalog())).report.notes,
              ::testing::Contains(HasSubstr("\"objective\"")));
}

TEST_F(Misspelling, InAPackIndexIsTold) {
  own_file("intro.json", "level", R"("width": 1, "height": 1)");
  own_file("pack.json", "pack", R"("levles": [])");
  EXPECT_THAT(list_pack(folder.path()).error().text(), (Slip{"", "pack.json: /levles", "levels"}.is_told()));
  own_file("pack.json", "pack", R"("levels": ["inrto.json"], "atlass": "")");
  const Slip name{"", "pack.json: /levels/0", "intro.json"};
  EXPECT_THAT(all_of(pack_warnings(folder.path())), AllOf(name.is_told(), Slip{"", "/atlass", "atlas"}.is_told()));
  EXPECT_THAT(load_pack(folder.path()).error().text(), name.is_told());
  own_file("pack.json", "pack", R"("levels": ["intro.json"])");
  EXPECT_EQ(all_of(pack_warnings(folder.path())), "");
}

TEST_F(Misspelling, InATextureMapIsAWarning) {
  const auto warnings = [&](const std::string& with, const std::string& rule) {
    own_file("textures.json", "textures",
             R"("entries": [{"appearance": "a", "image": "a.png", "with": [")" + with + R"("]}], "group_rules": [")" +
                 rule + R"("])");
    return all_of(
        texture_warnings(must(load_texture_map(folder.path())), folder.path(), standard_style(), standard_catalog()));
  };
  EXPECT_THAT(warnings("lockd", "keys"), (Slip{"", "textures.json: /entries/0/with/0", "locked"}.is_told()));
  EXPECT_THAT(warnings("moving.bounse", "keys"), (Slip{"", "/entries/0/with/0", "bounce"}.is_told()));
  EXPECT_THAT(warnings("locked", "kyes"), (Slip{"", "textures.json: /group_rules/0", "keys"}.is_told()));
  EXPECT_THAT(warnings("moving.sped=2", "keys"), (Slip{"", "/entries/0/with/0", "speed"}.is_told()));
  EXPECT_EQ(warnings("moving.speed=2", "keys"), "");
  EXPECT_EQ(warnings("signpost.is_read", "keys"), "");
  for (const char* bundled : {"assets/textures/workshop", "assets/textures/paper"})
    EXPECT_EQ(all_of(texture_warnings(must(load_texture_map(source_path(bundled))), "", standard_style(),
                                      standard_catalog())),
              "");
}

TEST_F(Misspelling, AFileFromANewerVersionSaysSoFirst) {
  const auto newer = HasSubstr("is from a newer Gridwright");
  const std::string keys = R"("novelty": 1)";
  EXPECT_THAT(load_levels(own_file("a.json", "level", keys, 3), {}, standard_catalog()).error().text(),
              HasSubstr("version 3 is from a newer"));
  EXPECT_THAT(load_mapping(own_file("m.json", "mapping", keys, 2)).error().text(), newer);
  EXPECT_THAT(load_texture_map(own_file("t.json", "textures", keys, 3)).error().text(),
              HasSubstr("version 3 is from a newer"));
  EXPECT_THAT(load_pack(own_file("pack.json", "pack", keys, 3)).error().text(), newer);
  EXPECT_THAT(list_pack(folder.path()).error().text(), newer);
  EXPECT_THAT(save_pack_order(folder.path(), {}).error().text(), newer);
  EXPECT_THAT(parse_levels(R"(<map version="2.0"/>)", standard_catalog()).error().text(),
              HasSubstr("from a newer Tiled"));
  EXPECT_THAT(parse_levels(R"({"jsonVersion": "2.1.0"})", standard_catalog()).error().text(),
              HasSubstr("from a newer LDtk"));
}

}  // namespace
}  // namespace gridwright::testing
