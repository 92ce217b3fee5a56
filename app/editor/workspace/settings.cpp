#include "app/editor/workspace/settings.hpp"

#include <algorithm>
#include <thread>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/temporaries.hpp"

namespace gridwright::editor {
namespace {

constexpr std::string_view kFormat = "gridwright-settings";
constexpr int kSettingsVersion = 1;
constexpr std::size_t kMostRecent = 12;

constexpr std::array<std::pair<const char*, bool Settings::*>, 7> kFlags{
    {{"light_theme", &Settings::light_theme},
     {"touchpad", &Settings::touchpad},
     {"animate", &Settings::animate},
     {"guide_seen", &Settings::guide_seen},
     {"hide_verdicts", &Settings::hide_verdicts},
     {"always_hint", &Settings::always_hint},
     {"solve_while_editing", &Settings::solve_while_editing}}};

constexpr std::array<std::pair<const char*, double Layout::*>, 8> kLengths{
    {{"left", &Layout::left},
     {"right", &Layout::right},
     {"bottom", &Layout::bottom},
     {"bottom_in_play", &Layout::bottom_in_play},
     {"rules", &Layout::rules},
     {"left_lower", &Layout::left_lower},
     {"right_lower", &Layout::right_lower},
     {"right_lower_in_play", &Layout::right_lower_in_play}}};

std::vector<std::string> texts_in(const Value& list) {
  std::vector<std::string> texts;
  for (const Value& item : list.items()) {
    if (!item.text().empty()) texts.push_back(item.text());
  }
  return texts;
}

double number_within(const Value& value, double low, double high, double otherwise) {
  return value.is_number() && value.number() >= low && value.number() <= high ? value.number() : otherwise;
}

template <class Texts>
Value list_of(const Texts& texts) {
  return Value::list({texts.begin(), texts.end()});
}

/// Fails if what is there must stay.
Result<Done> make_way_for_settings(const std::string& path) {
  const std::optional<Error> problem = settings_problem(path);
  if (!problem) return make_folder(fs::path(path).parent_path());
  const Result<Value> old = read_json_file(path);
  if (old && (*old)["version"].number() > kSettingsVersion)
    return Error{path, "", "changes to the settings are not saved, as " + problem->message};
  const Result<std::string> bytes = read_file(path);
  return bytes ? write_file(path + ".damaged", *bytes) : bytes.error();
}

template <class T>
void merge_setting(const T& base, const T& mine, T& merged) {
  if (mine != base) merged = mine;
}

template <class T>
void merge_setting(const std::map<std::string, T>& base, const std::map<std::string, T>& mine,
                   std::map<std::string, T>& merged) {
  std::erase_if(merged, [&](const auto& entry) { return base.contains(entry.first) && !mine.contains(entry.first); });
  for (const auto& [key, value] : mine) {
    if (!base.contains(key) || base.at(key) != value) merged[key] = value;
  }
}

void merge_recent(const std::vector<std::string>& base, const std::vector<std::string>& mine, Settings& merged) {
  // What falls off the end of a full list was not taken out on purpose.
  for (const std::string& path : base) {
    if (mine.size() < kMostRecent && std::ranges::count(mine, path) == 0) std::erase(merged.recent, path);
  }
  // The end of the list is still in its old order, and what comes before that has been used since.
  auto used = mine.rbegin();
  for (auto old = base.rbegin(); old != base.rend() && used != mine.rend(); ++old) {
    if (*old == *used) ++used;
  }
  for (; used != mine.rend(); ++used) merged.remember_file(*used);
}

Settings merge_settings(const Settings& base, const Settings& mine, Settings merged) {
  for (const auto& [key, flag] : kFlags) merge_setting(base.*flag, mine.*flag, merged.*flag);
  for (const auto& [key, length] : kLengths)
    merge_setting(base.layout.*length, mine.layout.*length, merged.layout.*length);
  merge_setting(base.scale, mine.scale, merged.scale);
  merge_setting(base.textures, mine.textures, merged.textures);
  merge_setting(base.hidden_prefabs, mine.hidden_prefabs, merged.hidden_prefabs);
  merge_setting(base.window, mine.window, merged.window);
  merge_setting(base.shortcuts, mine.shortcuts, merged.shortcuts);
  merge_setting(base.layout.open_tabs, mine.layout.open_tabs, merged.layout.open_tabs);
  std::erase_if(merged.overlays,
                [&](const std::string& name) { return base.overlays.contains(name) && !mine.overlays.contains(name); });
  std::ranges::set_difference(mine.overlays, base.overlays, std::inserter(merged.overlays, merged.overlays.end()));
  merge_recent(base.recent, mine.recent, merged);
  for (const auto& [level, stars] : mine.campaign_stars)
    merged.campaign_stars[level] = std::max(merged.campaign_stars[level], stars);
  return merged;
}

/// Another editor holds it only for as long as one write takes. One that hangs is not waited for.
PathLock lock_settings(const fs::path& folder) {
  constexpr int kMostTries = 200;
  PathLock lock(folder);
  for (int i = 0; i < kMostTries && lock.is_lost(); ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    lock = PathLock(folder);
  }
  return lock;
}

}  // namespace

void Settings::remember_file(const std::string& path) {
  std::string kept = path;  // It may be one of the list's own.
  std::erase(recent, kept);
  recent.insert(recent.begin(), std::move(kept));
  recent.resize(std::min(recent.size(), kMostRecent));
}

Settings load_settings(const std::string& path) {
  Settings settings;
  const Result<Value> file = read_json_file(path);
  if (!file) return settings;
  const Value& document = *file;
  for (const auto& [key, flag] : kFlags) {
    if (document[key].is_bool()) settings.*flag = document[key].flag();
  }
  settings.scale = number_within(document["scale"], kSmallestScale, kLargestScale, 0);
  if (!document["textures"].text().empty()) settings.textures = document["textures"].text();
  if (document["overlays"].is_list()) {
    const std::vector<std::string> names = texts_in(document["overlays"]);
    settings.overlays = {names.begin(), names.end()};
  }
  settings.hidden_prefabs = texts_in(document["hidden_prefabs"]);
  settings.recent = texts_in(document["recent"]);
  settings.recent.resize(std::min(settings.recent.size(), kMostRecent));
  for (const auto& [command, chords] : document["shortcuts"].members()) {
    if (chords.is_list()) settings.shortcuts[command] = texts_in(chords);
  }
  for (const auto& [key, length] : kLengths)
    settings.layout.*length = number_within(document["layout"][key], 20, 4000, settings.layout.*length);
  for (const auto& [dock, panel] : document["open_tabs"].members()) settings.layout.open_tabs[dock] = panel.text();
  for (const auto& [level, stars] : document["campaign_stars"].members()) {
    if (const double earned = number_within(stars, 1, 3, 0); earned > 0)
      settings.campaign_stars[level] = static_cast<int>(earned);
  }
  settings.window = {static_cast<int>(number_within(document["window"]["width"], 320, 16000, 0)),
                     static_cast<int>(number_within(document["window"]["height"], 240, 16000, 0))};
  return settings;
}

std::optional<Error> settings_problem(const std::string& path) {
  if (file_stamp(path) == 0) return std::nullopt;
  const Result<Value> file = read_json_file(path);
  const Result<Done> known = file ? check_format(*file, kFormat, kSettingsVersion) : file.error();
  return known ? std::nullopt : std::optional(known.error().in_file(path));
}

Result<Done> save_settings(const Settings& settings, const std::string& path) {
  Value document = Value::object({{"format", kFormat}, {"version", kSettingsVersion}});
  for (const auto& [key, flag] : kFlags) document.set(key, settings.*flag);
  document.set("scale", settings.scale);
  document.set("textures", settings.textures);
  document.set("overlays", list_of(settings.overlays));
  if (!settings.hidden_prefabs.empty()) document.set("hidden_prefabs", list_of(settings.hidden_prefabs));
  document.set("recent", list_of(settings.recent));
  Value& shortcuts = document.set("shortcuts", Value::object());
  for (const auto& [command, chords] : settings.shortcuts) shortcuts.set(command, list_of(chords));
  Value& layout = document.set("layout", Value::object());
  for (const auto& [key, length] : kLengths) layout.set(key, static_cast<int>(settings.layout.*length));
  Value& tabs = document.set("open_tabs", Value::object());
  for (const auto& [dock, panel] : settings.layout.open_tabs) tabs.set(dock, panel);
  if (!settings.campaign_stars.empty()) {
    Value& won = document.set("campaign_stars", Value::object());
    for (const auto& [level, stars] : settings.campaign_stars) won.set(level, stars);
  }
  document.set("window", Value::object({{"width", settings.window.width}, {"height", settings.window.height}}));
  if (const Result<Done> made = make_way_for_settings(path); !made) return made.error();
  return write_file(path, to_json_file(document, {"recent", "shortcuts"}));
}

Result<Settings> save_changed_settings(const Settings& base, const Settings& mine, const std::string& path) {
  const fs::path folder = fs::path(path).parent_path();
  if (const Result<Done> made = make_folder(folder); !made) return made.error();
  const PathLock lock = lock_settings(folder);
  const bool is_readable = file_stamp(path) != 0 && !settings_problem(path);
  Settings merged = is_readable ? merge_settings(base, mine, load_settings(path)) : mine;
  if (const Result<Done> saved = save_settings(merged, path); !saved) return saved.error();
  return merged;
}

}  // namespace gridwright::editor
