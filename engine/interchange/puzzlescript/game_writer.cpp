#include "engine/interchange/puzzlescript/game_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/edited_lines.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/puzzlescript/map_rows.hpp"
#include "engine/language/game_line.hpp"

namespace gridwright::puzzlescript {
namespace {

using LineKind = SourceLine::Kind;

void append_lines(SourceLines& lines, const SourceLines& more) { lines.insert(lines.end(), more.begin(), more.end()); }

std::vector<std::string> messages_in(const std::string& message) {
  std::vector<std::string> messages;
  const std::string text = lossy_utf8_text(message);
  for (const std::string_view line : split(text, '\n')) {
    int no_comments = 0;
    const std::string_view words = language::GameLine(line, 0, no_comments, nullptr).rest();
    if (!words.empty()) messages.emplace_back(words);
  }
  return messages;
}

/// The lines before a map, with these messages in place of theirs.
SourceLines with_messages(const SourceLines& lead, const std::vector<std::string>& wanted) {
  const auto has_words = [](const SourceLine& line) {
    return line.kind == LineKind::message && !line.content().empty();
  };
  std::vector<std::string> present;
  for (const SourceLine& line : lead) {
    if (has_words(line)) present.emplace_back(line.content());
  }
  const std::size_t same_at_end = shared_ends(present, wanted).second;
  SourceLines made;
  std::size_t seen = 0;
  std::size_t written = 0;
  const auto add_the_rest = [&] {
    for (; written + same_at_end < wanted.size(); ++written) made.push_back(scanned_line("message " + wanted[written]));
  };
  if (present.empty()) {
    add_the_rest();
    made.emplace_back();
  }
  for (const SourceLine& line : lead) {
    if (has_words(line) && seen++ + same_at_end >= present.size()) {
      add_the_rest();
      made.push_back(line);
    } else if (has_words(line) && written + same_at_end < wanted.size()) {
      made.push_back(present[seen - 1] == wanted[written] ? line : line.with_content(wanted[written]));
      ++written;
      if (seen + same_at_end == present.size()) add_the_rest();
    } else if (has_words(line) || (line.kind == LineKind::message && wanted.empty())) {
      // A comment may end on its line.
      const std::size_t comment = line.text.substr(0, line.begin).rfind(')');
      if (comment != std::string::npos)
        made.push_back({line.text.substr(0, comment + 1), line.ending, LineKind::comment});
    } else if (line.kind != LineKind::blank || !made.empty()) {
      made.push_back(line);
    }
  }
  return made;
}

/// Where the comment starts that is still open at the end of a row's line.
std::size_t start_of_open_comment(const SourceLine& row) {
  std::size_t start = row.end;
  int depth = 0;
  for (std::size_t i = row.end; i < row.text.size(); ++i) {
    if (row.text[i] == '(' && depth++ == 0) start = i;
    if (row.text[i] == ')' && depth > 0) --depth;
  }
  return start;
}

/// For each line, whether only messages and comments of one line are between it and a row.
std::vector<bool> touching_rows(const SourceLines& lines) {
  std::vector<bool> touches(lines.size());
  const auto spread = [&](std::size_t from, std::size_t to) {
    const bool is_in_comment = lines[to].depth > 0 || (to > 0 && lines[to - 1].depth > 0);
    if ((touches[from] || lines[from].kind == LineKind::content) && !is_in_comment && lines[to].kind != LineKind::blank)
      touches[to] = true;
  };
  for (std::size_t i = 1; i < lines.size(); ++i) spread(i - 1, i);
  for (std::size_t i = lines.size(); i-- > 1;) spread(i, i - 1);
  return touches;
}

/// What stays of a deleted map: all comments but those of one line that touch it. Unless empty, it ends in a blank
/// line.
SourceLines comments_left_by(const MapLines& map) {
  SourceLines lines = map.lead;
  append_lines(lines, map.rows);
  const std::vector<bool> touches = touching_rows(lines);
  SourceLines kept;
  const auto set_off = [&] {
    if (!kept.empty() && kept.back().kind != LineKind::blank) kept.emplace_back();
  };
  int depth = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const SourceLine& line = lines[i];
    const bool was_in_comment = std::exchange(depth, line.depth) > 0;
    if (line.kind == LineKind::comment && !touches[i]) {
      kept.push_back(line);
      continue;
    }
    // A comment of several lines may end or start beside a row.
    if (was_in_comment)
      kept.push_back({line.text.substr(0, line.text.substr(0, line.begin).rfind(')') + 1), "", LineKind::comment});
    set_off();
    if (depth > 0) kept.push_back({line.text.substr(start_of_open_comment(line)), "", LineKind::comment});
  }
  if (depth > 0) kept.push_back({std::string(static_cast<std::size_t>(depth), ')'), "", LineKind::comment});
  set_off();
  return kept;
}

/// Whether they were there.
bool erase_lines(SourceLines& lines, const SourceLines& unwanted) {
  const auto first = std::search(lines.begin(), lines.end(), unwanted.begin(), unwanted.end(),
                                 [](const SourceLine& a, const SourceLine& b) { return a.text == b.text; });
  if (first == lines.end()) return false;
  lines.erase(first, first + std::ssize(unwanted));
  return true;
}

/// The characters that mean something now, and did not in the game as it was read.
std::set<std::string> gained_characters(const Game& game, const std::vector<std::string>& lines,
                                        const GameObjects& objects) {
  std::set<std::string> gained;
  if (lines == game.project->definitions.rules) return gained;
  const Result<GameObjects> before = GameObjects::of(game.project->definitions.rules);
  if (!before) return gained;
  for (const language::Glyph& glyph : objects.text().glyphs) gained.insert(glyph.character);
  for (const language::Glyph& glyph : before->text().glyphs) gained.erase(glyph.character);
  return gained;
}

/// Where new legend lines go among the game's lines: after the last character, or else after the last name.
std::size_t legend_end(const std::vector<std::string>& lines, const GameObjects& objects) {
  const auto heading = static_cast<std::size_t>(objects.text().heading(language::Section::legend));
  std::size_t next_heading = lines.size();
  for (const int line : objects.text().headings) {
    if (std::cmp_greater(line, heading)) next_heading = std::min(next_heading, static_cast<std::size_t>(line));
  }
  std::size_t after_name = heading;
  std::size_t after_character = 0;
  int depth = 0;
  for (std::size_t i = heading - 1; i + 1 < next_heading; ++i) {
    const SourceLine line = scanned_line(lines[i], depth);
    // A comment that starts on a line is part of it.
    const bool goes_on = std::exchange(depth, line.depth) > 0;
    const std::string_view name = trim(line.content().substr(0, line.content().find('=')));
    if (characters(name).size() == 1 || (goes_on && after_character == i)) after_character = i + 1;
    if (line.kind == LineKind::content || (after_name == i && (goes_on || line.kind == LineKind::equals)))
      after_name = i + 1;
  }
  return after_character > 0 ? after_character : after_name;
}

Error in_map(std::size_t index, Error error) {
  error.place = fmt::format("level {}{}{}", index + 1, error.place.empty() ? "" : ", ", error.place);
  return error;
}

class GameWriter {
 public:
  GameWriter(const Game& game, const std::vector<std::string>& lines, const GameObjects& objects)
      : game_(&game),
        lines_(&lines),
        objects_(&objects),
        source_(game),
        glyphs_(objects, source_),
        gained_(gained_characters(game, lines, objects)) {}

