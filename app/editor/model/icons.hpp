#pragma once

/// Characters of the Font Awesome 4 font, which the editor merges into its own.
namespace gridwright::editor::icon {

inline constexpr const char* kAdd = "\uf067";
inline constexpr const char* kBack = "\uf060";
inline constexpr const char* kBan = "\uf05e";
inline constexpr const char* kBolt = "\uf0e7";
inline constexpr const char* kBookmark = "\uf02e";
inline constexpr const char* kBreakpoint = "\uf111";
inline constexpr const char* kBrush = "\uf1fc";
inline constexpr const char* kCheck = "\uf00c";
inline constexpr const char* kChecked = "\uf14a";
inline constexpr const char* kCheckedOutline = "\uf046";
inline constexpr const char* kClose = "\uf00d";
inline constexpr const char* kCompare = "\uf0db";
inline constexpr const char* kCopy = "\uf0c5";
inline constexpr const char* kDown = "\uf063";
inline constexpr const char* kDrop = "\uf043";
inline constexpr const char* kEdit = "\uf040";
inline constexpr const char* kEnd = "\uf050";
inline constexpr const char* kEraser = "\uf12d";
inline constexpr const char* kError = "\uf057";
inline constexpr const char* kFile = "\uf016";
inline constexpr const char* kFit = "\uf0b2";
inline constexpr const char* kFlag = "\uf024";
inline constexpr const char* kFlask = "\uf0c3";
inline constexpr const char* kFolder = "\uf07b";
inline constexpr const char* kForward = "\uf061";
inline constexpr const char* kGem = "\uf219";
inline constexpr const char* kHidden = "\uf070";
inline constexpr const char* kHome = "\uf015";
inline constexpr const char* kLeftRight = "\uf07e";
inline constexpr const char* kLine = "\uf068";
inline constexpr const char* kLink = "\uf0c1";
inline constexpr const char* kLocked = "\uf023";
inline constexpr const char* kMore = "\uf141";
inline constexpr const char* kNext = "\uf0da";
inline constexpr const char* kOpen = "\uf07c";
inline constexpr const char* kPause = "\uf04c";
inline constexpr const char* kPicker = "\uf1fb";
inline constexpr const char* kPin = "\uf08d";
inline constexpr const char* kPlay = "\uf04b";
inline constexpr const char* kPointer = "\uf245";
inline constexpr const char* kPortal = "\uf192";
inline constexpr const char* kPrevious = "\uf0d9";
inline constexpr const char* kRandom = "\uf074";
inline constexpr const char* kRedo = "\uf01e";
inline constexpr const char* kRestart = "\uf049";
inline constexpr const char* kRunBack = "\uf04a";
inline constexpr const char* kRunOn = "\uf04e";
inline constexpr const char* kSave = "\uf0c7";
inline constexpr const char* kShown = "\uf06e";
inline constexpr const char* kSquare = "\uf0c8";
inline constexpr const char* kSquareOutline = "\uf096";
inline constexpr const char* kStar = "\uf005";
inline constexpr const char* kStarOutline = "\uf006";
inline constexpr const char* kStop = "\uf04d";
inline constexpr const char* kSwap = "\uf0ec";
inline constexpr const char* kTarget = "\uf05b";
inline constexpr const char* kTiles = "\uf00a";
inline constexpr const char* kTopBottom = "\uf07d";
inline constexpr const char* kTrash = "\uf014";
inline constexpr const char* kTrophy = "\uf091";
inline constexpr const char* kUndo = "\uf0e2";
inline constexpr const char* kUnlocked = "\uf09c";
inline constexpr const char* kUp = "\uf062";
inline constexpr const char* kVertices = "\uf247";
inline constexpr const char* kWand = "\uf0d0";
inline constexpr const char* kWarning = "\uf071";
inline constexpr const char* kWhy = "\uf059";
inline constexpr const char* kZoomIn = "\uf00e";
inline constexpr const char* kZoomOut = "\uf010";

}  // namespace gridwright::editor::icon
