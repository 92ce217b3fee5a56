#include "engine/interchange/puzzlescript/map_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "engine/base/text.hpp"
#include "engine/language/game_forks.hpp"
#include "engine/language/game_line.hpp"

namespace gridwright::puzzlescript {
namespace {

/// Turns characters into stacks. A cell's contents have a number, and 0 is a cell with nothing.
class CellTable {
 public:
  explicit CellTable(const language::GameText& text) : text_(&text), contents_(1) {
    for (const language::GameObject& object : text.objects)
      layers_.emplace(language::folded(object.name.text), object.layer);
    ground_layer_ = layers_.at(text.background);
    for (const language::Glyph& glyph : text.glyphs) {
      const auto lead = static_cast<unsigned char>(glyph.character[0]);
      (lead < ascii_.size() ? ascii_[lead] : others_[glyph.character]) = contents_.size();
      if (lead >= 'a' && lead <= 'z') ascii_[lead - 0x20U] = contents_.size();
      const auto ground =
          std::ranges::find(glyph.objects, ground_layer_, [this](const std::string& name) { return layers_.at(name); });
      contents_.push_back({glyph.objects, ground != glyph.objects.end() ? &layers_.find(*ground)->first : nullptr});
    }
  }

  /// 0 for a character that is no glyph.
  std::size_t number_of(std::string_view character) const {
    if (const auto lead = static_cast<unsigned char>(character[0]); lead < ascii_.size()) return ascii_[lead];
    const auto found = others_.find(language::folded(character));
    return found != others_.end() ? found->second : 0;
  }

  /// `cells` are row by row. Nothing past kMostStacked.
  std::optional<Board> board_of(Size size, const std::vector<std::size_t>& cells) {
    const std::string& ground = ground_of(cells, static_cast<std::size_t>(size.width));
    Board board(size);
    auto next = cells.begin();
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) board.set({x, y}, stack_of(contents_[*next++], ground));
    }
    return stacked_ <= kMostStacked ? std::optional(std::move(board)) : std::nullopt;
  }

 private:
  struct Contents {
    std::span<const std::string> objects{};
    const std::string* ground = nullptr;           ///< What it has on the background's layer.
    std::map<const std::string*, Stack> stacks{};  ///< By what ends up on that layer.
  };

  /// The first that the map has on the background's layer, in column order, goes wherever it has none.
  const std::string& ground_of(const std::vector<std::size_t>& cells, std::size_t width) const {
    for (std::size_t x = 0; x < width; ++x) {
      for (std::size_t at = x; at < cells.size(); at += width) {
        if (const std::string* ground = contents_[cells[at]].ground) return *ground;
      }
    }
    return layers_.find(text_->background)->first;
  }

  const Stack& stack_of(Contents& contents, const std::string& ground) {
    Stack& known = contents.stacks[contents.ground != nullptr ? contents.ground : &ground];
    if (!known.empty() || stacked_ > kMostStacked) return known;
    std::vector<std::string> names(contents.objects.begin(), contents.objects.end());
    if (contents.ground == nullptr) {
      const auto above =
          std::ranges::find_if(names, [this](const std::string& name) { return layers_.at(name) > ground_layer_; });
      names.insert(above, ground);
    }
    stacked_ += names.size();
    Stack& shared = stacks_[names];
    if (shared.empty()) {
      std::vector<EntitySpec> specs;
      specs.reserve(names.size());
      for (const std::string& name : names) specs.push_back(EntitySpec::of(name));
      shared = Stack(std::move(specs));
    }
    return known = shared;
  }

  const language::GameText* text_;
  std::unordered_map<std::string, int> layers_;
  int ground_layer_ = 0;
  std::array<std::size_t, 128> ascii_{};
  std::unordered_map<std::string, std::size_t> others_;
  std::vector<Contents> contents_;
  std::map<std::vector<std::string>, Stack> stacks_;
  std::size_t stacked_ = 0;
};

class MapReader {
 public:
  MapReader(std::span<const std::string_view> lines, const language::GameText& text)
      : lines_(lines), text_(&text), table_(text) {}

  Result<MapSection> run() && {
    int open_comments = text_->open_comments;
    int comment_line = text_->heading(language::Section::levels);
    for (number_ = text_->heading(language::Section::levels) + 1; number_ <= std::ssize(lines_) && !refusal_;
         ++number_) {
      if (open_comments == 0) comment_line = number_;
      language::GameLine line(current(), number_, open_comments, nullptr);
      if (line.advance()) {
        read(line);
        line.skip();
      } else if (line.is_blank()) {
        end_map();
      }
    }
    if (!refusal_) end_map();
    if (refusal_) return *refusal_;
    if (open_comments > 0)
      section_.warnings.push_back(
          {"", fmt::format("line {}", comment_line), "this comment is never closed, so it hides the rest of the file"});
    return std::move(section_);
  }

