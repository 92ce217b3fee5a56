#include "engine/pictures/atlas.hpp"

#include "engine/pictures/sprite_packing.hpp"

namespace gridwright {
namespace {

class AtlasMaker {
 public:
  AtlasMaker(const TextureMap& map, const ArtInUse& used, std::string image_name, SpriteBank& bank)
      : map_(&map), used_(&used), image_name_(std::move(image_name)), bank_(&bank), tiles_(used.tiles), made_(map) {
    made_.entries.clear();
    made_.sheets.clear();
  }

  Result<Atlas> run(bool allows_missing) && {
    std::set<std::string> lacking = used_->appearances;
    for (const TextureEntry& entry : map_->entries) {
      if (!used_->appearances.contains(entry.appearance)) continue;
      lacking.erase(entry.appearance);
      entry.sheet.empty() ? add_images(entry) : add_tiles(entry);
    }
    for (const std::string& name : lacking) add_placeholder(name);
    for (const auto& [name, numbers] : tiles_) {
      const Sheet* sheet = map_->find_sheet(name);
      if (sheet == nullptr)
        return Error{"", "", "tiles are painted from the sheet \"" + name + "\", which the art lacks"};
      add_sheet(*sheet, numbers);
    }
    if (!allows_missing && !bank_->errors().empty()) return bank_->errors().front();

    Result<PackedSprites> packed = pack_sprites(sprites_);
    if (!packed) return packed.error();
    // Regions are filled in as the sprites were added.
    auto sprite = sprites_.begin();
    for (TextureEntry& entry : made_.entries) {
      if (entry.sheet.empty()) entry.region = packed->regions.at(*sprite++);
    }
    for (Sheet& sheet : made_.sheets) {
      for (auto& [number, tile] : sheet.tiles) tile.region = packed->regions.at(*sprite++);
    }
    return Atlas{std::move(packed->image), std::move(made_)};
  }

 private:
  void add_image(TextureEntry entry, Sprite sprite) {
    entry.path = image_name_;
    entry.is_folder = false;
    entry.pixels.reset();
    made_.entries.push_back(std::move(entry));
    sprites_.push_back(std::move(sprite));
  }

  /// It fills its cell and shows aids, as where there is no entry. A map of version 1 has no way to ask for the latter.
  void add_placeholder(const std::string& name) {
    TextureEntry entry{name};
    if (map_->cell_size != 0) entry.cell_size = 0;
    if (!map_->shows_aids && (map_->cell_size != 0 || !map_->sheets.empty() || !map_->base.empty()))
      entry.shows_aids = true;
    add_image(std::move(entry), bank_->placeholder(name));
  }

  void add_images(const TextureEntry& entry) {
    std::set<Sprite> picked;
    for (const std::uint32_t seed : used_->seeds) {
      if (const auto [sprite, is_new] = picked.insert(bank_->sprite(*map_, entry, seed)); is_new) {
        add_image(entry, *sprite);
        // A placeholder fills its cell.
        if (!bank_->find_image(*map_, entry, seed)) {
          made_.entries.back().cell_size = 0;
          made_.entries.back().pivot.reset();
        }
      }
      if (!entry.is_folder) break;
    }
  }

  void add_tiles(const TextureEntry& entry) {
    made_.entries.push_back(entry);
    std::set<int>& numbers = tiles_[entry.sheet];
    numbers.insert(entry.tiles.begin(), entry.tiles.end());
    if (!entry.terrain) return;
    for (const Terrain::Match& match : entry.terrain->matches) numbers.insert(match.tile);
  }

  void add_sheet(const Sheet& sheet, const std::set<int>& numbers) {
    Sheet cut{.name = sheet.name, .tile = sheet.tile, .cell = sheet.cell, .offset = sheet.offset};
    for (const int number : numbers) {
      SheetTile& tile = cut.tiles[number];
      if (const auto own = sheet.tiles.find(number); own != sheet.tiles.end()) tile.frames = own->second.frames;
      for (const Frame frame : tile.frames) cut.tiles.try_emplace(frame.tile);
    }
    Sprite placeholder;
    for (auto& [number, tile] : cut.tiles) {
      tile.path = image_name_;
      const Sprite found = bank_->find_tile(*map_, sheet, number);
      if (!found && !placeholder)
        placeholder = std::make_shared<const Image>(resized(*bank_->placeholder(sheet.name), sheet.tile));
      sprites_.push_back(found ? found : placeholder);
    }
    made_.sheets.push_back(std::move(cut));
  }

  const TextureMap* map_;
  const ArtInUse* used_;
  std::string image_name_;
  SpriteBank* bank_;
  std::map<std::string, std::set<int>> tiles_;
  TextureMap made_;
  std::vector<Sprite> sprites_;
};

}  // namespace

Result<Atlas> make_atlas(const TextureMap& map, const ArtInUse& used, const std::string& image_name, SpriteBank& bank,
                         bool allows_missing) {
  return AtlasMaker(map, used, image_name, bank).run(allows_missing);
}

}  // namespace gridwright
