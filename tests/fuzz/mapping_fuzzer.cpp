#include "engine/interchange/mapping.hpp"
#include "tests/fuzz/support/exercise.hpp"
#include "tests/fuzz/support/files.hpp"

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr std::string_view kMap = R"(<map width="3" height="2" tilewidth="8" tileheight="8">
  <tileset firstgid="1" name="set"><tile id="0" type="Rock"/></tileset>
  <layer name="Ground" width="3" height="2"><data encoding="csv">1,2,3,0,2147483650,0</data></layer>
  <objectgroup name="Things">
    <object id="1" name="start" type="Hero" x="0" y="8"><properties>
      <property name="life" type="int" value="3"/><property name="foe" type="object" value="2"/></properties></object>
    <object id="2" type="Boss" x="8" y="0" width="16" height="16" rotation="90"/>
  </objectgroup></map>)";

}  // namespace

/// Imports one map with the mapping, and saves the mapping again.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::string map = scratch_file("map.tmx", kMap);
  const std::string path = scratch_file("mapping.json", as_text(data, size));
  const Result<Mapping> mapping = load_mapping(path);
  if (!mapping) return 0;
  exercise_file(map, *mapping);
  require(static_cast<bool>(save_mapping(*mapping, path)), "a mapping can be saved");
  const Result<Mapping> again = load_mapping(path);
  require(again && again->pieces == mapping->pieces && again->properties == mapping->properties &&
              again->level == mapping->level,
          "a saved mapping is read back the same");
  return 0;
}