  /// The grids become what the text has.
  Result<std::string> run(const std::vector<EditedMap>& maps, std::vector<CellGrid>& grids) && {
    std::vector<MapLines> earlier = earlier_lines(maps);
    std::vector<bool> is_kept(source_.maps.size());
    for (const EditedMap& map : maps) {
      if (map.origin) is_kept[*map.origin] = true;
    }
    // What a deleted map leaves goes before the one that followed it.
    std::vector<SourceLines> left_before(is_kept.size() + 1);
    for (std::size_t i = 0; i < is_kept.size(); ++i) {
      if (is_kept[i]) continue;
      left_before[i + 1] = std::exchange(left_before[i], {});
      append_lines(left_before[i + 1], comments_left_by(source_.maps[i]));
    }
    SourceLines levels = source_.opening;
    for (std::size_t i = 0; i < maps.size(); ++i) {
      const std::optional<std::size_t> origin = maps[i].origin;
      const Result<MapLines> map = lines_of(maps[i], std::move(earlier[i]), grids[i]);
      if (!map) return in_map(i, map.error());
      if (origin) append_lines(levels, std::exchange(left_before[*origin], {}));
      append_lines(levels, map->lead);
      append_lines(levels, map->rows);
      if (i + 1 == maps.size()) break;
      if (levels.back().depth > 0) levels.push_back({std::string(static_cast<std::size_t>(levels.back().depth), ')')});
      const bool are_neighbours = origin && maps[i + 1].origin == *origin + 1 && !has_new_messages(maps[i + 1]);
      append_lines(levels, map->gap.empty() && !are_neighbours ? SourceLines(1) : map->gap);
    }
    if (SourceLines& left = left_before.back(); !left.empty()) {
      left.pop_back();
      levels.emplace_back();
      append_lines(levels, left);
    }
    if (source_.maps.empty() && !source_.tail.empty()) levels.emplace_back();
    append_lines(levels, source_.tail);
    SourceLines all = head();
    append_lines(all, levels);
    return source_.bytes_of(all);
  }

