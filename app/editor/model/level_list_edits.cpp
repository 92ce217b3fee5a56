#include "app/editor/model/level_list_edits.hpp"

#include <algorithm>
#include <set>

#include "app/editor/model/document.hpp"
#include "app/editor/model/game_file.hpp"
#include "app/editor/model/game_maps.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_art.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/publish/known_win.hpp"

namespace gridwright::editor {
namespace {

using LevelList = std::vector<ListedLevel>;

LevelList::iterator list_at(LevelList& list, std::size_t place) {
  return list.begin() + static_cast<std::ptrdiff_t>(std::min(place, list.size()));
}

Refusal set_list(ProjectDocument& document, ProjectEdit edit, LevelList list) {
  edit.change = [&list](Project& project) { project.levels = std::move(list); };
  return document.edit(std::move(edit));
}

std::string list_label(const std::string& verb, std::size_t count) {
  return verb + (count == 1 ? " level" : " " + std::to_string(count) + " levels");
}

/// Gives out names that no file has, even on a disk that ignores case.
class FreeFileNames {
 public:
  explicit FreeFileNames(const ProjectContents& contents) : contents_(&contents) {
    for (const ListedLevel& listed : contents.project->levels) taken_.insert(lower_case(listed.file));
    for (const auto& [file, change] : *contents.unsaved) taken_.insert(lower_case(file));
    taken_.emplace(kProjectFileName);
  }

  std::string beside(const std::string& neighbour, const std::string& name) {
    if (contents_->game) return new_map_part();
    const bool is_inside = !neighbour.empty() && !neighbour.starts_with("../");
    const std::string stem =
        (is_inside ? neighbour.substr(0, neighbour.rfind('/') + 1) : "levels/") + lower_case(safe_file_stem(name));
    for (int& number = tried_[stem];;) {
      std::string file = stem + (++number == 1 ? "" : "-" + std::to_string(number)) + ".json";
      if (taken_.insert(lower_case(file)).second && contents_->stamp(file) == 0) return file;
    }
  }

 private:
  const ProjectContents* contents_;
  std::set<std::string> taken_;
  std::map<std::string, int> tried_;
};

/// As `FreeFileNames` would have named it, with a number or without.
bool is_named_after(const std::string& file, const std::string& name) {
  const std::string stem = lower_case(fs::path(file).stem().string());
  const std::string wanted = lower_case(safe_file_stem(name));
  return stem == wanted || (stem.starts_with(wanted + "-") &&
                            stem.find_first_not_of("0123456789", wanted.size() + 1) == std::string::npos);
}

bool is_in_project(const Level& level, const Project& project) {
  return level.membership && level.membership->project->folder == project.folder;
}

/// Without their own copies of what the project has, and with their art in the project's.
Result<ProjectImport> brought_in(std::vector<IncomingLevel>& incoming, const ProjectContents& contents) {
  std::vector<Level> levels;
  levels.reserve(incoming.size());
  for (IncomingLevel& each : incoming) {
    Result<Level> level = contents.game ? as_map(each.level, contents) : std::move(each.level);
    if (!level) return level.error();
    levels.push_back(contents.game ? own_part(*std::move(level)) : *std::move(level));
    if (contents.game) each.file.clear();
  }
  if (contents.game) return ProjectImport{.project = *contents.project, .levels = std::move(levels)};
  return bring_into_project(*contents.project, std::move(levels), *contents.catalog);
}

/// A listed level that does not name the project stays out of it, since joining could change how it plays.
Result<FileText> text_as_it_plays(const ProjectContents& contents, Level level, const std::string& file,
                                  const FileText& earlier) {
  if (is_in_project(level, *contents.project)) {
    level.membership->link = link_from(*contents.project, file);
    return contents.text_for(std::move(level), file, earlier);
  }
  const std::string path = path_in(*contents.project, file);
  Result<std::string> json = text_to_save(placed_at(std::move(level), path), path, *contents.catalog,
                                          lossy_utf8_text(earlier ? *earlier : ""));
  if (!json) return json.error();
  return file_text(*std::move(json));
}

/// Takes them out of the list. `place` goes on meaning the same gap.
LevelList take_out(LevelList& list, const LevelFiles& files, std::size_t& place) {
  const std::set<std::string> wanted(files.begin(), files.end());
  LevelList taken;
  LevelList kept;
  std::size_t before = 0;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const bool is_wanted = wanted.contains(list[i].file);
    if (!is_wanted && i < place) ++before;
    (is_wanted ? taken : kept).push_back(std::move(list[i]));
  }
  list = std::move(kept);
  place = before;
  return taken;
}

void put_in(LevelList& list, LevelList levels, std::size_t place, const std::string& chapter) {
  for (ListedLevel& listed : levels) listed.chapter = chapter;
  list.insert(list_at(list, place), levels.begin(), levels.end());
}

Refusal name_chapter(ProjectDocument& document, const std::string& label, const std::string& file,
                     const std::string& name) {
  LevelList list = document.project().levels;
  const std::size_t place = place_of(document.project(), file);
  if (place == list.size() || list[place].chapter.empty()) return "That level is in no chapter.";
  const auto [first, end] = chapter_around(document.project(), place);
  for (std::size_t i = first; i < end; ++i) list[i].chapter = name;
  return set_list(document, {label}, std::move(list));
}

/// What a level says of its own solution.
struct StoredProof {
  std::optional<int> minimum;
  std::optional<std::vector<Action>> solution;
  std::optional<StarThresholds> stars;

