#pragma once

#include <cstdint>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/formats/mapping.hpp"
#include "engine/level/bulk.hpp"
#include "engine/level/catalog.hpp"

/// Other tools' maps, in the one form that their readers make and that levels are made from.
namespace gridwright::foreign {

/// Why a file cannot be imported. It goes no further than level_files.cpp, which makes an Error of it.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The property that holds, as JSON, what an exported map or object has no better place for.
inline constexpr std::string_view kOwnProperty = "gridwright";
inline constexpr std::size_t kMostProperties = 1000;
inline constexpr int kDeepestElement = 64;

struct Properties {
  Value values = Value::object();
  /// The names of those that hold a Thing's `key`, null, or a list of those.
  std::set<std::string> references{};

  void set(const std::string& name, Value value, bool is_reference = false);
};

/// One object, or one kind of tile for all the cells that have it.
struct Thing {
  std::vector<std::string> classes{};  ///< What a prefab is looked up by, before `name`.
  std::string name{};
  std::string tile{};  ///< "TILESET:ID", or "LAYER:VALUE" in an IntGrid.
  std::string layer{};
  std::string key{};  ///< What references name it by. A tile has none.
  Properties properties{};
  Orientation orientation{};
  Size span{1, 1};
  Offset to_corner{};  ///< From the cell that it stands on to the top left of its span.
};

struct Placement {
  Cell cell;
  std::uint32_t thing = 0;
};

struct Map {
  std::string name;
  Size size;
  Properties properties;
  std::vector<Thing> things;
  std::vector<Placement> placements;  ///< Bottom first. All are on the board.
};

class File {
 public:
  std::vector<Map> maps;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;

  /// Each note is kept once.
  void note(const std::string& text);
  /// A note of a likely misspelling, which is also a warning.
  void warn(const std::string& text);
  /// The bytes of another file that this one needs. `what` says what it is, for the refusal.
  std::string read_needed(const std::string& path, std::string_view what);
  /// Counts what the levels will take against the limit for a whole file, and refuses past it.
  void unfold(const Bulk& bulk);
  Map& add_map();
  /// Counts work against the limit for a whole file, in cells, and refuses past it.
  void spend(std::size_t cells);
  /// These add to the last map.
  std::uint32_t add(Thing thing);
  void place(Cell cell, std::uint32_t thing);
  /// Gives the last map its size, with `origin` as its first cell, and brings in what lies outside.
  void frame(Cell origin, Size size);

 private:
  std::size_t spent_ = 0;
  std::size_t placed_ = 0;
  std::size_t bytes_read_ = 0;
  Bulk unfolded_;
};

/// The cells that a box covers, to the nearest. Lengths are in cells.
struct Extent {
  Cell corner;
  Size span;
};
Extent extent_of(const Rectangle& box);

/// Numbers may be written as text, as XML has them. These refuse anything else, and a missing one with no fallback.
double number_at(const Value& object, std::string_view key, std::optional<double> fallback = {});
int whole_at(const Value& object, std::string_view key, int low, int high, std::optional<int> fallback = {});

/// The path of a file that `file` names.
std::string path_from(const std::string& file, const std::string& relative);
/// Refuses a file from a later major version of `tool` than 1.
void check_tool_version(const Value& version, std::string_view tool);

/// Also uses `file`'s notes, and adds to them.
std::vector<Level> make_levels(File file, const Mapping& mapping, const Catalog& catalog, ImportReport& report);

}  // namespace gridwright::foreign
