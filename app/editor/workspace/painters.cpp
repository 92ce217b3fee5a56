#include "app/editor/workspace/painters.hpp"

#include <algorithm>

#include "app/common/art.hpp"
#include "app/common/data_folder.hpp"
#include "app/editor/model/document.hpp"
#include "engine/level/project.hpp"

namespace gridwright::editor {

ArtSubject art_subject(const Level& level, bool is_bundled) {
  return {level.membership ? level.membership->project->art : SharedArt(), level.art, is_bundled};
}

bool is_bundled_file(const std::string& path) {
  static const std::string data = data_folder();
  const auto holds_it = [&](const char* folder) { return (path + "/").starts_with(data + folder); };
  return std::ranges::any_of(std::array{"/levels/", "/assets/", "/examples/"}, holds_it);
}

void Painters::set_maps(TextureMap setting, TextureMap bundled) {
  setting_ = SharedArt(std::move(setting));
  if (bundled != *bundled_.get()) bundled_ = SharedArt(std::move(bundled));
}

TextureMap Painters::map_of(const SharedArt& under, const SharedArt& own) {
  Level bare;
  bare.art = own;
  // Only without a project does the `base` of a level's own art count.
  const bool is_project = under.get() != setting_.get() && under.get() != bundled_.get();
  Result<TextureMap> map = with_base(*under.get());
  if (map) map = is_project ? with_own_art(bare, *map) : art_of(bare, *map);
  if (map) return *std::move(map);
  errors_.push_back(map.error());
  return with_own_art(bare, *under.get());
}

Painters::Entry& Painters::entry_for(const ArtSubject& subject) {
  const SharedArt& fallback = subject.is_bundled ? bundled_ : setting_;
  const SharedArt& under = subject.project.get() != nullptr ? subject.project : fallback;
  auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.under.get() == under.get() && entry.own.get() == subject.own.get();
  });
  if (found == entries_.end()) {
    found = std::ranges::find_if(entries_,
                                 [&](const Entry& entry) { return entry.under == under && entry.own == subject.own; });
  }
  if (found == entries_.end()) {
    // While a tab's art is being changed, its painter keeps the images that it has read.
    if (subject.key != 0) found = std::ranges::find(entries_, subject.key, &Entry::drawn_for);
    if (found == entries_.end()) found = entries_.insert(found, {{}, {}, Painter({}, style_), 0, subject.key});
    // What was wrong with the last map may be mended in this one.
    if (!found->painter.sprites().errors().empty()) found->painter = Painter({}, style_);
    found->painter.set_map(map_of(under, subject.own));
    found->revision = unique_number();
  }
  // One that is shared stays as it is.
  if (found->drawn_for != subject.key) found->drawn_for = 0;
  found->under = under;
  found->own = subject.own;
  found->last_use = ++uses_;
  return *found;
}

bool Painters::tidy() {
  constexpr std::size_t kMostKept = 6;
  while (entries_.size() > kMostKept) entries_.erase(std::ranges::min_element(entries_, {}, &Entry::last_use));
  bool any_changed = false;
  for (Entry& entry : entries_) {
    if (!entry.painter.sprites().is_stale()) continue;
    entry.painter = Painter(entry.painter.map(), style_);
    entry.revision = unique_number();
    any_changed = true;
  }
  return any_changed;
}

}  // namespace gridwright::editor