  bool operator==(const StoredProof&) const = default;
};

StoredProof proof_in(const Level& level) { return {level.minimum, level.solution, level.stars}; }

void put_proof(Level& level, const StoredProof& proof) {
  level.minimum = proof.minimum;
  level.solution = proof.solution;
  level.stars = proof.stars;
}

std::size_t game_hash(const Level& level) {
  return std::hash<std::string>()(write_level(without_labels(own_part(level))));
}

}  // namespace

Result<Level> current_level(const ProjectContents& contents, const OpenLevels& open, const std::string& file) {
  const auto found = open.find(file);
  return found != open.end() ? found->second : contents.level(file);
}

std::size_t place_of(const Project& project, const std::string& file) {
  return static_cast<std::size_t>(std::ranges::find(project.levels, file, &ListedLevel::file) - project.levels.begin());
}

std::pair<std::size_t, std::size_t> chapter_around(const Project& project, std::size_t place) {
  const LevelList& list = project.levels;
  std::size_t first = place;
  std::size_t end = place + 1;
  while (first > 0 && list[first - 1].chapter == list[place].chapter) --first;
  while (end < list.size() && list[end].chapter == list[place].chapter) ++end;
  return {first, end};
}

Result<LevelFiles> add_levels(ProjectDocument& document, std::vector<IncomingLevel> levels, const std::string& after,
                              std::vector<std::string>* warnings) {
  const ProjectContents& contents = document.contents();
  LevelList list = document.project().levels;
  const std::size_t place = std::min(place_of(document.project(), after) + 1, list.size());
  const ListedLevel neighbour = place > 0 ? list[place - 1] : ListedLevel{};
  FreeFileNames names(contents);
  ProjectEdit edit{list_label("Add", levels.size())};
  LevelFiles files;
  LevelList added;
  Result<ProjectImport> brought = brought_in(levels, contents);
  if (!brought) return brought.error();
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const std::string file =
        levels[i].file.empty() ? names.beside(neighbour.file, brought->levels[i].name) : levels[i].file;
    if (place_of(document.project(), file) < list.size()) return Error{file, "", "it is in the project already"};
    const Result<FileText> earlier = contents.text(file);
    if (!earlier) return earlier.error();
    const Result<FileText> text = contents.text_for(
        joined(std::move(brought->levels[i]), contents.project, link_from(*contents.project, file)), file, *earlier);
    if (!text) return text.error();
    edit.files[file] = *text;
    files.push_back(file);
    added.push_back({file});
  }
  put_in(list, std::move(added), place, neighbour.chapter);
  // Images are drawn from the disk, so they cannot wait for Save. None replaces a file.
  if (!brought->images.empty()) {
    if (const Result<Done> copied = change_files(document.project().folder, brought->images); !copied)
      return copied.error();
  }
  edit.change = [&](Project& project) {
    project = std::move(brought->project);
    project.levels = std::move(list);
  };
  if (const Refusal refusal = document.edit(std::move(edit))) return Error{"", "", *refusal};
  if (warnings != nullptr)
    std::ranges::transform(brought->warnings, std::back_inserter(*warnings),
                           [](const Error& each) { return each.text(); });
  return files;
}

