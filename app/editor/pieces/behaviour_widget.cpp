#include "app/editor/pieces/guard_widgets.hpp"
#include "app/editor/ui/controls.hpp"
#include "engine/base/text.hpp"
#include "engine/pieces/guards/guards.hpp"

namespace gridwright::editor {
namespace {

using Kind = Behaviour::Kind;
/// The index of each child on the way down from the root.
using NodePath = std::vector<std::size_t>;

/// Conditions and selectors come with one node that waits.
Behaviour fresh(Kind kind, std::size_t word = 0) {
  if (kind == Kind::leaf) return {.deed = static_cast<GuardDeed>(word)};
  return {.kind = kind, .test = static_cast<GuardTest>(word), .children = {Behaviour{}}};
}

/// Keeps as much of what was under the node as its new kind can hold.
void change_kind(Behaviour& node, Behaviour into) {
  if (into.kind == node.kind || (into.kind == Kind::selector && node.kind == Kind::condition)) {
    into.children = std::move(node.children);
  } else if (into.kind != Kind::leaf) {
    into.children = {std::move(node)};
  }
  node = std::move(into);
}

class TreeEditor {
 public:
  TreeEditor(Ui& ui, const Behaviour& tree) : ui_(&ui), tree_(&tree) { draw(tree, nullptr); }

  const std::optional<Behaviour>& edited() const { return edited_; }

 private:
  /// The node being drawn, or one so many levels above it, in a copy of the tree.
  Behaviour& edit(std::size_t levels_up = 0) {
    Behaviour* node = &edited_.emplace(*tree_);
    for (std::size_t depth = 0; depth + levels_up < path_.size(); ++depth) node = &node->children[path_[depth]];
    return *node;
  }

  bool item(const std::string& label, const Tip& help, bool is_enabled = true) {
    return menu_item(*ui_, "node_menu:" + label, label, help, {.is_enabled = is_enabled});
  }

  /// A submenu of nodes, which returns the one chosen.
  std::optional<Behaviour> nodes_menu(const char* label, bool with_leaves = true) {
    std::optional<Behaviour> chosen;
    if (!begin_menu(*ui_, std::string("node_menu:") + label, label)) return chosen;
    const auto offer = [&](const Behaviour& node) {
      if (item(node.text(), std::string(node.help()))) chosen = node;
    };
    for (std::size_t deed = 0; with_leaves && deed < guard_deeds().size(); ++deed) offer(fresh(Kind::leaf, deed));
    if (with_leaves) ImGui::Separator();
    for (std::size_t test = 0; test < guard_tests().size(); ++test) offer(fresh(Kind::condition, test));
    ImGui::Separator();
    offer(fresh(Kind::selector));
    ImGui::EndMenu();
    return chosen;
  }

  bool can_move(const Behaviour* parent, int by) const {
    return parent != nullptr && path_.back() + static_cast<std::size_t>(by) < parent->children.size();
  }
  void move(int by) {
    std::vector<Behaviour>& siblings = edit(1).children;
    std::swap(siblings[path_.back()], siblings[path_.back() + static_cast<std::size_t>(by)]);
  }

  /// A condition cannot do without its `then`.
  bool can_remove(const Behaviour* parent) const {
    return parent != nullptr && (parent->kind == Kind::selector || path_.back() == 1);
  }
  void remove() {
    std::vector<Behaviour>& siblings = edit(1).children;
    siblings.erase(siblings.begin() + static_cast<std::ptrdiff_t>(path_.back()));
  }

  void draw_menu(const Behaviour& node, const Behaviour* parent) {
    if (const auto into = nodes_menu("Change to")) change_kind(edit(), *into);
    if (node.kind == Kind::selector || node.children.size() == 1) {
      if (const auto added = nodes_menu(node.kind == Kind::selector ? "Add inside" : "Add else"))
        edit().children.push_back(*added);
    }
    if (parent != nullptr && parent->kind == Kind::selector) {
      if (const auto added = nodes_menu("Add before")) {
        std::vector<Behaviour>& siblings = edit(1).children;
        siblings.insert(siblings.begin() + static_cast<std::ptrdiff_t>(path_.back()), *added);
      }
    }
    if (auto outer = nodes_menu("Put inside", false)) {
      outer->children = {node};
      edit() = *outer;
    }
    ImGui::Separator();
    if (item("Move up", "Nodes are tried from the top.", can_move(parent, -1))) move(-1);
    if (item("Move down", "Nodes are tried from the top.", can_move(parent, 1))) move(1);
    if (item("Unwrap", "Puts the one node under it in its place.", node.children.size() == 1))
      edit() = node.children.front();
    if (item("Remove", "With all that is under it.", can_remove(parent))) remove();
  }

