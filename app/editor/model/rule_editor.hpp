#pragma once

#include <functional>
#include <optional>
#include <string>

#include "app/editor/model/rule_completion.hpp"

namespace gridwright::editor {

/// Typing in a document's rules. Each key is an edit at once, so no text lives only here, and a spell of typing is one
/// undo step. A spell ends with its line, or when anything else is done.
class RuleEditor {
 public:
  struct Clipboard {
    std::function<std::string()> read;
    std::function<void(const std::string&)> write;
  };

  /// The document must outlive it.
  explicit RuleEditor(Document& document) : document_(&document) {}

  /// Takes up changes that were made elsewhere. The calls below do so themselves.
  void follow();
  const TextBuffer& text() const { return text_; }
  /// Changes whenever the caret should be brought into view.
  std::uint64_t moves() const { return moves_; }

  bool has_focus() const { return has_focus_; }
  void set_focus(bool has_focus);
  void place(TextPlace to, bool selects = false);
  void select_word();
  void type(std::string_view characters);
  /// Whether a chord, as the command table names it, is one that edits text.
  static bool takes(const std::string& chord);
  /// With `only_rules`, undo and redo stop at a step that changed anything else.
  void press(const std::string& chord, const Clipboard& clipboard, bool only_rules = false);

  /// Empty while none are on offer.
  const std::vector<Completion>& completions() const { return offered_.items; }
  /// Where the word being completed starts.
  std::size_t completed_byte() const { return offered_.begin; }
  std::size_t chosen() const { return chosen_.value_or(0); }
  void complete(std::size_t index);

 private:
  bool press_in_list(const std::string& chord);
  bool press_motion(const std::string& chord);
  void press_clipboard(const std::string& chord, const Clipboard& clipboard);
  void step_history(bool forwards, bool only_rules);
  void insert(std::string_view text);
  void commit(const char* label);
  void end_spell();
  void offer(bool was_asked);

  Document* document_;
  TextBuffer text_;
  std::uint64_t revision_ = 0;
  std::uint64_t gesture_ = unique_number();
  std::uint64_t moves_ = 0;
  bool has_focus_ = false;
  Completions offered_;
  std::optional<std::size_t> chosen_;  ///< Once the arrow keys have been used in the list.
};

}  // namespace gridwright::editor