Result<LevelFiles> duplicate_levels(ProjectDocument& document, const LevelFiles& files, const OpenLevels& open) {
  const ProjectContents& contents = document.contents();
  std::set<std::string> wanted(files.begin(), files.end());
  FreeFileNames names(contents);
  ProjectEdit edit{list_label("Duplicate", wanted.size())};
  LevelFiles copies;
  LevelList list;
  for (const ListedLevel& listed : document.project().levels) {
    list.push_back(listed);
    if (wanted.erase(listed.file) == 0) continue;
    Result<Level> level = current_level(contents, open, listed.file);
    if (!level) return level.error();
    const std::string stem = fs::path(listed.file).stem();
    level->name = (level->name.empty() ? stem : level->name) + " copy";
    const std::string file = names.beside(listed.file, stem + "-copy");
    const Result<FileText> commented = contents.text(listed.file);
    const Result<FileText> text = text_as_it_plays(contents, *std::move(level), file, commented ? *commented : nullptr);
    if (!text) return text.error();
    edit.files[file] = *text;
    copies.push_back(file);
    list.push_back({file, listed.chapter});
  }
  if (const Refusal refusal = set_list(document, std::move(edit), std::move(list))) return Error{"", "", *refusal};
  return copies;
}

Result<LevelFiles> name_files_after_levels(ProjectDocument& document, const LevelFiles& files, const OpenLevels& open) {
  const ProjectContents& contents = document.contents();
  const std::set<std::string> wanted(files.begin(), files.end());
  FreeFileNames names(contents);
  ProjectEdit edit{"Rename files"};
  LevelFiles named;
  LevelList list = document.project().levels;
  for (ListedLevel& listed : list) {
    if (!wanted.contains(listed.file)) continue;
    if (open.contains(listed.file)) return Error{listed.file, "", "it has unsaved changes: save it first"};
    const Result<FileText> text = contents.text(listed.file);
    const Result<Level> level = text ? contents.level(listed.file, *text) : text.error();
    if (!level) return level.error();
    if (!level->name.empty() && !listed.file.starts_with("../") && !is_named_after(listed.file, level->name)) {
      edit.files[listed.file] = nullptr;
      listed.file = names.beside(listed.file, level->name);
      edit.files[listed.file] = *text;
    }
    named.push_back(listed.file);
  }
  if (const Refusal refusal = set_list(document, std::move(edit), std::move(list))) return Error{"", "", *refusal};
  return named;
}

Refusal delete_levels(ProjectDocument& document, const LevelFiles& files) {
  LevelList list = document.project().levels;
  std::size_t place = 0;
  const LevelList taken = take_out(list, files, place);
  ProjectEdit edit{list_label("Delete", taken.size())};
  for (const ListedLevel& listed : taken) {
    if (!listed.file.starts_with("../")) edit.files[listed.file] = nullptr;
  }
  return set_list(document, std::move(edit), std::move(list));
}

Refusal rename_level(ProjectDocument& document, const std::string& file, const std::string& name) {
  if (document.game() != nullptr) return not_in_a_game("names for its levels");
  if (trim(name).empty()) return "A level needs a name.";
  const ProjectContents& contents = document.contents();
  const Result<FileText> earlier = contents.text(file);
  Result<Level> level = earlier ? contents.level(file, *earlier) : earlier.error();
  if (!level) return level.error().text() + ".";
  const std::string before = std::exchange(level->name, name);
  ProjectEdit edit{"Rename level"};
  if (before != name) {
    const Result<FileText> text = text_as_it_plays(contents, *std::move(level), file, *earlier);
    if (!text) return text.error().text() + ".";
    edit.files[file] = *text;
  }
  // These reach the level in its tab too, whatever has been done to it there.
  edit.rewrite = [file, name](Level& changed, const std::string& its_file) {
    if (its_file == file) changed.name = name;
    return Refusal();
  };
  edit.reverse = [file, name, before](Level& changed, const std::string& its_file) {
    if (its_file == file && changed.name == name) changed.name = before;
    return Refusal();
  };
  edit.may_concern = [file](const std::string& its_file, const FileText& /*text*/) { return its_file == file; };
  return document.edit(std::move(edit));
}