 private:
  std::string_view current() const { return lines_[static_cast<std::size_t>(number_ - 1)]; }

  /// At a part of the current line.
  Error fault(std::string_view part, std::string message) const {
    const std::string_view before = current().substr(0, static_cast<std::size_t>(part.data() - current().data()));
    return {"", fmt::format("line {}, column {}", number_, characters(before).size() + 1), std::move(message)};
  }

  void read(language::GameLine& line) {
    constexpr std::string_view kMessage = "message";
    const std::string_view code = line.code();
    if (code.find_first_not_of('=') == std::string_view::npos) return;
    if (lower_case(code.substr(0, kMessage.size())) != kMessage) return read_row(code, line.word());
    end_map();
    line.take(code.substr(0, kMessage.size()), language::Token::Role::command);
    section_.entries.push_back({number_, number_, line.take(line.rest(), language::Token::Role::text).text});
  }

  void read_row(std::string_view row, std::string_view first_word) {
    if (row.size() > std::size_t{4} * kLargestSide) return refuse_size(row);
    const std::vector<std::string_view> glyphs = characters(row);
    if (size_.height == 0) {
      size_.width = static_cast<int>(glyphs.size());
      section_.entries.push_back({number_, number_});
      is_ragged_ = false;
    }
    section_.entries.back().last_line = number_;
    const auto width = static_cast<std::size_t>(size_.width);
    cells_so_far_ += width;
    if (++size_.height > kLargestSide || size_.width > kLargestSide) return refuse_size(row);
    if (cells_so_far_ > kMostMapCells || section_.boards.size() == kMostMaps) {
      refusal_ =
          fault(row, fmt::format("a game can have at most {} maps, with {} cells in all", kMostMaps, kMostMapCells));
      return;
    }
    const std::size_t start = cells_.size();
    bool has_unknown = false;
    for (const std::string_view glyph : glyphs) {
      cells_.push_back(table_.number_of(glyph));
      if (cells_.back() == 0 && !std::exchange(has_unknown, true)) report_unknown(glyph, row, first_word);
    }
    cells_.resize(start + width, cells_.back());
    if (glyphs.size() != width && !std::exchange(is_ragged_, true) &&
        section_.warnings.size() < language::kMostDiagnostics) {
      section_.warnings.push_back(fault(
          row, fmt::format("the map's first row has {}, so {}", counted(size_.width, "cell"),
                           glyphs.size() > width ? "this longer one is cut" : "this shorter one repeats its last")));
    }
  }

  void refuse_size(std::string_view row) {
    refusal_ = fault(row, fmt::format("a map can be at most {0} cells wide and {0} high", kLargestSide));
  }

  void report_unknown(std::string_view glyph, std::string_view row, std::string_view first_word) {
    // Slashes are a comment only where they cannot be cells.
    const std::string_view rest = trim(row.substr(static_cast<std::size_t>(glyph.data() - row.data())));
    const bool is_cells = first_word.starts_with('/') && glyph != " ";
    const std::string_view word = rest.starts_with("//") || is_cells ? rest : first_word;
    if (std::optional<std::string> refusal = language::fork_refusal(lower_case(word), language::Section::levels)) {
      refusal_ = fault(word, *std::move(refusal));
    } else if (section_.slips.size() <= language::kMostSlips) {
      const bool is_property = std::ranges::count(text_->names, language::folded(glyph)) > 0;
      section_.slips.push_back(fault(glyph, fmt::format("\"{}\" {}, so its cell has only the background", glyph,
                                                        is_property ? "is made with or and could be any of its objects"
                                                                    : "is not in the legend")));
    }
  }

  void end_map() {
    if (size_.height == 0) return;
    if (std::optional<Board> board = table_.board_of(size_, cells_)) {
      section_.boards.push_back(*std::move(board));
    } else {
      refusal_ =
          Error{"", fmt::format("line {}", section_.entries.back().first_line),
                fmt::format("the different cells of a game's maps can have at most {} objects in all", kMostStacked)};
    }
    size_ = {};
    cells_.clear();
  }

  std::span<const std::string_view> lines_;
  const language::GameText* text_;
  CellTable table_;
  MapSection section_;
  std::optional<Error> refusal_;
  int number_ = 0;  ///< Of the current line.
  std::size_t cells_so_far_ = 0;
  // The current map.
  Size size_;
  std::vector<std::size_t> cells_;
  bool is_ragged_ = false;
};

}  // namespace

Result<MapSection> read_maps(std::span<const std::string_view> lines, const language::GameText& text) {
  return MapReader(lines, text).run();
}

}  // namespace gridwright::puzzlescript
