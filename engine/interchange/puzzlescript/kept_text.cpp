#include "engine/interchange/puzzlescript/kept_text.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/formats/project_json.hpp"
#include "engine/interchange/puzzlescript/game.hpp"

namespace gridwright::puzzlescript {
namespace {

constexpr std::array<std::pair<const char*, std::vector<std::string> KeptText::*>, 3> kKeptParts{
    {{"prelude", &KeptText::prelude},
     {"sounds", &KeptText::sounds},
     {"closing_messages", &KeptText::closing_messages}}};

}  // namespace

KeptText KeptText::of(const Project& project) {
  KeptText kept;
  for (const auto& [key, part] : kKeptParts) {
    for (const Value& item : project.unread[kPuzzleScriptKey][key].items()) {
      const std::string text = lossy_utf8_text(item.text());
      for (const std::string_view line : split(text, '\n')) (kept.*part).emplace_back(line);
    }
  }
  return kept;
}

std::string KeptText::setting(const std::string& name) const {
  const auto line =
      std::ranges::find_if(prelude, [&](const std::string& each) { return each.starts_with(name + " "); });
  return line != prelude.end() ? line->substr(name.size() + 1) : "";
}

void KeptText::store_in(Project& project) const {
  Value kept = Value::object();
  for (const auto& [key, part] : kKeptParts) {
    if (!(this->*part).empty()) kept.set(key, Value::list({(this->*part).begin(), (this->*part).end()}));
  }
  if (!kept.members().empty()) project.unread.set(kPuzzleScriptKey, std::move(kept));
}

std::vector<std::string> closing_messages(const Game& game) {
  std::vector<std::string> messages;
  for (const Entry& entry : game.entries) entry.message ? messages.push_back(*entry.message) : messages.clear();
  return messages;
}

}  // namespace gridwright::puzzlescript
