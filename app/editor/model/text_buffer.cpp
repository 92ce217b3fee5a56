#include "app/editor/model/text_buffer.hpp"

#include <algorithm>

#include "engine/base/edited_lines.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

bool continues_character(const std::string& line, std::size_t byte) {
  return byte < line.size() && (static_cast<unsigned char>(line[byte]) & 0xC0U) == 0x80U;
}

Lines typed_lines(std::string_view text) {
  Lines lines{""};
  char previous = 0;
  for (const char byte : replace_invalid_utf8(text)) {
    if (byte == '\r' || (byte == '\n' && previous != '\r')) {
      lines.emplace_back();
    } else if (byte == '\t' || static_cast<unsigned char>(byte) >= ' ') {
      lines.back() += byte == '\t' ? ' ' : byte;
    }
    previous = byte;
  }
  return lines;
}

std::ptrdiff_t row_offset(std::size_t row) { return static_cast<std::ptrdiff_t>(row); }

}  // namespace

bool is_word_byte(char byte) {
  return static_cast<unsigned char>(byte) >= 0x80 || byte == '_' || (byte >= '0' && byte <= '9') ||
         (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

void TextBuffer::assign(Lines lines) {
  if (lines.empty()) lines.emplace_back();
  if (lines == lines_) return;
  const std::size_t tail = std::min({shared_ends(lines_, lines).second, lines.size() - 1, lines_.size() - 1});
  const std::size_t row = lines.size() - 1 - tail;
  const std::size_t byte = lines[row].size() - shared_ends(lines_[lines_.size() - 1 - tail], lines[row]).second;
  lines_ = std::move(lines);
  place({row, byte});
}

std::string TextBuffer::selected_text() const {
  std::string text;
  for (std::size_t row = first().row; row <= last().row; ++row) {
    const std::size_t begin = row == first().row ? first().byte : 0;
    text += row == last().row ? lines_[row].substr(begin, last().byte - begin) : lines_[row].substr(begin) + "\n";
  }
  return text;
}

void TextBuffer::place(TextPlace to, bool selects) {
  caret_.row = std::min(to.row, lines_.size() - 1);
  const std::string& line = lines_[caret_.row];
  caret_.byte = to.row > caret_.row ? line.size() : std::min(to.byte, line.size());
  while (caret_.byte > 0 && continues_character(line, caret_.byte)) --caret_.byte;
  if (!selects) anchor_ = caret_;
  column_ = 0;
  for (std::size_t byte = 0; byte < caret_.byte; ++byte) column_ += continues_character(line, byte) ? 0U : 1U;
}

TextPlace TextBuffer::beside(TextPlace from, bool forwards) const {
  const std::string& line = lines_[from.row];
  if (forwards && from.byte == line.size()) return from.row + 1 < lines_.size() ? TextPlace{from.row + 1, 0} : from;
  if (!forwards && from.byte == 0) return from.row > 0 ? TextPlace{from.row - 1, lines_[from.row - 1].size()} : from;
  do {
    from.byte = forwards ? from.byte + 1 : from.byte - 1;
  } while (from.byte > 0 && continues_character(line, from.byte));
  return from;
}

/// Over any spaces, and then over a word or a run of signs.
TextPlace TextBuffer::word_end(bool forwards) const {
  const std::string& line = lines_[caret_.row];
  TextPlace at = caret_;
  const auto has_next = [&] { return at.byte != (forwards ? line.size() : 0); };
  const auto next = [&] { return line[forwards ? at.byte : at.byte - 1]; };
  if (!has_next()) return beside(at, forwards);
  while (has_next() && next() == ' ') at = beside(at, forwards);
  const bool is_word = has_next() && is_word_byte(next());
  while (has_next() && next() != ' ' && is_word_byte(next()) == is_word) at = beside(at, forwards);
  return at;
}

TextPlace TextBuffer::reached(Motion motion) const {
  switch (motion) {
    case Motion::left: return beside(caret_, false);
    case Motion::right: return beside(caret_, true);
    case Motion::word_left: return word_end(false);
    case Motion::word_right: return word_end(true);
    case Motion::line_start: return {caret_.row, 0};
    case Motion::line_end: return {caret_.row, lines_[caret_.row].size()};
    case Motion::text_start: return {};
    case Motion::text_end: break;
  }
  return {lines_.size() - 1, lines_.back().size()};
}

void TextBuffer::move(Motion motion, bool selects) {
  if (has_selection() && !selects && motion == Motion::left) return place(first());
  if (has_selection() && !selects && motion == Motion::right) return place(last());
  place(reached(motion), selects);
}

void TextBuffer::move_rows(int rows, bool selects) {
  const std::ptrdiff_t row = row_offset(caret_.row) + rows;
  if (row < 0 || row >= std::ssize(lines_)) return move(row < 0 ? Motion::text_start : Motion::text_end, selects);
  const std::size_t column = column_;
  TextPlace to{static_cast<std::size_t>(row), 0};
  for (std::size_t i = 0; i < column && to.byte < lines_[to.row].size(); ++i) to = beside(to, true);
  place(to, selects);
  column_ = column;
}

void TextBuffer::select_word() {
  const std::string& line = lines_[caret_.row];
  TextPlace begin = caret_;
  TextPlace end = caret_;
  while (begin.byte > 0 && is_word_byte(line[begin.byte - 1])) --begin.byte;
  while (end.byte < line.size() && is_word_byte(line[end.byte])) ++end.byte;
  place(begin);
  place(begin == end && end.byte < line.size() ? beside(end, true) : end, true);
}

std::size_t TextBuffer::last_selected_row() const {
  return last().row > first().row && last().byte == 0 ? last().row - 1 : last().row;
}

void TextBuffer::select_lines() {
  const std::size_t end = last_selected_row() + 1;
  place({first().row, 0});
  place({end, 0}, true);
}

void TextBuffer::erase_selection() {
  const TextPlace begin = first();
  lines_[begin.row] = lines_[begin.row].substr(0, begin.byte) + lines_[last().row].substr(last().byte);
  lines_.erase(lines_.begin() + row_offset(begin.row + 1), lines_.begin() + row_offset(last().row + 1));
  place(begin);
}

void TextBuffer::insert(std::string_view text) {
  erase_selection();
  Lines added = typed_lines(text);
  const std::string& line = lines_[caret_.row];
  added.front().insert(0, line, 0, caret_.byte);
  const TextPlace end{caret_.row + added.size() - 1, added.back().size()};
  added.back() += line.substr(caret_.byte);
  lines_.insert(lines_.erase(lines_.begin() + row_offset(caret_.row)), added.begin(), added.end());
  place(end);
}

void TextBuffer::erase(Motion motion) {
  if (!has_selection()) place(reached(motion), true);
  erase_selection();
}

bool TextBuffer::shift_lines(bool upwards) {
  const auto begin = lines_.begin() + row_offset(first().row);
  const auto end = lines_.begin() + row_offset(last_selected_row() + 1);
  if (upwards ? begin == lines_.begin() : end == lines_.end()) return false;
  upwards ? std::rotate(begin - 1, begin, end) : std::rotate(begin, end, end + 1);
  const auto shifted = [&](TextPlace at) { return TextPlace{upwards ? at.row - 1 : at.row + 1, at.byte}; };
  const TextPlace caret = shifted(caret_);
  place(shifted(anchor_));
  place(caret, true);
  return true;
}

}  // namespace gridwright::editor
