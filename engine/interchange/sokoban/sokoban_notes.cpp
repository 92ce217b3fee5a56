#include "engine/interchange/sokoban/sokoban_notes.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

#include "engine/base/text.hpp"

namespace gridwright::sokoban {
namespace {

using Key = Note::Key;

constexpr std::array<std::pair<Key, std::string_view Labels::*>, 3> kLabelFields{
    {{Key::title, &Labels::title}, {Key::author, &Labels::author}, {Key::variant, &Labels::variant}}};

std::string_view uncommented(std::string_view line) { return trim(line.substr(line.starts_with(';') ? 1 : 0)); }

Key key_of(std::string_view line) {
  static const std::map<std::string, Key> keys = [] {
    std::map<std::string, Key> made{{"title", Key::title},
                                    {"author", Key::author},
                                    {"authors", Key::author},
                                    {"game", Key::variant},
                                    {"variant", Key::variant},
                                    {"type", Key::variant},
                                    {"tessellation", Key::variant},
                                    {"collection", Key::collection},
                                    {"comment", Key::comment},
                                    {"comment-end", Key::comment_end},
                                    {"comment_end", Key::comment_end}};
    for (const std::string_view name : split("id,date,date created,date of last change,email,e-mail,homepage,url,"
                                             "website,description,copyright,difficulty,solver,time",
                                             ','))
      made.emplace(name, Key::other);
    return made;
  }();
  const std::size_t end = line.find_first_of(":=");
  if (end == std::string_view::npos) return Key::none;
  const auto found = keys.find(lower_case(uncommented(line.substr(0, end))));
  return found != keys.end() ? found->second : Key::none;
}

/// Notes with no blank line among them.
struct Paragraph {
  std::span<const Note> notes;
  bool touches_above = false;
  bool touches_below = false;

  bool has(Key key) const { return std::ranges::count(notes, key, &Note::key) > 0; }
  bool touches_only_above() const { return touches_above && !touches_below; }
  bool touches_only_below() const { return touches_below && !touches_above; }
  std::string_view value(Key key) const {
    const auto found = std::ranges::find(notes, key, &Note::key);
    return found != notes.end() ? found->value() : "";
  }
};

std::vector<Paragraph> paragraphs_of(const Gap& gap) {
  std::vector<Paragraph> paragraphs;
  for (auto first = gap.notes.begin(); first != gap.notes.end();) {
    const auto last = std::find_if(first + 1, gap.notes.end(), [](const Note& note) { return note.after_blank; });
    paragraphs.push_back({{first, last}, !first->after_blank, last == gap.notes.end() && !gap.ends_blank});
    first = last;
  }
  return paragraphs;
}

/// The SOK format's rule: the last line ahead of a board is its title if it follows a blank line or is the only one.
bool ends_in_title_line(const Gap& gap) {
  if (gap.notes.empty() || gap.notes.back().key != Key::none) return false;
  const Note& last = gap.notes.back();
  if (last.after_blank) return true;
  // Right under a board, "Pushes: 12" is a field, though not one that we know.
  return gap.notes.size() == 1 && !(gap.ends_blank && last.text.find(':') != std::string_view::npos);
}

bool is_quoted(std::string_view line) { return line.size() > 2 && line.starts_with('\'') && line.ends_with('\''); }

bool is_numbered_comment(const Note& note) {
  const std::string start = lower_case(uncommented(note.text).substr(0, 5));
  return note.text.starts_with(';') && (start == "level" || start.find_first_of("0123456789") == 0);
}

/// Files put fields under their boards, as the SOK format says, or above them. A paragraph that touches one neighbour
/// is that neighbour's. For the rest, the ends of the file tell: where fields come first, the first board has one above
/// it and the last has none below.
class Labeller {
 public:
  Labeller(const std::vector<Gap>& gaps, std::size_t boards) : gaps_(&gaps), labels_(boards) {
    for (const auto& [key, member] : kLabelFields) {
      if (comes_first(key)) coming_first_.insert(key);
    }
  }

  std::vector<Labels> label() && {
    for (const Gap& gap : later_gaps()) take_fields(gap);
    for (const Gap& gap : *gaps_) {
      if (gap.board_below && !gap.notes.empty()) labels_[*gap.board_below].heading = heading_in(gap);
    }
    take_headings_from_below();
    take_file_notes();
    return std::move(labels_);
  }

 private:
  const Gap& file_notes() const { return gaps_->front(); }
  std::span<const Gap> later_gaps() const { return std::span(*gaps_).subspan(1); }

  bool comes_first(Key key) const {
    if (file_notes().notes.empty() || ends_in_title_line(file_notes())) return false;
    const Paragraph last = paragraphs_of(file_notes()).back();
    const bool is_above_first =
        key == Key::title ? Paragraph{file_notes().notes}.has(key) : last.has(key) && !last.has(Key::collection);
    return is_above_first && std::ranges::none_of(*gaps_, [&](const Gap& gap) {
             return gap.board_above == labels_.size() - 1 && Paragraph{gap.notes}.has(key);
           });
  }

