# What `cmake --install` puts where. Nothing installed holds an absolute path, so the whole tree can be moved.
include(CMakePackageConfigHelpers)

set(data_dir ${CMAKE_INSTALL_DATADIR}/gridwright)
set(include_dir ${CMAKE_INSTALL_INCLUDEDIR}/gridwright)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridwright)

# Each has its own file of targets, so that a game can find the runtime without the libraries that the tools need.
foreach(library runtime engine)
  if(TARGET gridwright_${library})
    install(TARGETS gridwright_${library} EXPORT gridwright-${library} INCLUDES DESTINATION ${include_dir})
    install(EXPORT gridwright-${library} NAMESPACE gridwright:: DESTINATION ${package_dir})
  endif()
endforeach()
if(TARGET gridwright_shared)
  install(TARGETS gridwright_shared EXPORT gridwright-c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT gridwright-c NAMESPACE gridwright:: DESTINATION ${package_dir})
  install(FILES engine/c/gridwright.h TYPE INCLUDE)
endif()
install(CODE "
  block(PROPAGATE CMAKE_INSTALL_MANIFEST_FILES)
    set(source_dir [[${PROJECT_SOURCE_DIR}]])
    set(staging_dir [[${PROJECT_BINARY_DIR}/installed-headers]])
    set(destination [[${include_dir}]])
    include([[${CMAKE_CURRENT_LIST_DIR}/install_headers.cmake]])
  endblock()")

# Public headers stay compatible, so any later version will do.
write_basic_package_version_file(gridwright-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/gridwright-config.cmake cmake/tool_dependencies.cmake
              ${PROJECT_BINARY_DIR}/gridwright-config-version.cmake DESTINATION ${package_dir})

install(DIRECTORY assets levels DESTINATION ${data_dir} PATTERN sources EXCLUDE)
install(DIRECTORY bindings/csharp bindings/lua DESTINATION ${data_dir}/bindings PATTERN "*.globalconfig" EXCLUDE)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY examples TYPE DOC PATTERN "build*" EXCLUDE)

if(GRIDWRIGHT_CLI)
  install(TARGETS gridwright)
endif()
if(GRIDWRIGHT_EDITOR)
  # An ImGui from outside the system's folders, such as conda-forge's, must still be found after installing.
  set_target_properties(gridwright-editor PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS gridwright-editor)
  set(icons ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor)
  install(FILES app/editor/gridwright-editor.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
  install(FILES assets/icon.png DESTINATION ${icons}/128x128/apps RENAME gridwright.png)
  install(FILES assets/sources/icon.svg DESTINATION ${icons}/scalable/apps RENAME gridwright.svg)
endif()
