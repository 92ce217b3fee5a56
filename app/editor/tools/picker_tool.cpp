#include "app/editor/model/icons.hpp"
#include "app/editor/model/placing.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/tools/tool.hpp"

namespace gridwright::editor {
namespace {

Outcome pick(const ToolContext& context, const Gesture& gesture) {
  const Resolver& resolver = context.document.resolver();
  const Cell cell = gesture.now.cell();
  const Layers visible{.hidden = context.options.layers.hidden};
  const std::optional<Spot> top = spot_under_pointer(context.document, visible, cell);
  if (!top) return {};
  EntitySpec brush = context.document.spec(*top);
  edit_nested(brush, [&](EntitySpec& spec) {
    spec.id.clear();
    edit_links(spec, resolver, [](const Field& field, std::string& target) {
      if (field.mutual) target.clear();
    });
  });
  const std::string hint = "Pick " + piece_label(resolver.resolve(brush));
  return {.cells = {cell}, .brush = std::move(brush), .hint = hint};
}

}  // namespace

Tool picker_tool() {
  return {"picker", "Picker",      "Takes the piece under the pointer as the brush. Alt+click does this with any tool.",
          "I",      icon::kPicker, pick};
}

}  // namespace gridwright::editor