 private:
  bool has_new_messages(const EditedMap& map) const {
    std::string before = map.origin ? game_->levels[*map.origin].message : "";
    if (map.earlier) {
      for (const SourceLine& line : map.earlier->lead) {
        if (line.kind == LineKind::message) before.append(line.content()).push_back('\n');
      }
    }
    return messages_in(map.level.message) != messages_in(before);
  }

  /// The lines that each map starts from. One that comes back takes the comments that it left behind.
  std::vector<MapLines> earlier_lines(const std::vector<EditedMap>& maps) {
    std::vector<MapLines> all(maps.size());
    for (std::size_t i = 0; i < maps.size(); ++i) {
      if (maps[i].origin) all[i] = source_.maps[*maps[i].origin];
      if (maps[i].earlier) all[i] = *maps[i].earlier;
    }
    for (std::size_t i = 0; i < maps.size(); ++i) {
      SourceLines left = maps[i].earlier ? comments_left_by(*maps[i].earlier) : SourceLines();
      bool is_taken = left.empty();
      // They went before a later map, which may have been moved since.
      for (std::size_t step = 1; step < maps.size() && !is_taken; ++step)
        is_taken = erase_lines(all[(i + step) % maps.size()].lead, left);
      if (is_taken) continue;
      // After the last map, the blank line comes first.
      std::rotate(left.begin(), left.end() - 1, left.end());
      erase_lines(source_.tail, left);
    }
    return all;
  }

  Result<MapLines> lines_of(const EditedMap& map, MapLines made, CellGrid& grid) {
    if (has_new_messages(map)) made.lead = with_messages(made.lead, messages_in(map.level.message));
    if (!map.comment.empty()) made.lead.push_back(scanned_line(fmt::format("( {} )", as_comment(map.comment))));
    if (map.origin && *lines_ == game_->project->definitions.rules &&
        map.level.board == game_->levels[*map.origin].board)
      return made;
    if (!map.origin) grant_wishes(map.level.legend, grid);
    Result<SourceLines> rows = rows_for(grid, made.rows, *objects_, glyphs_, gained_);
    if (!rows) return rows.error();
    made.rows = *std::move(rows);
    return made;
  }

  /// A level from elsewhere keeps the characters of its own legend where it can.
  void grant_wishes(const std::vector<LegendEntry>& legend, const CellGrid& grid) {
    const int fill = objects_->background_in(grid.at({0, 0}));
    const std::set<Objects> used(grid.contents.begin(), grid.contents.end());
    for (const LegendEntry& entry : legend) {
      Objects whole;
      for (const std::string& prefab : entry.prefabs) whole.push_back(objects_->find(prefab));
      if (std::ranges::count(whole, -1) > 0) continue;
      whole = objects_->filled(std::move(whole), fill);
      Objects bare = whole;
      if (whole.size() > 1) std::erase(bare, fill);
      if (used.contains(whole) && !glyphs_.find(whole) && !glyphs_.find(bare))
        glyphs_.add(objects_->has_several_backgrounds() ? whole : bare, entry.character);
    }
  }

  /// A line that is as it was keeps its line end.
  SourceLines head() const {
    const std::vector<std::string>& before = game_->project->definitions.rules;
    SourceLines made;
    for (const std::string& line : *lines_) made.push_back({line});
    const std::vector<int> moved = follow_lines(before, *lines_);
    for (std::size_t i = 0; i < source_.head.size(); ++i) {
      if (moved[i + 1] == 0) continue;
      made[static_cast<std::size_t>(moved[i + 1] - 1)].ending = source_.head[i].ending;
    }
    SourceLines legend;
    for (const std::string& line : glyphs_.new_lines()) legend.push_back({line});
    if (legend.empty() || objects_->text().heading(language::Section::legend) == 0) return made;
    const std::size_t place = legend_end(*lines_, *objects_);
    if (scanned_line(made[place - 1].text).kind == LineKind::equals) legend.emplace(legend.begin());
    made.insert(made.begin() + static_cast<std::ptrdiff_t>(place), legend.begin(), legend.end());
    return made;
  }

