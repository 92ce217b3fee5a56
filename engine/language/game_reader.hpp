#pragma once

#include <unordered_map>
#include <unordered_set>

#include "engine/language/game_line.hpp"
#include "engine/language/game_text.hpp"

// The parts of the PuzzleScript front end, a class for each section. After an error they go on as the original does.
namespace gridwright::language {

/// What a name of a game stands for.
struct GameName {
  enum class Kind { object, property, aggregate };

  Kind kind = Kind::object;  ///< A synonym has that of what it repeats.
  std::vector<std::size_t> objects{};
  int line = 0;
};

/// What the sections' readers share.
struct GameDraft {
  Diagnostics* diagnostics;
  Script script{};
  GameText game{};
  std::unordered_map<std::string, GameName> names{};  ///< In lower case.
  std::size_t members = 0;

  /// Null for a name that is not defined.
  const GameName* find(std::string_view name) const;
  /// Reports a name that is taken, and keeps what it stood for.
  bool is_free(const Name& name) const;
  void add(const Name& name, GameName meaning);
  /// Counts its objects against kMostLegendMembers.
  bool has_room(const GameName& used, Span where);
  /// Refuses the word if it is a fork's. If not, reports `complaint` as a slip.
  void reject(const Name& word, std::optional<Section> section, std::string complaint) const;
  bool refuses_fork(const Name& word, std::optional<Section> section) const;
  /// With the nearest name that there is.
  std::string unknown(const Name& name) const;
};

/// As the compiler looks it up, which knows only the case of ASCII letters.
Name for_lookup(Name name);

void read_prelude_line(GameLine& line, GameDraft& draft);

class ObjectReader {
 public:
  explicit ObjectReader(GameDraft& draft) : draft_(&draft) {}

  void read(GameLine& line);
  /// At a blank line, and at the section's end.
  void finish();

 private:
  enum class Next { name, colours, sprite };

  void read_names(GameLine& line);
  void read_colours(GameLine& line);
  void read_row(GameLine& line);

  GameDraft* draft_;
  Next next_ = Next::name;
  GameObject object_;
  bool is_kept_ = false;
};

class LegendReader {
 public:
  explicit LegendReader(GameDraft& draft) : draft_(&draft) {}

  void read(GameLine& line);
  void finish();

 private:
  bool is_ready(const Definition& definition) const;
  void define(Definition definition);

  GameDraft* draft_;
  std::vector<Definition> waiting_;  ///< They name something that comes later.
  std::unordered_set<std::string> waiting_names_;
};

void read_layer_line(GameLine& line, GameDraft& draft);
/// Once all the layers are read: checks the player and the background, and lists the maps' characters.
void finish_names(GameDraft& draft, Span end);

class GameRuleReader {
 public:
  explicit GameRuleReader(GameDraft& draft) : draft_(&draft) {}

  void read(GameLine& line);
  void finish();

 private:
  void read_loop(Span span, bool starts);

  GameDraft* draft_;
  int loop_ = -1;
  bool lost_leader_ = false;  ///< The first rule of the current group was dropped.
};

void read_condition_line(GameLine& line, GameDraft& draft);

}  // namespace gridwright::language