  void draw_buttons(const Behaviour* parent, const std::string& name, float left) {
    const auto offer = [&](int place, const char* glyph, const char* verb, const char* help) {
      ImGui::SameLine();
      ImGui::SetCursorPosX(left + static_cast<float>(place) * ImGui::GetFrameHeight());
      ImGui::PushStyleColor(ImGuiCol_Text, with_alpha(ui_->theme.faint, 170));
      const bool pressed = icon_button(*ui_, glyph, verb + name, help);
      ImGui::PopStyleColor();
      return pressed;
    };
    if (can_move(parent, -1) && offer(0, icon::kUp, "up:", "Move it up")) move(-1);
    if (can_move(parent, 1) && offer(1, icon::kDown, "down:", "Move it down")) move(1);
    if (can_remove(parent) && offer(2, icon::kClose, "remove:", "Remove it")) remove();
  }

  void draw(const Behaviour& node, const Behaviour* parent) {
    std::string name = "node";
    for (const std::size_t index : path_) name += "." + std::to_string(index);
    std::string label = node.text();
    if (parent != nullptr && parent->kind == Kind::condition) label = (path_.back() == 0 ? "then " : "else ") + label;
    const float buttons_left = ImGui::GetContentRegionMax().x - 3 * ImGui::GetFrameHeight();
    push_id(name);
    ImGui::AlignTextToFramePadding();
    ImGui::PushStyleColor(ImGuiCol_Text,
                          node.kind == Kind::leaf ? ImGui::GetColorU32(ImGuiCol_Text) : ui_->theme.accent);
    const bool clicked = list_row(
        *ui_, name, label, std::string(node.help()) + "\nClick to change it, or to add to the tree.",
        ImGui::IsPopupOpen("menu"), 0, {std::max(1.0F, buttons_left - ImGui::GetCursorPosX() - ui_->px(4)), 0});
    ImGui::PopStyleColor();

    if (clicked || ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::OpenPopup("menu");
    draw_buttons(parent, name, buttons_left);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, spacing_);
    if (ImGui::BeginPopup("menu")) {
      draw_menu(node, parent);
      ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
    ImGui::PopID();

    ImGui::Indent(ui_->px(12));
    for (path_.push_back(0); path_.back() < node.children.size(); ++path_.back())
      draw(node.children[path_.back()], &node);
    path_.pop_back();
    ImGui::Unindent(ui_->px(12));
  }

  Ui* ui_;
  const Behaviour* tree_;
  ImVec2 spacing_{ui_->px(8), ui_->px(5)};  ///< For menus, which the rows' own would cramp.
  NodePath path_;
  std::optional<Behaviour> edited_;
};

std::optional<Value> draw_behaviour(Ui& ui, const Value& before, bool mixed) {
  const Result<Behaviour> tree = Behaviour::parse(before);
  if (!tree) {
    wrapped(printable(tree.error().message), ui.theme.bad);
    return std::nullopt;
  }
  if (mixed) faint(ui, "Their trees differ. A change to this one gives it to all.");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ui.px(4), 0));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ui.px(2), ui.px(2)));
  const TreeEditor editor(ui, *tree);
  ImGui::PopStyleVar(2);
  ImGui::Spacing();
  if (!editor.edited()) return std::nullopt;
  Value value = editor.edited()->to_value();
  const Result<Behaviour> checked = Behaviour::parse(value);
  if (checked) return value;
  ui.editor.notify("Not changed: " + checked.error().message + ".");
  return std::nullopt;
}

}  // namespace

FieldEditor behaviour_editor() { return {schema_of<Guard>().find("behaviour"), draw_behaviour}; }

}  // namespace gridwright::editor
