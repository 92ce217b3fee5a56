#include "engine/level/traits.hpp"

#include <gmock/gmock.h>

#include "engine/level/resolver.hpp"
#include "tests/support/boards.hpp"

namespace gridwright::testing {
namespace {

TEST(Traits, AMonsterAndASpikeAreToldApartByTheirPrefabsAndNotByHowTheyAreDrawn) {
  Level level = board({"@E"});
  level.prefabs.push_back({"thorn", EntitySpec::of("spike").set("appearance", "name", "thorn")});
  const Resolver resolver(level, standard_catalog());
  const auto layer = [&](const EntitySpec& spec) { return layer_of(resolver.resolve(spec)); };
  EXPECT_EQ(layer(EntitySpec::of("monster").set("appearance", "priority", 7)), Layer::actors);
  EXPECT_EQ(layer(EntitySpec::of("spike").set("appearance", "priority", 1)), Layer::items);
  EXPECT_EQ(layer(EntitySpec::of("thorn")), Layer::items);
  EXPECT_EQ(layer(EntitySpec::of("thorn").add("moving")), Layer::actors);
  EXPECT_EQ(layer(EntitySpec::of("coin").add("collidable")), Layer::items);
}

TEST(Traits, APieceWrittenOutAsInAnExportKeepsItsLayerAndShelf) {
  const Resolver resolver(Level{}, standard_catalog());
  for (const std::string& name : resolver.prefab_names()) {
    const Piece& prefab = *resolver.prefab(name);
    const Piece written = resolver.resolve(written_out(prefab));
    EXPECT_EQ(layer_of(written), layer_of(prefab)) << name;
    EXPECT_EQ(shelf_of(written), shelf_of(prefab)) << name;
  }
}

TEST(Traits, ALevelsOwnComponentGetsNothingFromTheBuiltInWhoseNameItHas) {
  Level level = board({"@E"});
  level.components = Value::object({{"ice", Value::object()}});
  const Resolver resolver(level, standard_catalog());
  const Piece piece = resolver.resolve(EntitySpec{}.add("ice"));
  EXPECT_EQ(layer_of(piece), Layer::items);
  EXPECT_EQ(shelf_of(piece).page, "Basics");
}

}  // namespace
}  // namespace gridwright::testing
