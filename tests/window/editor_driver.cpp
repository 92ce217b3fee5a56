#include "tests/window/editor_driver.hpp"

#include <filesystem>
#include <stdexcept>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

Vec2 centre_of(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }

std::vector<std::string> mouse_move(double x, double y) {
  return {"mousemove", std::to_string(static_cast<int>(x)), std::to_string(static_cast<int>(y))};
}

}  // namespace

void EditorDriver::start(const std::vector<std::string>& arguments) {
  std::filesystem::remove(folder / "report");
  report_ = {};
  pings_ = 0;
  Words command = program;
  command.insert(command.end(), {"--report", folder / "report"});
  if (!offers_guide) command.emplace_back("--no-guide");
  command.insert(command.end(), arguments.begin(), arguments.end());
  editor_ = std::make_unique<Process>(
      command, Words{"DISPLAY=" + display_.name(), "SDL_VIDEODRIVER=x11", "XDG_CONFIG_HOME=" + folder / "config",
                     "XDG_STATE_HOME=" + folder / "state"});
  wait_for("pings", 0);
  // With no window manager, keys go to the window under the pointer.
  perform(mouse_move(640, 8));
}

void EditorDriver::kill() { editor_.reset(); }

int EditorDriver::wait_for_exit() {
  wait_until("the editor to exit", [this] { return !editor_->is_running(); });
  return editor_->wait().status;
}

void EditorDriver::xdotool(const std::vector<std::string>& arguments) const {
  Words command{"xdotool"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  if (Process(command, {"DISPLAY=" + display_.name()}).wait().status != 0)
    throw std::runtime_error(join(command, " ") + " failed");
}

void EditorDriver::set_layout(const std::vector<std::string>& arguments) const {
  Words command{"setxkbmap"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  if (Process(command, {"DISPLAY=" + display_.name()}).wait().status != 0)
    throw std::runtime_error(join(command, " ") + " failed");
}

void EditorDriver::read_report() {
  if (!editor_->is_running())
    throw std::runtime_error("the editor has ended, with status " + std::to_string(editor_->wait().status));
  if (Result<Value> read = read_json_file(folder / "report")) report_ = *std::move(read);
  if (const Value* name = report_.find("lacks_tip")) throw std::runtime_error("no tooltip on " + name->text());
}

void EditorDriver::wait_for(const std::string& key, const Value& value) {
  wait_until(key + " to be " + to_json(value), [&] {
    read_report();
    return report_[key] == value;
  });
}

void EditorDriver::perform(const Words& arguments) {
  xdotool(arguments);
  xdotool({"key", "Pause"});
  wait_for("pings", ++pings_);
}

void EditorDriver::keys(const std::string& names) {
  Words arguments{"key"};
  for (const std::string_view name : split(names, ' ')) arguments.emplace_back(name);
  perform(arguments);
}

void EditorDriver::type(const std::string& text) { perform({"type", "--delay", "2", text}); }

EditorDriver::Words EditorDriver::move_to(const std::string& control) const {
  if (!has(control)) throw std::runtime_error("no control " + control + " among " + to_json(report_["controls"]));
  const Value::List& place = report_["controls"][control].items();
  return mouse_move(place[0].number(), place[1].number());
}

EditorDriver::Words EditorDriver::move_to(Vec2 point, const std::string& view) const {
  const Value::List& board = report_[view].items();
  if (board.empty()) throw std::runtime_error("no " + view + " is showing");
  return mouse_move(board[0].number() + point.x * board[2].number(), board[1].number() + point.y * board[2].number());
}

void EditorDriver::gesture(const Words& from, const Words& to, int button, const std::string& held) {
  Words arguments = from;
  if (!held.empty()) arguments.insert(arguments.end(), {"keydown", held});
  if (!held.empty()) xdotool(std::exchange(arguments, {}));
  arguments.insert(arguments.end(), {"mousedown", std::to_string(button)});
  arguments.insert(arguments.end(), to.begin(), to.end());
  arguments.insert(arguments.end(), {"mouseup", std::to_string(button)});
  if (!held.empty()) arguments.insert(arguments.end(), {"keyup", held});
  perform(arguments);
}

void EditorDriver::point_at(const std::string& control) { perform(move_to(control)); }

void EditorDriver::click(const std::string& control, int button) { gesture(move_to(control), {}, button, ""); }
void EditorDriver::click(Cell cell, int button, const std::string& held) {
  gesture(move_to(centre_of(cell)), {}, button, held);
}
void EditorDriver::drag(Cell from, Cell to, int button, const std::string& held) {
  drag(centre_of(from), centre_of(to), button, held);
}
void EditorDriver::drag(Vec2 from, Vec2 to, int button, const std::string& held) {
  gesture(move_to(from), move_to(to), button, held);
}

void EditorDriver::drag(const std::string& from_control, const std::string& to_control) {
  const Words to = move_to(to_control);
  perform(move_to(from_control));
  perform({"mousedown", "1"});
  perform(to);
  perform({"mouseup", "1"});
}

void EditorDriver::drag_in(const std::string& view, Vec2 from, Vec2 to) {
  gesture(move_to(from, view), move_to(to, view), kLeft, "");
}

void EditorDriver::fill(const std::string& control, const std::string& text) {
  click(control);
  keys("ctrl+a");
  type(text);
  keys("Return");
}

Level EditorDriver::save_and_load() {
  const std::string path = folder / ("saved" + std::to_string(++saves_) + ".json");
  keys("ctrl+shift+s");
  type(path);
  keys("Return");
  return must(load_level(path));
}

}  // namespace gridwright::testing
