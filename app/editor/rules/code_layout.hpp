#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "app/editor/model/rule_picture.hpp"
#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// Where the lines of the rules go. A line's picture and its error or warning stand beside it if they fit, and else
/// under it. Places are from the top left of the text.
class CodeLayout {
 public:
  static constexpr float kCaptionHeight = 19;

  struct Row {
    std::string_view caption;  ///< Above it, where a part of the rules starts.
    float top = 0;
    float band = 0;  ///< The height in which the text is centred.
    float height = 0;
    float drop = 0;  ///< What a long line takes for its further rows.
    std::optional<RulePicture> picture{};
    ImVec2 picture_at{};
    std::string note{};
    bool is_error = false;
    std::vector<language::Diagnostic> diagnostics{};
    ImVec2 note_at{};
  };

  /// Lays the document out for this width, if either has changed.
  void follow(const Ui& ui, float width);
  const std::vector<Row>& rows() const { return rows_; }
  ImVec2 size() const { return size_; }
  float wrap_width() const { return wrap_width_; }
  /// The nearest.
  std::size_t row_at(float y) const;

 private:
  void take_warnings(const Tab& tab);
  void add_diagnostics(const Ui& ui);
  void place(const Ui& ui, Row& row, float text_width, float column, float width);

  std::tuple<std::uint64_t, std::uint64_t, float, float> source_;
  /// What the last review said of each line, by its text, so that a warning stays up while the next review runs.
  std::multimap<std::string, std::string> warnings_;
  std::vector<Row> rows_;
  ImVec2 size_;
  float wrap_width_ = 0;
};

}  // namespace gridwright::editor
