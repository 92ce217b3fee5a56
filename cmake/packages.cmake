# `cpack` in the build folder makes a .deb and an archive in its packages/.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME gridwright-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_VENDOR "The Gridwright authors")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Level editor, solver and debugger for turn-based grid games")
set(CPACK_PACKAGE_DESCRIPTION "Paint a level, play it on the real engine, prove the fewest actions that win it,
and export it for a game. Has the engine as C and C++ libraries with a CMake package.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/(build[^/]*|\\.cache)/")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(GRIDWRIGHT_EDITOR)
  # The editor opens these as it runs, so dpkg-shlibdeps cannot see them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, fonts-dejavu-core, fonts-font-awesome, fonts-roboto-unhinted")
endif()
# Only a game that links gridwright::engine needs these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "libfmt-dev, libgif-dev, libpugixml-dev, libstb-dev, libzstd-dev, pkg-config, zlib1g-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, python3")
include(CPack)
