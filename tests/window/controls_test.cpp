#include "app/editor/ui/controls.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <regex>

#include "app/editor/platform/input.hpp"
#include "app/editor/platform/window.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

/// A call of one of ImGui's controls, of a function that takes a format, or of one that takes a name as an id.
bool is_raw_call(const std::string& line) {
  static const std::regex call(
      R"(ImGui::(\w*Button|Checkbox\w*|Selectable|MenuItem|BeginMenu|\w*Combo|\w*ListBox|Input\w+|Drag\w+|V?Slider\w+|)"
      R"(Color(Edit|Picker)\d|CollapsingHeader|TreeNode\w*|BeginTabItem|TableHeader|(Begin|Set)\w*Tooltip|)"
      R"(Text(V|Colored|Disabled|Wrapped|Link\w*)?|(Label|Bullet|Log|Separator)Text)\(|ImGui::PushID\(.*c_str)");
  if (line.find("ImGui::") == std::string::npos || line.find("ImGui::EndCombo") != std::string::npos) return false;
  return std::regex_search(line, call);
}

TEST(Controls, AreAllDrawnByTheFunctionsThatDemandATooltip) {
  std::set<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("app/editor"))) {
    if (!entry.is_regular_file()) continue;
    const std::string source = must(read_file(entry.path()));
    for (const std::string_view line : split(source, '\n')) {
      if (is_raw_call(std::string(line))) files.insert(entry.path().filename());
    }
  }
  EXPECT_THAT(files, ::testing::ElementsAre("controls.cpp", "labels.cpp", "tooltip.cpp"));
}

/// A window in this process, to draw single controls in.
class LoneControls : public ::testing::Test {
 protected:
  static std::unique_ptr<editor::Window> open_on(const VirtualDisplay& display) {
    setenv("DISPLAY", display.name().c_str(), 1);
    return must(editor::Window::open({800, 600}));
  }

  /// The text that ImGui renders, without the marks of no width that keep "#" from "#".
  std::string rendered(const std::function<void()>& draw) {
    const std::string log = folder / "log";
    std::filesystem::remove(log);
    editor::Window::begin_frame({});
    ImGui::SetNextWindowSize({800, 600});
    ImGui::Begin("test");
    ImGui::LogToFile(0, log.c_str());
    draw();
    ImGui::LogFinish();
    ImGui::End();
    ImGui::Render();
    return std::regex_replace(must(read_file(log)), std::regex("\u200b"), "");
  }

  TemporaryFolder folder;
  VirtualDisplay display;
  std::unique_ptr<editor::Window> window = open_on(display);
  editor::Editor model{{folder.path(), folder.path(), {}, {}}, standard_catalog()};
  editor::Ui ui{model};
};

TEST_F(LoneControls, ShowANameAsItIs) {
  using namespace editor;
  bool is_on = false;
  const std::vector<std::function<void(const std::string&)>> controls{
      [&](const std::string& name) { wrapped(as_line(name)); },
      [&](const std::string& name) { heading(ui, name); },
      [&](const std::string& name) { button(ui, name, "tip"); },
      [&](const std::string& name) { check_box(ui, name, name, "tip", is_on); },
      [&](const std::string& name) { list_row(ui, name, name, "tip"); },
      [&](const std::string& name) { menu_item(ui, name, name, "tip"); },
      [&](const std::string& name) { fold_header(ui, name, name, "tip", true, 0); },
      [&](const std::string& name) { choose(ui, name, "tip", name, {}); }};
  const std::vector<std::pair<std::string, std::string>> names{{"100%s%n%d", "100%s%n%d"},
                                                               {"a##b###c#", "a##b###c#"},
                                                               {std::string("a\nb\0c", 5), "a?b?c"},
                                                               {std::string(1'000'000, 'i'), "i\u2026"}};
  for (std::size_t i = 0; i < controls.size(); ++i) {
    for (const auto& name : names) {
      const std::string shown = rendered([&] { controls[i](name.first); });
      EXPECT_THAT(shown, ::testing::HasSubstr(name.second)) << "control " << i;
      EXPECT_LT(shown.size(), 300U) << "control " << i;
    }
  }
}

TEST_F(LoneControls, ReportOneWhoseTooltipIsEmpty) {
  ui.is_reporting = true;
  rendered([&] { editor::button(ui, "Silent", std::string()); });
  EXPECT_EQ(ui.report["lacks_tip"].text(), "Silent");
}

TEST(Shortening, KeepsBothEndsAndWholeCharacters) {
  EXPECT_EQ(editor::shortened("яяяя", 5), "яяяя");
  EXPECT_EQ(editor::shortened("абвгдежзик", 7), "абвг\u2026ик");
}

TEST(OddNames, AreToldApartInEveryPanel) {
  const std::string one = "a###same %s%n";
  const std::string two = "b###same %s%n";
  const std::string endless = "line\nbreak" + std::string(50'000, 'W');
  Level level = make_level({4, 1});
  level.name = level.message = endless;
  level.objective = {"exit"};
  EntitySpec hero = EntitySpec::of("agent").named(one);
  for (const std::string& name : {one, two}) {
    level.components.set(name, must(parse_json(R"({"fields": [{"name": "n", "type": "int"}]})")));
    level.prefabs.push_back({name, EntitySpec::of("coin")});
    hero.add(name);
  }
  level.prefabs.push_back({endless, EntitySpec::of("key")});
  level.board.add({0, 0}, hero);
  level.board.add({1, 0}, EntitySpec::of(endless));
  level.board.add({3, 0}, EntitySpec::of("exit"));

  EditorDriver editor;
  editor.start({editor.folder.write("odd ##%s.json", write_level(level))});
  const auto visit_every_panel = [&] {
    const Value controls = editor.report()["controls"];
    for (const Value::Member& control : controls.members()) {
      if (control.key.starts_with("panel:") && control.key != "panel:Playtests") editor.click(control.key);
    }
    // Last, as it takes the whole column.
    if (editor.has("panel:Playtests")) editor.click("panel:Playtests");
  };
  editor.keys("s");
  editor.click(Cell{1, 0});
  visit_every_panel();
  editor.click("panel:Components");
  editor.click("own:" + one);
  EXPECT_TRUE(editor.has("Add field")) << "folding one component must not fold the other";
  editor.click("own:" + two);
  EXPECT_FALSE(editor.has("Add field"));
  editor.wait_for("minimum", 3);
  editor.keys("F3 Right e");
  EXPECT_TRUE(editor.has("play.restart")) << "the message must leave room for the buttons";
  visit_every_panel();
  editor.keys("Right Right");
  EXPECT_EQ(editor.report()["status"].text(), "won");
}

}  // namespace
}  // namespace gridwright::testing
