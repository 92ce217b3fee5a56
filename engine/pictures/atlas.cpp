#include "engine/pictures/atlas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "engine/level/looks.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/spawns.hpp"
#include "engine/pictures/assigned_looks.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/render/sprite_bank.hpp"

namespace gridwright {
namespace {

/// Each sprite's edge is repeated this far, so that filtering never shows its neighbour.
constexpr int kMargin = 2;
constexpr int kPitch = kSpriteSide + 2 * kMargin;

void note_appearances(const Piece& piece, Spawns& spawns, std::set<std::string>& names) {
  if (const auto appearance = piece.get<Appearance>()) names.insert(std::string(appearance->name.text()));
  each_spawn(piece,
             [&](const Schema& /*schema*/, const Field& /*field*/, const std::string& name) { spawns.add(name); });
  for (const Piece::Holding& holding : piece.held) note_appearances(holding.piece, spawns, names);
}

std::set<std::string> appearances_in(const std::vector<Level>& levels, const Catalog& catalog) {
  std::set<std::string> names;
  for (const Level& level : levels) {
    const Resolver resolver(level, catalog);
    Spawns spawns(resolver);
    level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
      for (const Piece& piece : resolver.resolve(stack)) note_appearances(piece, spawns, names);
    });
    if (const auto program = program_of(level, resolver)) {
      add_made_prefabs(*program, spawns);
      for (const AssignedLook& look : assigned_looks(*program)) names.insert(look.appearance);
    }
    for (const auto& [name, piece] : spawns.prefabs()) note_appearances(*piece, spawns, names);
  }
  names.erase("");
  return names;
}

/// Whether an entry is for a value of a component that none of the levels can have, as a die's faces mostly are.
bool is_for_other_levels(const TextureEntry& entry, const std::vector<Level>& levels, const Catalog& catalog) {
  return std::ranges::any_of(entry.with, [&](const std::string& condition) {
    const std::size_t equals = condition.find('=');
    const std::string component = condition.substr(0, condition.rfind('.', equals));
    const auto declares_it = [&](const Level& level) { return level.components.find(component) != nullptr; };
    return equals != std::string::npos && std::ranges::none_of(levels, declares_it) &&
           std::ranges::count(catalog.rules.components(), component, &Schema::name) == 0;
  });
}

void paste(Image& sheet, const Image& sprite, Cell corner) {
  for (int y = -kMargin; y < kSpriteSide + kMargin; ++y) {
    for (int x = -kMargin; x < kSpriteSide + kMargin; ++x) {
      sheet.at(corner + Offset{x, y}) =
          sprite.at({std::clamp(x, 0, kSpriteSide - 1), std::clamp(y, 0, kSpriteSide - 1)});
    }
  }
}

}  // namespace

Result<Done> save_atlas(const TextureMap& map, const std::vector<Level>& levels, const std::string& folder,
                        const Catalog& catalog) {
  TextureMap atlas = map;
  atlas.folder = std::filesystem::absolute(folder);
  atlas.entries.clear();
  SpriteBank bank(image_files());
  std::vector<Sprite> sprites;
  const auto add = [&](const TextureEntry& entry, Sprite sprite) {
    atlas.entries.push_back({entry.appearance, entry.with, std::string(kAtlasImageName)});
    sprites.push_back(std::move(sprite));
  };

  const std::set<std::string> used = appearances_in(levels, catalog);
  std::set<std::string> lacking = used;
  for (const TextureEntry& entry : map.entries) {
    if (!used.contains(entry.appearance) && is_for_other_levels(entry, levels, catalog)) continue;
    lacking.erase(entry.appearance);
    std::set<Sprite> picked;
    for (const Level& level : levels) {
      if (const auto [sprite, is_new] = picked.insert(bank.sprite(map, entry, level.seed)); is_new) add(entry, *sprite);
      if (!entry.is_folder) break;
    }
  }
  if (!bank.errors().empty()) return bank.errors().front();
  if (constexpr std::size_t kAcross = kLargestImageSide / kPitch; sprites.size() + lacking.size() > kAcross * kAcross) {
    return Error{folder, "", fmt::format("an atlas holds at most {} sprites", kAcross * kAcross)};
  }
  for (const std::string& name : lacking) add({name}, bank.placeholder(name));

  const auto count = static_cast<int>(sprites.size());
  const int columns = std::max(1, static_cast<int>(std::ceil(std::sqrt(count))));
  const Size grid{columns, std::max(1, (count + columns - 1) / columns)};
  Image sheet({grid.width * kPitch, grid.height * kPitch});
  for (unsigned i = 0; i < sprites.size(); ++i) {
    const Cell corner{grid.cell(i).x * kPitch + kMargin, grid.cell(i).y * kPitch + kMargin};
    paste(sheet, *sprites[i], corner);
    atlas.entries[i].region = Region{corner, {kSpriteSide, kSpriteSide}};
  }
  if (const Result<Done> made = make_folder(folder); !made) return made.error();
  if (const Result<Done> saved = save_png(sheet, std::filesystem::path(folder) / kAtlasImageName); !saved)
    return saved.error();
  return save_texture_map(atlas, std::filesystem::path(folder) / kTextureMapName);
}

}  // namespace gridwright
