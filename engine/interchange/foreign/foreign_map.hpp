#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/interchange/foreign/art.hpp"
#include "engine/interchange/foreign/drawn_layer.hpp"
#include "engine/interchange/foreign/notes.hpp"
#include "engine/interchange/foreign/shape.hpp"
#include "engine/interchange/mapping.hpp"
#include "engine/level/catalog.hpp"
#include "engine/level/size_estimate.hpp"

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

/// In the order in which they were last set, so that one which overrides another is applied after it.
struct Properties {
  Value values = Value::object();  ///< They may hold those of property_values.hpp.

  void set(const std::string& name, Value value);
};

/// One object, or one kind of tile for all the cells that have it.
struct Thing {
  std::vector<std::string> classes{};  ///< What a prefab is looked up by, before `name`.
  std::string name{};
  std::string tile{};  ///< "TILESET:ID", or "LAYER:VALUE" in an IntGrid.
  std::string layer{};
  std::string key{};  ///< What references name it by. A tile has none.
  Properties properties{};
  Properties layer_properties{};  ///< If its class is its layer's. They set fields, and are not kept as data.
  Properties drawing{};           ///< Its polygon or text, which is kept as data unless it fills its cells.
  Orientation orientation{};
  bool is_tilted = false;  ///< Whether `orientation` is only the nearest quarter turn.
  bool is_value = false;   ///< Of an IntGrid.
  Shape shape{};           ///< From its placement's cell, as is `foot`.
  Cell foot{};             ///< A piece that takes one cell takes the nearest to this that the shape covers.

  bool is_tile() const { return key.empty(); }
};

struct Placement {
  Cell cell;
  std::uint32_t thing = 0;
};

struct Map {
  std::string name{};
  Size size{};
  Properties properties{};
  std::vector<Thing> things{};
  std::vector<Placement> placements{};  ///< Bottom first. They may lie off the map.
  std::vector<Picture> pictures{};
  std::vector<DrawnLayer> drawn{};            ///< Bottom first.
  std::vector<DecorationLayer> decoration{};  ///< What Gridwright wrote, which comes back as it was.

  /// Whether Gridwright wrote it.
  bool is_own() const { return properties.values.find(kOwnProperty) != nullptr; }
  /// A thing and where it is, for a note.
  std::string describe(const Thing& thing) const;
};

class File {
 public:
  std::vector<Map> maps;
  Notes notes;
  Art art;
  std::size_t decoration_blocks = 0;  ///< That its levels have so far.

  /// The bytes of another file that this one needs. `what` says what it is, for the refusal.
  std::string read_needed(const std::string& path, std::string_view what);
  /// Counts what the levels will take against the limit for a whole file, and refuses past it.
  void unfold(const SizeEstimate& estimate);
  Map& add_map();
  /// Counts work against the limit for a whole file, in cells, and refuses past it.
  void spend(std::size_t cells);
  /// These add to the last map.
  std::uint32_t add(Thing thing);
  std::uint32_t add(const Picture& picture);
  void place(Cell cell, std::uint32_t thing);
  std::uint32_t last_placement() const { return static_cast<std::uint32_t>(maps.back().placements.size() - 1); }
  /// Fills it with a colour.
  void draw_colour(Rgba colour);
  /// Gives the last map its size, with `origin` as its first cell.
  void frame(Cell origin, Size size);

 private:
  std::size_t spent_ = 0;
  std::size_t placed_ = 0;
  std::size_t bytes_read_ = 0;
  SizeEstimate unfolded_;
};

/// Numbers may be written as text, as XML has them. These refuse anything else, and a missing one with no fallback.
double number_at(const Value& object, std::string_view key, std::optional<double> fallback = {});
int whole_at(const Value& object, std::string_view key, int low, int high, std::optional<int> fallback = {});

/// The JSON in a needed file. The caller adds the file's name to a refusal.
Value json_from(std::string_view bytes);
/// The path of a file that `file` names.
std::string path_from(const std::string& file, const std::string& relative);
/// Refuses a file from a later major version of `tool` than 1.
void check_tool_version(const Value& version, std::string_view tool);

/// Also uses `file`'s notes, and adds to them.
std::vector<Level> make_levels(File file, const Mapping& mapping, const Catalog& catalog, ImportReport& report);

}  // namespace gridwright::foreign
