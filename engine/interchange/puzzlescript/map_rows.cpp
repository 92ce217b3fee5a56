#include "engine/interchange/puzzlescript/map_rows.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/language/game_line.hpp"

namespace gridwright::puzzlescript {
namespace {

class RowWriter {
 public:
  RowWriter(CellGrid& grid, const SourceLines& earlier, const GameObjects& objects, MapCharacters& glyphs)
      : grid_(&grid),
        earlier_(&earlier),
        objects_(&objects),
        glyphs_(&glyphs),
        // The first cell either has a background of its own, which then fills the rest, or is filled as they are.
        fill_(objects.background_in(grid.at({0, 0}))),
        cells_(grid.size.area()) {
    for (const SourceLine& line : earlier) {
      if (line.kind == SourceLine::Kind::content) old_rows_.push_back(characters(line.content()));
    }
    if (!old_rows_.empty()) old_size_ = {static_cast<int>(old_rows_[0].size()), static_cast<int>(old_rows_.size())};
  }

  Result<SourceLines> run(const std::set<std::string>& gained) && {
    align();
    if (!gained.empty()) take_meanings(gained);
    for (unsigned i = 0; i < cells_.size(); ++i) {
      const Cell cell = grid_->size.cell(i);
      cells_[i] = still_holds(cell) ? old_character(cell) : character_for(grid_->cells[i]);
    }
    settle_fill();
    for (int y = 0; y < grid_->size.height; ++y) disguise_row(y);
    if (has_run_out_) return Error{"", "", "no character is left for a new legend line", Error::Kind::invalid};
    return lines();
  }

 private:
  std::string_view& at(Cell cell) { return cells_[grid_->size.number(cell)]; }

  /// Empty for a cell that the earlier map did not have.
  std::string_view old_character(Cell cell) const {
    const Cell old{cell.x - shift_.x, cell.y - shift_.y};
    if (!old_size_.contains(old)) return {};
    const std::vector<std::string_view>& row = old_rows_[static_cast<std::size_t>(old.y)];
    return row[std::min(static_cast<std::size_t>(old.x), row.size() - 1)];
  }

  bool still_holds(Cell cell) {
    const std::string_view character = old_character(cell);
    if (character.empty()) return false;
    // At a row's edge, a space or a bracket would be no part of it.
    if (old_size_ != grid_->size && (character == ")" || glyphs_->meaning(character).empty())) return false;
    const auto [known, is_new] = readings_.try_emplace(character);
    if (is_new) known->second = objects_->filled(glyphs_->meaning(character), fill_);
    return known->second == grid_->at(cell);
  }

  /// A map grows or shrinks at either edge, or at both.
  void align() {
    if (old_rows_.empty() || old_size_ == grid_->size) return;
    const Cell growth{grid_->size.width - old_size_.width, grid_->size.height - old_size_.height};
    Cell best;
    std::size_t most = 0;
    for (const int y : std::set{0, growth.y / 2, growth.y}) {
      for (const int x : std::set{0, growth.x / 2, growth.x}) {
        shift_ = {x, y};
        std::size_t kept = 0;
        for (unsigned i = 0; i < cells_.size(); ++i) kept += still_holds(grid_->size.cell(i)) ? 1U : 0U;
        if (kept > most || (kept == most && shift_ == Cell{})) std::tie(best, most) = std::pair(shift_, kept);
      }
    }
    shift_ = best;
  }

  void take_meanings(const std::set<std::string>& gained) {
    CellGrid made{grid_->size};
    std::map<Objects, std::size_t> numbers;
    for (unsigned i = 0; i < cells_.size(); ++i) {
      const Cell cell = grid_->size.cell(i);
      Objects objects = grid_->at(cell);
      if (objects == Objects{fill_} && gained.contains(language::folded(old_character(cell))))
        objects = objects_->filled(glyphs_->meaning(old_character(cell)), fill_);
      const auto [known, is_new] = numbers.try_emplace(objects, made.contents.size());
      if (is_new) made.contents.push_back(std::move(objects));
      made.cells.push_back(known->second);
    }
    *grid_ = std::move(made);
    fill_ = objects_->background_in(grid_->at({0, 0}));
    readings_.clear();
  }

  std::string_view kept(std::optional<std::string> character) {
    has_run_out_ = has_run_out_ || !character;
    return *spellings_.insert(std::move(character).value_or("?")).first;
  }

  /// One that names all of them.
  std::string_view exact_character(const Objects& objects, std::string_view shunned = "") {
    std::optional<std::string> found = glyphs_->find(objects, shunned);
    return kept(found ? std::move(found) : glyphs_->add(objects));
  }

  std::string_view character_for(std::size_t content) {
    const auto [known, is_new] = chosen_.try_emplace(content);
    if (!is_new) return known->second;
    const Objects& whole = grid_->contents[content];
    Objects bare = whole;
    if (whole.size() > 1) std::erase(bare, fill_);
    // Where backgrounds differ, a character that names its own cannot change its meaning later.
    const bool is_explicit = objects_->has_several_backgrounds();
    std::optional<std::string> found = glyphs_->find(bare);
    if (!found) found = glyphs_->find(whole);
    return known->second = kept(found ? std::move(found) : glyphs_->add(is_explicit ? whole : bare));
  }