Refusal move_levels(ProjectDocument& document, const LevelFiles& files, std::size_t place, const std::string& chapter) {
  LevelList list = document.project().levels;
  LevelList moved = take_out(list, files, place);
  ProjectEdit edit{list_label("Move", moved.size())};
  put_in(list, std::move(moved), place, chapter);
  return set_list(document, std::move(edit), std::move(list));
}

Refusal shift_levels(ProjectDocument& document, const LevelFiles& files, bool is_later) {
  const LevelList& list = document.project().levels;
  const std::set<std::string> wanted(files.begin(), files.end());
  std::optional<std::size_t> edge;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (wanted.contains(list[i].file) && (is_later || !edge)) edge = i;
  }
  if (!edge) return {};
  const std::size_t gap = is_later ? *edge + 1 : *edge;
  const bool is_at_end = is_later ? gap == list.size() : gap == 0;
  if (is_at_end) return move_levels(document, files, gap, list[*edge].chapter);
  const std::string chapter = list[is_later ? gap : gap - 1].chapter;
  if (chapter != list[*edge].chapter) return move_levels(document, files, gap, chapter);
  return move_levels(document, files, is_later ? gap + 1 : gap - 1, chapter);
}

Refusal group_levels(ProjectDocument& document, const LevelFiles& files, const std::string& chapter) {
  if (trim(chapter).empty()) return "A chapter needs a name.";
  LevelList list = document.project().levels;
  const std::set<std::string> wanted(files.begin(), files.end());
  auto place = static_cast<std::size_t>(
      std::ranges::find_if(list, [&](const ListedLevel& listed) { return wanted.contains(listed.file); }) -
      list.begin());
  LevelList grouped = take_out(list, files, place);
  const auto is_inside_another = [&] {
    return place > 0 && place < list.size() && list[place].chapter == list[place - 1].chapter &&
           !list[place].chapter.empty() && list[place].chapter != chapter;
  };
  while (is_inside_another()) ++place;
  put_in(list, std::move(grouped), place, chapter);
  return set_list(document, {"Group into a chapter"}, std::move(list));
}

Refusal rename_chapter(ProjectDocument& document, const std::string& file, const std::string& name) {
  return trim(name).empty() ? "A chapter needs a name." : name_chapter(document, "Rename chapter", file, name);
}

Refusal dissolve_chapter(ProjectDocument& document, const std::string& file) {
  return name_chapter(document, "Dissolve chapter", file, "");
}

Refusal rename_project(ProjectDocument& document, const std::string& name) {
  if (trim(name).empty()) return "A project needs a name.";
  return document.edit({"Rename project", [&](Project& project) { project.name = name; }});
}

Refusal store_solutions(ProjectDocument& document, const std::map<std::string, Solution>& solutions,
                        const OpenLevels& open, Document* origin) {
  if (document.game() != nullptr) return not_in_a_game("place for stored minimums or solutions");
  struct Change {
    std::size_t game;
    StoredProof before;
    StoredProof after;
  };
  const auto changes = std::make_shared<std::map<std::string, Change>>();
  for (const auto& [file, solution] : solutions) {
    const Result<Level> level = current_level(document.contents(), open, file);
    if (!level) return level.error().text() + ".";
    Level stored = *level;
    store_win(stored, solution.best_win(),
              is_only_solvable(solution) ? std::nullopt : std::optional(solution.minimum()));
    if (!level->stars) stored.stars.reset();
    changes->emplace(file, Change{game_hash(*level), proof_in(*level), proof_in(stored)});
  }
  ProjectEdit edit{"Store minimums and solutions"};
  // A level's file and its tab may differ, and a solution is true only of the one that was searched.
  edit.rewrite = [changes](Level& level, const std::string& file) {
    const auto found = changes->find(file);
    if (found != changes->end() && found->second.game == game_hash(level)) put_proof(level, found->second.after);
    return Refusal();
  };
  edit.reverse = [changes](Level& level, const std::string& file) {
    const auto found = changes->find(file);
    if (found != changes->end() && found->second.after == proof_in(level)) put_proof(level, found->second.before);
    return Refusal();
  };
  edit.may_concern = [changes](const std::string& file, const FileText& /*text*/) { return changes->contains(file); };
  return origin != nullptr ? origin->edit_project(std::move(edit)) : document.edit(std::move(edit));
}

}  // namespace gridwright::editor
