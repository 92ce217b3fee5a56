# Run at install time. Installs the public headers, whatever they include and the mechanisms, with a warning on top of
# all but the first.
# Takes source_dir, staging_dir and destination.
cmake_policy(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/public_headers.cmake)

file(GLOB mechanisms RELATIVE "${source_dir}" "${source_dir}/engine/mechanisms/*.hpp")
set(waiting ${GRIDWRIGHT_PUBLIC_HEADERS} ${mechanisms})
set(seen)
file(REMOVE_RECURSE "${staging_dir}")
while(waiting)
  list(POP_FRONT waiting header)
  if(header IN_LIST seen)
    continue()
  endif()
  list(APPEND seen ${header})
  file(READ "${source_dir}/${header}" text)
  string(REGEX MATCHALL "#include \"engine/[^\"]+" included "${text}")
  list(TRANSFORM included REPLACE "#include \"" "")
  list(APPEND waiting ${included})
  if(NOT header IN_LIST GRIDWRIGHT_PUBLIC_HEADERS)
    string(PREPEND text "// NOT PUBLIC: any release may change or remove it.\n")
  endif()
  file(WRITE "${staging_dir}/${header}" "${text}")
endwhile()

cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
file(INSTALL "${staging_dir}/engine" DESTINATION "${destination}" NO_SOURCE_PERMISSIONS)
