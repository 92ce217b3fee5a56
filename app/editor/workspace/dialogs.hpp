#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/editor/model/resizing.hpp"

/// What the editor is waiting to be told. The model asks, and the window draws the question and calls back.
namespace gridwright::editor {

struct Question {
  struct Choice {
    std::string label;
    std::function<void()> run{};
  };

  std::string title;
  std::string text;
  /// Enter takes the first and Escape the last.
  std::vector<Choice> choices{{"OK"}};
};

struct Prompt {
  std::string title;
  std::string label;
  std::string text;
  /// Returns why the text will not do, which keeps the prompt open.
  std::function<std::optional<std::string>(const std::string&)> accept;
  std::string complaint{};
};

struct FileRequest {
  enum class Kind { open_file, open_file_or_folder, open_folder, save_file, new_folder };

  std::string title;
  Kind kind = Kind::open_file;
  std::vector<std::string> extensions;  ///< Lower case, with the dot. A name saved without one gets the first.
  std::string folder;
  std::string name;
  std::function<void(const std::string&)> accept;
  /// With this, several files may be chosen.
  std::function<void(const std::vector<std::string>&)> accept_several{};
};

enum class DialogId { commands, shortcuts, preferences, generate, export_levels, library };

class Importer;
class ProjectStarter;
class RulePainter;
class SheetEditor;

using Dialog =
    std::variant<Question, Prompt, FileRequest, ResizePlan, DialogId, std::shared_ptr<Importer>,
                 std::shared_ptr<RulePainter>, std::shared_ptr<ProjectStarter>, std::shared_ptr<SheetEditor>>;

}  // namespace gridwright::editor
