#include "engine/publish/export_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/base/json.hpp"
#include "engine/base/json_comments.hpp"
#include "engine/base/json_size.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/to_state.hpp"
#include "engine/pictures/atlas.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/pictures/layered_art.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/output_mark.hpp"
#include "engine/play/level_uses.hpp"
#include "engine/publish/shipping_form.hpp"
#include "engine/publish/staged_folder.hpp"

namespace gridwright {
namespace {

bool is_whole_pack(const PackPart& part, const Value& index) {
  return part.is_loose && part.places.size() == part.names.size() && entries_beyond(index, part.names).empty() &&
         index["levels"].items().size() <= index["exported"].items().size();
}

Value index_entry(const Level& level, const std::string& file) {
  Value entry = Value::object({{"file", file}, {"name", level.name}});
  if (level.minimum) entry.set("minimum", *level.minimum);
  if (level.stars) entry.set("stars", Value::object({{"three", level.stars->three}, {"two", level.stars->two}}));
  return entry;
}

bool has_stars_alone(const Value& entry) { return !entry["stars"].is_null() && entry["minimum"].is_null(); }

/// For each level, those of `pick_up`, `use_key` and `wait` that get a button in a page.
PageFile spot_actions_file(const std::vector<Level>& levels, const Catalog& catalog) {
  Value::List lists;
  for (const Level& level : levels) {
    Value::List names;
    if (const Result<State> start = to_state(level, catalog)) {
      for (const Action action : uses_of(*start).spot_actions) names.emplace_back(start->actions().name(action));
    }
    lists.push_back(Value::list(std::move(names)));
  }
  return {"spot-actions", to_json(Value::list(std::move(lists)))};
}

auto writing_into(const fs::path& folder) {
  return [folder](const std::string& name, const std::string& bytes) -> Result<Done> {
    const Result<Done> made = name == kAtlasImageFile ? make_folder(folder / kAtlasFolder) : Done{};
    return made ? write_file(folder / name, bytes) : made;
  };
}

}  // namespace

ExportWriter::ExportWriter(const std::vector<Level>& levels, const ExportOptions& options, const Catalog& catalog)
    : levels_(&levels), options_(&options), catalog_(&catalog), folder_(options.destination), guard_(options.force) {
  const fs::path destination = options.destination;
  if (!options.is_pack) folder_ = destination.has_parent_path() ? destination.parent_path() : ".";
  if (!options.page) {
    mend_folder(folder_);
    earlier_ = read_exported_pack(folder_);
  }
  for (const std::string& source : options.sources) guard_.add_input(source);
  std::set<const TextureMap*> maps{options.atlas ? &*options.atlas : nullptr};
  for (const Level& level : levels)
    maps.insert({level.art.get(), level.membership ? level.membership->project->art.get() : nullptr});
  maps.erase(nullptr);
  for (const TextureMap* map : maps) {
    for (const std::string& file : map->files()) guard_.add_input(file);
  }

  if (!options.is_pack && !options.page) {
    // A file that is one of a pack's levels keeps its place, and the index follows it.
    layout_.written = {destination.filename()};
    const auto is_it = [&](const Value& entry) { return entry["file"] == layout_.written.front(); };
    if (std::error_code error;
        fs::is_symlink(destination, error) || std::ranges::none_of(earlier_.index["exported"].items(), is_it))
      earlier_ = {};
    for (const Value& file : earlier_.index["levels"].items()) layout_.order.push_back(file.text());
  } else if (!options.page && options.part && !is_whole_pack(*options.part, earlier_.index)) {
    if (Result<PackLayout> layout = lay_out_part(*options.part, earlier_.index)) {
      layout_ = *std::move(layout);
    } else {
      layout_error_ = layout.error().in_file(folder_);
    }
  } else {
    keeps_others_ = false;
    for (const Level& level : levels)
      layout_.written.push_back(numbered_stem(layout_.written.size(), levels.size(), level.name) + ".json");
    layout_.order = layout_.written;
  }
}

std::string ExportWriter::path_of(std::size_t level) const {
  if (options_->page) return options_->destination;
  return options_->is_pack ? (fs::path(folder_) / layout_.written.at(level)).string() : options_->destination;
}

std::vector<std::string> ExportWriter::removals() const {
  std::vector<std::string> lines;
  std::vector<std::string> names;
  std::map<std::string, std::string> names_by_file;
  for (const Level& level : *levels_) {
    names_by_file.emplace(layout_.written.at(names.size()), level.name);
    names.push_back(level.name);
  }
  for (const Value& entry : entries_beyond(earlier_.index, names)) {
    const std::string& file = entry["file"].text();
    const std::string old = fmt::format("\"{}\" ({})", entry["name"].text(), file);
    const auto heir = names_by_file.find(layout_.renamed.contains(file) ? layout_.renamed.at(file) : file);
    if (!keeps_others_) {
      lines.push_back(fmt::format("removed {} from the pack", old));
    } else if (heir != names_by_file.end() && !heir->second.empty() && heir->second != entry["name"].text()) {
      lines.push_back(fmt::format("replaced {} with \"{}\"", old, heir->second));
    }
  }
  return lines;
}

/// `staged`, if given, is a folder that has what the files will hold.
Result<Done> ExportWriter::check_files(const std::vector<std::string>& names, const std::string& staged) const {
  std::vector<Output> outputs;
  for (const std::string& name : names) {
    Output& output = outputs.emplace_back(Output{fs::path(folder_) / name});
    if (std::error_code error; !options_->force && fs::is_symlink(output.path, error))
      return Error{output.path, "", "the link is there already and is not an earlier export's, so nothing was written"};
    if (outputs.size() <= layout_.written.size()) output.kind = OutputKind::level_export;
    if (name.ends_with(".atlas.png")) output.kind = OutputKind::tile_sheet;
    if (earlier_.own_files.contains(name)) {
      output.replaces = output.path;
    } else if (!staged.empty() && file_stamp(output.path) != 0) {
      if (Result<std::string> bytes = read_file(fs::path(staged) / name)) output.bytes = *std::move(bytes);
    }
  }
  return guard_.check(outputs);
}

Result<Done> ExportWriter::check() const {
  const std::string& destination = options_->destination;
  if (options_->page) return guard_.check({{destination, OutputKind::page}});
  std::error_code error;
  if (options_->is_pack && fs::exists(destination, error) && !fs::is_directory(destination, error))
    return Error{destination, "", "a pack needs a folder, and this is a file"};
  for (const std::string& source : options_->sources) {
    if (options_->is_pack && fs::equivalent(fs::canonical(source, error).parent_path(), destination, error))
      return Error{destination, "", "the levels come from this folder, so their export needs another"};
    if (fs::is_regular_file(source, error) && fs::equivalent(source, destination, error))
      return Error{destination, "", "the level comes from this file, so its export needs another"};
  }
  if (!options_->is_pack && earlier_.index.is_null()) return Done{};
  if (layout_error_) return *layout_error_;
  if (!keeps_others_ && !options_->force && is_rearranged(earlier_.index))
    return refusal_to_replace(fs::path(folder_) / kPackIndexName, "its list of levels was changed after the export");
  std::vector<std::string> names = layout_.written;
  // The names may have come from an index that someone has edited.
  for (const std::string& name : names) {
    if (!name.ends_with(".json") || fs::path(name).filename().string() != name || name.find('\0') != std::string::npos)
      return Error{fs::path(folder_) / kPackIndexName, "/levels",
                   "must be a list of the names of files in this folder"};
  }
  names.emplace_back(kPackIndexName);
  return check_files(names, "");
}

Result<ExportWriter::OwnAtlases> ExportWriter::own_atlases(std::uint32_t first_seed) const {
  OwnAtlases atlases(levels_->size());
  SpriteBank bank(image_files());
  const TextureMap* shared = options_->atlas ? &*options_->atlas : nullptr;
  for (std::size_t i = 0; options_->carries_art && i < atlases.size(); ++i) {
    Result<std::optional<Atlas>> atlas =
        own_atlas((*levels_)[i], own_atlas_file(layout_.written[i]), shared, first_seed, bank, *catalog_);
    if (!atlas) return atlas.error().file.empty() ? atlas.error().in_file(path_of(i)) : atlas.error();
    atlases[i] = *std::move(atlas);
  }
  missing_images_ = bank.errors();
  return atlases;
}

Result<ExportWriter::LevelFiles> ExportWriter::files_of(std::size_t level, const std::optional<Atlas>& atlas) const {
  Level carried = (*levels_)[level];
  carried.art = atlas ? SharedArt(atlas->map) : SharedArt();
  Result<std::string> json = write_shipping_form(carried, *catalog_);
  if (!json) return json.error().in_file(path_of(level));
  LevelFiles files{marked_as(OutputKind::level_export, *std::move(json))};
  if (!atlas) return files;
  Result<std::string> image = encode_png(atlas->image);
  if (!image) return image.error().in_file(own_atlas_file(path_of(level)));
  files.image = marked_as(OutputKind::tile_sheet, *std::move(image));
  return files;
}

Result<Done> ExportWriter::make_level(std::size_t level, const std::optional<Atlas>& atlas,
                                      const FileSink& sink) const {
  Result<LevelFiles> files = files_of(level, atlas);
  if (!files) return files.error();
  const std::string& name = layout_.written[level];
  const Result<Done> taken = files->image ? sink(own_atlas_file(name), *std::move(files->image)) : Done{};
  return taken ? sink(name, std::move(files->level)) : taken;
}

Result<Done> ExportWriter::write_alone() const {
  const auto atlases = own_atlases(0);
  if (!atlases) return atlases.error();
  const std::optional<Atlas>& atlas = atlases->front();
  if (std::error_code error; fs::exists(folder_, error)) {
    Result<LevelFiles> files = files_of(0, atlas);
    if (!files) return files.error();
    std::vector<Output> outputs;
    if (atlas)
      outputs.push_back({own_atlas_file(options_->destination), OutputKind::tile_sheet, std::move(files->image)});
    outputs.push_back({options_->destination, OutputKind::level_export, std::move(files->level)});
    return guard_.write(outputs);
  }
  std::vector<std::string> names = layout_.written;
  if (atlas) names.insert(names.begin(), own_atlas_file(names.front()));
  return replace_files(folder_, names, {},
                       [&](const fs::path& staged) { return make_level(0, atlas, writing_into(staged)); });
}

std::vector<Level> ExportWriter::levels_of_pack() const {
  const fs::path folder = folder_;
  std::vector<Level> levels;
  std::map<std::string, const Level*> fresh;
  for (std::size_t i = 0; i < levels_->size(); ++i) fresh[layout_.written[i]] = &(*levels_)[i];
  for (const std::string& file : layout_.order) {
    std::error_code error;
    if (!fresh.contains(file) && !fs::is_regular_file(folder / file, error)) continue;
    if (Result<Level> level = fresh.contains(file) ? *fresh[file] : load_level(folder / file, *catalog_))
      levels.push_back(*std::move(level));
  }
  return levels;
}

Result<Done> ExportWriter::make_shared_atlas(const std::vector<Level>& levels, const FileSink& sink) const {
  TextureMap map = *options_->atlas;
  // The levels that stay may have been drawn with another map, so what this one lacks comes from their atlas.
  if (levels.size() > levels_->size() && earlier_.own_files.contains(std::string(kAtlasImageFile))) {
    if (Result<TextureMap> old = load_texture_map(fs::path(folder_) / kAtlasMapFile)) {
      std::erase_if(old->entries, [&](const TextureEntry& entry) {
        return std::ranges::count(map.entries, entry.appearance, &TextureEntry::appearance) > 0;
      });
      old->group_rules.reset();
      old->group_colours.clear();
      map = laid_over(std::move(map), *std::move(old));
    }
  }
  ArtInUse used;
  for (const Level& level : levels) used.add(shared_art_in_use(level, *catalog_));
  SpriteBank bank(image_files());
  const Result<Atlas> atlas = make_atlas(map, used, std::string(kAtlasImageName), bank);
  if (!atlas) return atlas.error().file.empty() ? atlas.error().in_file(folder_) : atlas.error();
  Result<std::string> image = encode_png(atlas->image);
  if (!image) return image.error().in_file(options_->destination);
  const Result<Done> taken = sink(std::string(kAtlasImageFile), *std::move(image));
  return taken ? sink(std::string(kAtlasMapFile), write_texture_map(atlas->map)) : taken;
}

/// Where someone has rearranged the levels, the entries stay as they were, so that a full export can still tell.
std::vector<std::string> ExportWriter::order_of_entries() const {
  if (!keeps_others_ || !is_rearranged(earlier_.index)) return layout_.order;
  std::vector<std::string> files;
  for (const Value& entry : earlier_.index["exported"].items()) {
    const std::string& file = entry["file"].text();
    files.push_back(layout_.renamed.contains(file) ? layout_.renamed.at(file) : file);
  }
  files.insert(files.end(), layout_.written.begin(), layout_.written.end());
  return files;
}

std::string ExportWriter::index_text(const Checksums& made) const {
  const std::vector<std::string>& names = layout_.written;
  Value earlier;
  if (keeps_others_) earlier = earlier_.index;
  std::map<std::string, Value> entries;
  std::map<std::string, Value> checksums;
  for (const Value& entry : earlier["exported"].items()) entries[entry["file"].text()] = entry;
  for (const auto& [name, checksum] : earlier["checksums"].members()) checksums[name] = checksum;
  for (std::size_t i = 0; i < levels_->size(); ++i) {
    Value entry = index_entry((*levels_)[i], names[i]);
    // The pack knows a level without a name by the one that it was given there.
    if ((*levels_)[i].name.empty() && entries.contains(names[i])) entry.set("name", entries.at(names[i])["name"]);
    const bool has_chapters = !options_->chapters.empty();
    const std::string chapter = has_chapters ? options_->chapters[i] : entries[names[i]]["chapter"].text();
    if (!chapter.empty()) entry.set("chapter", chapter);
    const std::string image = own_atlas_file(names[i]);
    checksums.erase(image);
    if (made.contains(image)) entry.set("atlas", image);
    entries[names[i]] = std::move(entry);
  }
  for (const auto& [name, checksum] : made) checksums[name] = checksum;

  Value::List exported;
  Value::Members sums;
  const auto add_checksum = [&](std::string_view name) {
    const auto sum = checksums.find(std::string(name));
    if (sum == checksums.end()) return;
    sums.push_back({sum->first, sum->second});
    checksums.erase(sum);
  };
  for (const std::string& file : order_of_entries()) {
    if (entries.contains(file)) exported.push_back(entries.at(file));
    entries.erase(file);
    add_checksum(file);
    add_checksum(own_atlas_file(file));
  }
  std::ranges::for_each(std::array{kAtlasImageFile, kAtlasMapFile}, add_checksum);
  Value index = Value::object({{"format", kPackFormat}, {"version", 1}});
  if (!earlier.is_null()) index = earlier;
  index.set("version", std::ranges::any_of(exported, has_stars_alone) ? 2 : 1);
  if (!options_->name.empty()) index.set("name", options_->name);
  if (options_->details) options_->details->store_in(index);
  index.set("levels", Value::list(Value::List(layout_.order.begin(), layout_.order.end())));
  index.set("exported", Value::list(std::move(exported)));
  if (options_->atlas) index.set("atlas", kAtlasMapFile);
  index.set("checksums", Value::object(std::move(sums)));
  for (const auto& [key, value] : earlier_.index.members()) {
    if (key != "atlas" && index.find(key) == nullptr) index.set(key, value);
  }
  // That has brought back any that the game no longer has.
  if (options_->details) options_->details->store_in(index);
  std::string text = to_json_file(index, {"ending", "levels", "exported", "checksums"});
  if (!earlier_.index.is_null()) text = with_comments(commented_text(fs::path(folder_) / kPackIndexName), text);
  return text;
}

Result<Done> ExportWriter::make_pack(const std::vector<Level>& all, const OwnAtlases& atlases, const Budget& budget,
                                     const FileSink& sink) const {
  Checksums made;
  const FileSink noting = [&](const std::string& name, std::string bytes) {
    made[name] = checksum_of(bytes);
    return sink(name, std::move(bytes));
  };
  budget.begin("writing", levels_->size());
  for (std::size_t i = 0; i < levels_->size(); ++i) {
    if (budget.spent() == Limit::cancelled) return export_stopped();
    if (const Result<Done> taken = make_level(i, atlases[i], noting); !taken) return taken.error();
    budget.set_done(i + 1);
  }
  if (const Result<Done> taken = options_->atlas ? make_shared_atlas(all, noting) : Done{}; !taken)
    return taken.error();
  return sink(std::string(kPackIndexName), index_text(made));
}

Result<Done> ExportWriter::write_page(const std::vector<Level>& all, const OwnAtlases& atlases,
                                      const Budget& budget) const {
  const std::string& path = options_->destination;
  const auto too_large = [&](std::size_t limit) {
    return Error{path, "",
                 fmt::format("the game is over {} MB, too much for one page: export fewer levels", limit >> 20U)};
  };
  std::vector<PageFile> files;
  std::size_t size = 0;
  const Result<Done> made =
      make_pack(all, atlases, budget, [&](const std::string& name, std::string bytes) -> Result<Done> {
        size += bytes.size();
        if (size > kMostPageBytes) return too_large(kMostPageBytes);
        files.push_back({name, std::move(bytes)});
        return Done{};
      });
  if (!made) return made.error();
  files.push_back(spot_actions_file(*levels_, *catalog_));
  Result<std::string> html = write_web_page(*options_->page, options_->name, files);
  if (!html) return html.error().in_file(path);
  Output page{path, OutputKind::page, marked_as(OutputKind::page, *std::move(html))};
  // A larger one could not be known again as a page.
  if (page.bytes->size() > kLargestFile) return too_large(kLargestFile);
  return guard_.write({std::move(page)}, fs::path(path).parent_path().string());
}

std::set<std::string> ExportWriter::outdated_by(const std::vector<std::string>& names) const {
  // A part removes only the file of a level that it has renamed.
  std::set<std::string> outdated = keeps_others_ ? std::set<std::string>() : earlier_.own_files;
  for (const Value& file : earlier_.index["levels"].items()) {
    if (earlier_.own_files.contains(file.text())) outdated.insert(file.text());
  }
  for (const std::string& file : layout_.order) outdated.erase(file);
  for (const Value& file : earlier_.index["levels"].items()) {
    const std::string image = own_atlas_file(file.text());
    if (!earlier_.own_files.contains(image)) continue;
    if (outdated.contains(file.text()) || std::ranges::count(layout_.written, file.text()) > 0) outdated.insert(image);
  }
  for (const std::string& name : names) outdated.erase(name);
  return outdated;
}

Result<Done> ExportWriter::write(const Budget& budget) const {
  if (const Result<Done> allowed = check(); !allowed) return allowed.error();
  if (!options_->is_pack && !options_->page && earlier_.index.is_null()) return write_alone();

  const std::vector<Level> all = options_->atlas ? levels_of_pack() : std::vector<Level>();
  const auto atlases = own_atlases(all.empty() ? 0 : all.front().seed);
  if (!atlases) return atlases.error();
  if (options_->page) return write_page(all, *atlases, budget);
  std::vector<std::string> names = layout_.written;
  for (std::size_t i = 0; i < atlases->size(); ++i) {
    if ((*atlases)[i]) names.push_back(own_atlas_file(layout_.written[i]));
  }
  if (options_->atlas) names.insert(names.end(), {std::string(kAtlasImageFile), std::string(kAtlasMapFile)});
  names.emplace_back(kPackIndexName);
  const std::set<std::string> outdated = outdated_by(names);

  const auto fill = [&](const fs::path& staged) {
    const Result<Done> made = make_pack(all, *atlases, budget, writing_into(staged));
    return made ? check_files(names, staged) : made;
  };
  return replace_files(folder_, names, {outdated.begin(), outdated.end()}, fill);
}

Error export_stopped() { return {"", "", "the export was stopped, so nothing was written"}; }

}  // namespace gridwright