  /// The first cell in column order that names a background must name the one that fills the others.
  void settle_fill() {
    std::optional<std::pair<int, Cell>> cheapest;
    int named = -1;
    for (int x = 0; x < grid_->size.width && named < 0; ++x) {
      for (int y = 0; y < grid_->size.height; ++y) {
        const Cell cell{x, y};
        named = objects_->background_in(glyphs_->meaning(at(cell)));
        if (named >= 0) break;
        const int cost = (at(cell) == old_character(cell) ? 2 : 0) + (glyphs_->find(grid_->at(cell)) ? 0 : 1);
        if (!cheapest || cost < cheapest->first) cheapest = {cost, cell};
      }
    }
    if (cheapest && (named >= 0 ? named : objects_->usual_background()) != fill_)
      at(cheapest->second) = exact_character(grid_->at(cheapest->second));
  }

  /// A row must not start with "message", or be all "=". One of its cells gets another character for the same.
  void disguise_row(int y) {
    constexpr int kMessageLength = 7;
    std::string row;
    for (int x = 0; x < grid_->size.width; ++x) row += at({x, y});
    const bool is_message = lower_case(row).starts_with("message");
    if (!is_message && row.find_first_not_of('=') != std::string::npos) return;
    Cell cell{0, y};
    for (int x = 0; x < (is_message ? kMessageLength : grid_->size.width); ++x) {
      if (at({x, y}) != old_character({x, y})) cell.x = x;
    }
    const Objects meant = glyphs_->meaning(at(cell));
    at(cell) = exact_character(meant.empty() ? grid_->at(cell) : meant, at(cell));
  }

  /// A short row stays as short as it can, and a long one keeps what is cut off.
  std::string row_text(int y) {
    const auto width = static_cast<std::size_t>(grid_->size.width);
    const auto first = cells_.begin() + static_cast<std::ptrdiff_t>(grid_->size.number({0, y}));
    std::vector<std::string_view> row(first, first + grid_->size.width);
    if (y > 0 && old_size_.width == grid_->size.width && !old_character({0, y}).empty()) {
      const std::vector<std::string_view>& old = old_rows_[static_cast<std::size_t>(y - shift_.y)];
      while (row.size() > old.size() && row.back() == row[row.size() - 2]) row.pop_back();
      for (std::size_t x = width; x < old.size(); ++x) row.push_back(old[x]);
    }
    std::string text;
    for (const std::string_view character : row) text += character;
    return text;
  }

  /// A comment of several lines that ends or starts beside a row gets a line of its own, so no new row falls in it.
  SourceLines with_comments_apart() const {
    SourceLines made;
    int depth = 0;
    for (const SourceLine& line : *earlier_) {
      const bool is_row = line.kind == SourceLine::Kind::content;
      const std::string_view before = trim(std::string_view(line.text).substr(0, line.begin));
      const bool ends_one = (made.empty() && before.ends_with(')')) || depth > 0;
      depth = line.depth;
      if (!is_row || (!ends_one && depth == 0)) {
        made.push_back(line);
        continue;
      }
      if (!before.empty()) made.push_back({std::string(before), "", SourceLine::Kind::comment});
      made.push_back(scanned_line(std::string(line.content())));
      if (const std::string_view after = trim(std::string_view(line.text).substr(line.end)); !after.empty())
        made.push_back({.text = std::string(after), .kind = SourceLine::Kind::comment, .depth = depth});
    }
    return made;
  }

  SourceLines lines() {
    SourceLines made;
    int y = 0;
    const auto add_new_rows = [&](int up_to, const SourceLine& model) {
      const std::string indent = model.text.substr(0, model.text.find_first_not_of(" \t"));
      for (; y < std::min(up_to, grid_->size.height); ++y)
        made.push_back({indent + row_text(y), "", SourceLine::Kind::content});
    };
    int old_y = 0;
    for (const SourceLine& line : old_size_.height < grid_->size.height ? with_comments_apart() : *earlier_) {
      if (line.kind != SourceLine::Kind::content) {
        made.push_back(line);
        continue;
      }
      const int new_y = old_y++ + shift_.y;
      add_new_rows(new_y, line);
      if (new_y >= 0 && new_y < grid_->size.height) {
        made.push_back(line.with_content(row_text(y++)));
      } else if (SourceLine comment = line.with_content(""); !trim(comment.text).empty()) {
        // With white space after it, it would end the map.
        comment.text = std::string(trim(comment.text));
        made.push_back(std::move(comment));
      }
      if (old_y == old_size_.height) add_new_rows(grid_->size.height, line);
    }
    add_new_rows(grid_->size.height, {});
    return made;
  }

  CellGrid* grid_;
  const SourceLines* earlier_;
  const GameObjects* objects_;
  MapCharacters* glyphs_;
  int fill_;
  std::vector<std::string_view> cells_;
  std::vector<std::vector<std::string_view>> old_rows_;
  Size old_size_;
  Cell shift_;  ///< Where the earlier map's first cell is now.
  std::map<std::string_view, Objects> readings_;
  std::map<std::size_t, std::string_view> chosen_;
  std::set<std::string> spellings_;  ///< What the new `cells_` point into.
  bool has_run_out_ = false;
};

}  // namespace

Result<SourceLines> rows_for(CellGrid& grid, const SourceLines& earlier, const GameObjects& objects,
                             MapCharacters& glyphs, const std::set<std::string>& gained) {
  return RowWriter(grid, earlier, objects, glyphs).run(gained);
}

}  // namespace gridwright::puzzlescript
