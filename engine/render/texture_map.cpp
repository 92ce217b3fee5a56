#include "engine/render/texture_map.hpp"

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/render/sprite_orientation.hpp"

namespace gridwright {
namespace {

/// `condition` is a component's name, "component.field" for a true-or-false field that is true, or
/// "component.field=value".
bool meets(const Piece& piece, std::string_view condition) {
  if (piece.find(condition) != nullptr) return true;
  const std::string_view name = trim(condition.substr(0, condition.find('=')));
  const std::size_t dot = name.rfind('.');
  const Piece::Component* component = dot == std::string_view::npos ? nullptr : piece.find(name.substr(0, dot));
  const Field* field = component != nullptr ? component->schema->find(name.substr(dot + 1)) : nullptr;
  if (field == nullptr) return false;
  const std::size_t equals = condition.find('=');
  if (equals == std::string_view::npos)
    return field->type == FieldType::boolean && load_field<bool>(*field, component->row.data());
  const Value value = piece.value(*component, *field);
  return (value.is_text() ? value.text() : to_json(value)) == trim(condition.substr(equals + 1));
}

/// How well a picture that faces one way suits a piece: the same way is best, then its mirror image, then one for any
/// way. A piece that has no direction yet looks out of the screen.
int fit_of(std::optional<Offset> drawn, std::optional<Offset> facing, std::optional<Offset> heading) {
  if (!drawn) return 2;
  const std::optional<Offset> wanted = facing ? facing : heading;
  if (drawn == wanted) return 4;
  if (wanted && wanted->y == 0 && *drawn == -*wanted) return 3;
  return *drawn == kDown ? 1 : 0;
}

}  // namespace

SharedArt::SharedArt(TextureMap map) : map_(std::make_shared<const TextureMap>(std::move(map))) {}

bool SharedArt::operator==(const SharedArt& other) const {
  return map_ == other.map_ || (map_ && other.map_ && *map_ == *other.map_);
}

std::pair<int, int> TextureEntry::score(const Piece& piece, std::optional<Offset> heading) const {
  int met = 0;
  for (const std::string& condition : with) met += meets(piece, condition) ? 1 : -1;
  return {met, fit_of(facing, facing ? facing_of(piece) : std::nullopt, heading)};
}

const Sheet* TextureMap::find_sheet(std::string_view sheet_name) const {
  const auto found = std::ranges::find(sheets, sheet_name, &Sheet::name);
  return found == sheets.end() ? nullptr : &*found;
}

const TextureEntry* TextureMap::choose(std::string_view appearance, const Piece& piece,
                                       std::optional<Offset> heading) const {
  const TextureEntry* best = nullptr;
  std::pair<int, int> best_score;
  for (const TextureEntry& entry : entries) {
    if (entry.appearance != appearance) continue;
    const std::pair<int, int> score = entry.score(piece, heading);
    if (best != nullptr && score <= best_score) continue;
    best = &entry;
    best_score = score;
  }
  return best;
}

}  // namespace gridwright
