#include <algorithm>

#include "app/editor/model/definitions.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/panels/panel.hpp"
#include "app/editor/panels/sharing_row.hpp"
#include "app/editor/ui/field_widget.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/level/own_components.hpp"

namespace gridwright::editor {
namespace {

/// One field of one of the level's own components.
class FieldForm {
 public:
  FieldForm(Ui& ui, std::string component, std::size_t index)
      : ui_(&ui),
        component_(std::move(component)),
        index_(index),
        declaration_(ui.document().level().components[component_]["fields"].items()[index]) {}

  void draw() {
    const std::string& type = declaration_["type"].text();
    const Tip about = form_row("field", "Its name in files, tables and the inspector.", ui_->theme.accent);
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - ui_->px(6)) / 2;
    ImGui::SetNextItemWidth(width);
    if (const auto name = text_field(*ui_, "field.name", about, declaration_["name"].text(), "name"))
      set("name", *name);
    ImGui::SameLine(0, ui_->px(4));
    ImGui::SetNextItemWidth(width);
    if (const auto chosen = choose(*ui_, "field.type", "The kind of value that it holds.", type, own_field_types());
        chosen && own_field_types()[*chosen] != type)
      retype(own_field_types()[*chosen]);
    ImGui::SameLine(0, ui_->px(2));
    if (icon_button(*ui_, icon::kTrash, "field.delete", "Delete this field, and its value in every entity"))
      change([](Value& declaration) { declaration = {}; });

    if (type == "enum") draw_choices();
    if (type == "int" || type == "float") draw_range();
    const Schema* schema = ui_->document().resolver().component(component_);
    const Field* field = schema != nullptr ? schema->find(declaration_["name"].text()) : nullptr;
    if (field != nullptr && field->type != FieldType::link) {
      form_row("default", "The value of an entity that does not set one.");
      if (const auto value = field_widget(*ui_, "field.default", *field, read_field(*field, schema->defaults.data())))
        set("default", *value);
    }
    if (const auto help =
            text_field(*ui_, "field.help", form_row("help", "Shown in the inspector."), declaration_["help"].text()))
      set("help", help->empty() ? Value() : *help);
  }

 private:
  /// Of the declaration as it is by then, since typing takes its last edit back first.
  void change(const std::function<void(Value&)>& edit) const {
    ui_->later([ui = ui_, component = component_, index = index_, edit, gesture = ui_->gesture()] {
      const Value::List& fields = ui->document().level().components[component]["fields"].items();
      if (index >= fields.size()) return;
      Value declaration = fields[index];
      edit(declaration);
      Value without_default = declaration;
      without_default.erase("default");
      // A default that a new range or new choices rule out gives way to them.
      if (set_own_field(ui->document(), component, index, declaration, gesture))
        ui->tell(set_own_field(ui->document(), component, index, without_default, gesture));
    });
  }

  void set(const char* key, const Value& value) const {
    change([key, value](Value& declaration) {
      declaration.set(key, value);
      if (value.is_null()) declaration.erase(key);
    });
  }

  void retype(const std::string& type) const {
    change([type](Value& declaration) {
      for (const char* key : {"default", "min", "max", "choices"}) declaration.erase(key);
      declaration.set("type", type);
      if (type == "enum") declaration.set("choices", Value::list({"first", "second"}));
    });
  }

  void draw_choices() const {
    std::vector<std::string> names;
    for (const Value& choice : declaration_["choices"].items()) names.push_back(choice.text());
    const auto typed =
        text_field(*ui_, "field.choices", form_row("choices", "Separated by commas."), join(names, ", "));
    if (!typed) return;
    Value choices = Value::list();
    for (const std::string_view name : split(*typed, ',')) {
      if (!trim(name).empty()) choices.items().emplace_back(trim(name));
    }
    set("choices", choices);
  }

  void draw_range() const {
    const Tip help = form_row("range", "The least and the greatest value. Leave empty for no limit.");
    const float width = (ImGui::GetContentRegionAvail().x - ui_->px(4)) / 2;
    for (const char* key : {"min", "max"}) {
      if (key == std::string_view("max")) ImGui::SameLine(0, ui_->px(4));
      ImGui::SetNextItemWidth(width);
      const auto typed = text_field(*ui_, std::string("field.") + key, help,
                                    declaration_[key].is_null() ? "" : to_json(declaration_[key]), key);
      if (!typed) continue;
      const Result<Value> number = trim(*typed).empty() ? Value() : parse_json(*typed);
      set(key, number ? *number : *typed);
    }
  }

  Ui* ui_;
  std::string component_;
  std::size_t index_;
  Value declaration_;
};

void add_field(Document& document, const std::string& component) {
  const Value::List& fields = document.level().components[component]["fields"].items();
  const std::string name = fresh_name("value", [&](const std::string& each) {
    return std::ranges::any_of(fields, [&](const Value& field) { return field["name"] == each; });
  });
  set_own_field(document, component, fields.size(), Value::object({{"name", name}, {"type", "int"}}));
}

void draw_component(Ui& ui, const std::string& name, const Value& declaration) {
  Document& document = ui.document();
  const bool is_open =
      fold_header(ui, "own:" + name, name, "Click to show or hide its fields.", true, 2 * ImGui::GetFrameHeight());
  ImGui::SameLine(ImGui::GetContentRegionMax().x - 2 * ImGui::GetFrameHeight());
  if (icon_button(ui, icon::kEdit, "component.rename", "Rename this component")) {
    ui.editor.ask(Prompt{"Rename component", "Name", name, [&document, name](const std::string& to) {
                           return rename_own_component(document, name, to);
                         }});
  }
  ImGui::SameLine(0, 0);
  if (icon_button(ui, icon::kTrash, "component.delete", "Delete this component, from every entity too"))
    ui.later([&document, name] { delete_own_component(document, name); });
  if (is_open) draw_sharing(ui, {.component = name});
  if (!is_open || !begin_form(ui, "fields", 52)) return;
  if (const auto help = text_field(ui, "component.help", form_row("help", "Shown in the inspector."),
                                   declaration["help"].text(), "What it is for")) {
    ui.later([&document, name, help] { set_own_component_help(document, name, *help); });
  }
  for (std::size_t i = 0; i < declaration["fields"].items().size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    FieldForm(ui, name, i).draw();
    ImGui::PopID();
  }
  if (button(ui, "Add field", form_row("", "Adds a whole number, which you can rename and retype.")))
    ui.later([&document, name] { add_field(document, name); });
  ImGui::EndTable();
}

void draw_components_panel(Ui& ui) {
  Document& document = ui.document();
  if (button(ui, "New component...", "Define data of your own, for your own rules and your game to read.")) {
    ui.editor.ask(Prompt{"New component", "Name", "",
                         [&document](const std::string& name) { return add_own_component(document, name); }});
  }
  if (document.level().components.members().empty()) {
    faint(ui,
          "Your own components carry data, such as a tile's number or a sign's text. Define one here, then add it to "
          "entities in the Inspector. Your own rules can test and change its fields, and your game can read them.");
  }
  for (const auto& [name, declaration] : document.level().components.members()) {
    push_id(name);
    draw_component(ui, name, declaration);
    ImGui::PopID();
  }
}

}  // namespace

Panel components_panel() {
  return {"Components", Dock::right, Scope::editing, "Data of your own, for entities to carry.", draw_components_panel};
}

}  // namespace gridwright::editor
