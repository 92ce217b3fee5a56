#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/level/board.hpp"
#include "engine/level/decoration.hpp"
#include "engine/mechanisms/scoring.hpp"
#include "engine/rules/action.hpp"
#include "engine/rules/ruleset.hpp"

namespace gridwright {

inline constexpr int kLargestSide = 2048;
inline constexpr std::size_t kMostEntities = 10'000'000;

/// A move function or an objective, by name.
struct RuleChoice {
  std::string name = "default";
  Value parameters = Value::object();

  bool operator==(const RuleChoice&) const = default;
};

/// A named entity that others start from.
struct Prefab {
  std::string name;
  EntitySpec spec;

  bool operator==(const Prefab&) const = default;
};

/// A character of the map, and the prefabs that it stacks on a cell.
struct LegendEntry {
  std::string character;
  std::vector<std::string> prefabs;

  bool operator==(const LegendEntry&) const = default;
};

/// An entity and its cell.
struct PlacedSpec {
  Cell at;
  EntitySpec spec;

  bool operator==(const PlacedSpec&) const = default;
};

struct TextureMap;

/// A texture map that copies share, or none. It compares by what it holds.
class SharedArt {
 public:
  SharedArt() = default;
  explicit SharedArt(TextureMap map);

  const TextureMap* get() const { return map_.get(); }
  bool operator==(const SharedArt& other) const;

 private:
  std::shared_ptr<const TextureMap> map_;
};

/// @cond internal
struct Project;

/// Which of a level's definitions are its project's. See `joined`.
struct Membership {
  std::string link{};                        ///< How the level's file names the project.
  std::shared_ptr<const Project> project{};  ///< Never null.
  std::set<std::string> components{};
  std::set<std::string> prefabs{};
  std::size_t lines = 0;
  /// The level's prefabs that build on the project's of the same name, as its file has them.
  std::vector<Prefab> variations{};

  bool operator==(const Membership& other) const {
    return link == other.link && components == other.components && prefabs == other.prefabs && lines == other.lines;
  }
};
/// @endcond

/// What a designer edits and a file holds. It may be invalid; `validate` says how. Cheap to copy at any size.
struct Level {
  std::string name;
  std::string message;
  Board board;
  RuleChoice move;
  RuleChoice objective;
  Judge judge = Judge::turn;
  std::uint32_t seed = 0;
  std::optional<int> turn_limit;
  std::optional<StarThresholds> stars;
  int turn = 0;
  std::int64_t score = 0;

  /// What a solver proved, if the designer stored it.
  std::optional<int> minimum;
  std::optional<std::vector<Action>> solution;

  /// In a project, these three have the project's first.
  /// The designer's own data components: an object from name to declaration.
  Value components = Value::object();
  std::vector<Prefab> prefabs;
  std::vector<std::string> rules;  ///< The designer's own, a line each.
  /// @cond internal
  std::optional<Membership> membership;
  /// Keys PuzzleScript's generator in place of the seed's digits. No file holds it.
  std::optional<std::string> seed_text;
  /// @endcond

  std::vector<DecorationLayer> decoration;  ///< Bottom first.
  SharedArt art;                            ///< Its own, which comes on top of any other texture map.

  std::vector<LegendEntry> legend;    ///< The characters that the file used, which saving keeps.
  std::vector<PlacedSpec> off_board;  ///< Invalid, but kept until the designer decides.
  Value unread = Value::object();     ///< Keys that this version does not know, kept so that saving loses none.

  Size size() const { return board.size(); }
  /// Among the level's own. Null if there is none.
  const Prefab* find_prefab(std::string_view prefab_name) const;
  bool operator==(const Level&) const = default;
};

/// @cond internal
/// Without its name, message, stars, stored solution and all else that no rule may read.
Level without_labels(Level level);
/// @endcond

/// A level with a floor on every cell.
Level make_level(Size size);

}  // namespace gridwright