  const Game* game_;
  const std::vector<std::string>* lines_;
  const GameObjects* objects_;
  SourceText source_;
  MapCharacters glyphs_;
  std::set<std::string> gained_;
};

Result<Done> check_read_back(const std::string& bytes, const std::vector<EditedMap>& maps,
                             const std::vector<CellGrid>& grids, const GameObjects& objects, const Catalog& catalog) {
  const auto differs = [](std::string_view what) {
    return Error{"", "", fmt::format("PuzzleScript would not read {} as written", what), Error::Kind::invalid};
  };
  const Result<Game> game = read_game(bytes, catalog);
  if (!game) return game.error();
  if (game->levels.size() != maps.size()) return differs("the list of levels");
  for (std::size_t i = 0; i < maps.size(); ++i) {
    const Result<CellGrid> grid = objects.grid_of(game->levels[i].board);
    if (!grid || *grid != grids[i]) return in_map(i, differs("its map"));
    if (messages_in(game->levels[i].message) != messages_in(maps[i].level.message))
      return in_map(i, differs("its message"));
  }
  return Done{};
}

}  // namespace

std::string as_comment(std::string_view text) {
  std::string plain = printable(text);
  int depth = 0;
  for (const char letter : plain) {
    if (depth >= 0) depth += (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
  }
  if (depth == 0) return plain;
  std::ranges::replace(plain, '(', '{');
  std::ranges::replace(plain, ')', '}');
  return plain;
}

Result<std::string> rewrite_game(const Game& game, const std::vector<std::string>& lines,
                                 const std::vector<EditedMap>& maps, const Catalog& catalog) {
  bool is_same = lines == game.project->definitions.rules && maps.size() == game.levels.size();
  for (std::size_t i = 0; i < maps.size(); ++i) {
    const EditedMap& map = maps[i];
    if (map.origin && *map.origin >= game.levels.size())
      return in_map(i, {"", "", "it began as no level of this game"});
    is_same = is_same && map.origin == i && map.comment.empty() && map.level.message == game.levels[i].message &&
              map.level.board == game.levels[i].board;
  }
  if (is_same) return game.bytes;
  const Result<GameObjects> objects = GameObjects::of(lines);
  if (!objects) return objects.error();
  std::vector<CellGrid> grids;
  for (const EditedMap& map : maps) {
    Result<CellGrid> grid = objects->grid_of(map.level.board);
    if (!grid) return in_map(grids.size(), grid.error());
    grids.push_back(*std::move(grid));
  }
  Result<std::string> bytes = GameWriter(game, lines, *objects).run(maps, grids);
  if (!bytes) return bytes;
  if (const Result<Done> same = check_read_back(*bytes, maps, grids, *objects, catalog); !same) return same.error();
  return bytes;
}

std::optional<Error> unheld_setting(const Level& level) {
  const auto refusal = [](const char* key, const char* what) {
    return Error{"", key, fmt::format("PuzzleScript has no {}", what), Error::Kind::invalid};
  };
  if (level.move != RuleChoice{}) return refusal("/move", "move functions");
  if (level.objective != RuleChoice{}) return refusal("/objective", "objectives but its win conditions");
  if (level.turn_limit) return refusal("/turn_limit", "turn limits");
  if (!level.off_board.empty()) return refusal("/entities", "pieces off the board");
  return std::nullopt;
}

std::optional<std::string> why_not_a_map(const Level& level, const Catalog& /*catalog*/) {
  const Result<GameObjects> objects = GameObjects::of(level.rules);
  if (!objects) return objects.error().text();
  if (const Result<CellGrid> grid = objects->grid_of(level.board); !grid) return grid.error().text();
  if (const std::optional<Error> setting = unheld_setting(level)) return setting->message;
  if (!level.decoration.empty()) return "PuzzleScript has no decoration";
  return std::nullopt;
}

}  // namespace gridwright::puzzlescript
