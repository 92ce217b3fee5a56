#pragma once

namespace gridwright::testing {

/// The system's ImGui is built without the sanitizers. After this, each of its blocks has guard bytes on both sides,
/// and freeing one whose guards were written to aborts. It must come before ImGui allocates anything.
void guard_imgui_memory();

}  // namespace gridwright::testing
