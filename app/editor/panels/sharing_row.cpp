#include "app/editor/panels/sharing_row.hpp"

#include "app/editor/model/sharing.hpp"
#include "app/editor/ui/controls.hpp"

namespace gridwright::editor {

bool draw_sharing(Ui& ui, const Declared& declared) {
  Document& document = ui.document();
  if (document.project() == nullptr) return false;
  const auto offer = [&](const char* name, const char* label, const char* help,
                         void (*act)(Document&, const Declared&)) {
    if (sized_button(ui, name, label, help)) ui.later([&document, declared, act] { act(document, declared); });
  };
  if (is_shared(document.level(), declared)) {
    faint(ui, "Shared: changes here reach every level of the project.");
    offer("sharing.vary", "Vary in this level", "Gives this level its own version. The others keep the project's.",
          vary_definition);
  } else if (is_variation(document.level(), declared)) {
    faint(ui, "This level's version of the project's. Changes here stay in this level.");
    offer("sharing.drop", "Use the project's", "Drops this level's version.", use_projects_definition);
    same_line_if_fits(button_width("Share this one"));
    offer("sharing.share", "Share this one", "Makes this version the project's, for every level.", share_definition);
  } else if (!declared.prefab.empty() && document.level().find_prefab(declared.prefab) == nullptr) {
    faint(ui, "Built in. If you change it, the change reaches every level of the project.");
  } else {
    faint(ui, "Only this level has it.");
    offer("sharing.share", "Share with the project", "Gives it to every level.", share_definition);
  }
  return true;
}

}  // namespace gridwright::editor