  bool is_for_board_below(const Gap& gap, const Paragraph& paragraph, Key key) const {
    if (!gap.board_below || !paragraph.has(key) || paragraph.touches_only_above()) return false;
    if (paragraph.touches_only_below()) return true;
    if (ends_in_title_line(gap)) return false;
    const bool goes_with_title = !paragraph.touches_above && paragraph.has(Key::title);
    return coming_first_.contains(goes_with_title ? Key::title : key);
  }

  /// Those under a move list describe that, and are dropped.
  void take_fields(const Gap& gap) {
    for (const Paragraph& paragraph : paragraphs_of(gap)) {
      for (const auto& [key, member] : kLabelFields) {
        const bool is_ahead = is_for_board_below(gap, paragraph, key);
        if (is_ahead) seen_ahead_.insert(key);
        const std::optional<std::size_t> board = is_ahead ? gap.board_below : gap.board_above;
        if (board && (labels_[*board].*member).empty()) labels_[*board].*member = paragraph.value(key);
      }
    }
  }

  std::string_view heading_in(const Gap& gap) const {
    const Paragraph last = paragraphs_of(gap).back();
    std::span<const Note> lines = last.notes;
    if (last.touches_only_below() || is_for_board_below(gap, last, Key::author)) {
      while (!lines.empty() && lines.back().key != Key::none) lines = lines.first(lines.size() - 1);
    }
    if (lines.empty()) return "";
    if (lines.size() > 1 && is_quoted(lines.back().text)) {
      const Note& number = lines[lines.size() - 2];
      if (number.key == Key::none && (number.after_blank || number.text.starts_with(';')))
        return {number.text.data(), lines.back().text.data() + lines.back().text.size()};
    }
    if (ends_in_title_line(gap)) return lines.back().text;
    if (last.touches_only_above()) return "";
    if (lines.size() == 1 && lines.front().key == Key::none) return lines.front().text;
    const auto numbered = std::ranges::find_if(lines, is_numbered_comment);
    return numbered != lines.end() ? numbered->text : "";
  }

  /// Some collections have "; 1" under each board, the last one included.
  void take_headings_from_below() {
    std::vector<std::string_view> headings;
    for (const Gap& gap : later_gaps()) {
      if (!gap.board_above) continue;
      const std::vector<Paragraph> paragraphs = paragraphs_of(gap);
      if (paragraphs.size() != 1 || (gap.board_below && paragraphs[0].touches_only_below())) return;
      const Note& first = gap.notes.front();
      const bool is_attached = labels_.size() > 1 && !first.after_blank && (gap.ends_blank || !gap.board_below);
      if (first.key != Key::none || !first.text.starts_with(';') || !(is_attached || labels_[0].heading.empty()))
        return;
      headings.push_back(first.text);
    }
    if (headings.size() != labels_.size()) return;
    for (std::size_t i = 0; i < headings.size(); ++i) labels_[i].heading = headings[i];
  }

  /// They are about the collection, but for those that the first board has above it as the other boards do.
  void take_file_notes() {
    Labels own;
    Labels shared;
    const std::vector<Paragraph> paragraphs = paragraphs_of(file_notes());
    for (const Paragraph& paragraph : paragraphs) {
      const bool names_first = labels_.size() == 1 || seen_ahead_.contains(Key::title) ||
                               (paragraph.touches_below && labels_[0].heading.empty());
      const bool describes_first =
          !seen_ahead_.empty() && &paragraph == &paragraphs.back() && !paragraph.has(Key::collection);
      for (const auto& [key, member] : kLabelFields) {
        const bool is_own =
            is_for_board_below(file_notes(), paragraph, key) && (key == Key::title ? names_first : describes_first);
        if (is_own) {
          own.*member = paragraph.value(key);
        } else if (key != Key::title && (shared.*member).empty()) {
          shared.*member = paragraph.value(key);
        }
      }
    }
    fill_in(labels_[0], own);
    for (Labels& each : labels_) fill_in(each, shared);
  }

  static void fill_in(Labels& labels, const Labels& from) {
    for (const auto& [key, member] : kLabelFields) {
      if ((labels.*member).empty()) labels.*member = from.*member;
    }
  }

  const std::vector<Gap>* gaps_;
  std::vector<Labels> labels_;
  std::set<Key> coming_first_;
  std::set<Key> seen_ahead_;  ///< Of a board other than the first.
};

}  // namespace

Note::Note(std::string_view line, bool follows_blank) : text(line), key(key_of(line)), after_blank(follows_blank) {}

std::string_view Note::value() const { return trim(text.substr(text.find_first_of(":=") + 1)); }

std::string Labels::name() const {
  if (!title.empty()) return std::string(title);
  // A heading of two lines is a number and a name in quotes.
  const std::vector<std::string_view> lines = split(heading, '\n');
  const std::string first(uncommented(lines.front()));
  const std::string_view quoted = trim(lines.back());
  return lines.size() == 1 ? first : first + " " + std::string(quoted.substr(1, quoted.size() - 2));
}

std::vector<Labels> label_boards(const std::vector<Gap>& gaps, std::size_t boards) {
  return boards == 0 ? std::vector<Labels>() : Labeller(gaps, boards).label();
}

}  // namespace gridwright::sokoban
