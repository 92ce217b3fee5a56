# Gridwright's dependencies as static libraries for Windows, with only the parts that it uses. SOURCES has a folder for
# each of Debian's source packages. Libraries that are only headers are the same on any system, and are copied.
cmake_minimum_required(VERSION 3.25)
project(dependencies LANGUAGES C CXX)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(host_headers /usr/include)

foreach(package freetype fribidi giflib imgui libsdl2 libzstd pugixml)
  file(GLOB ${package} ${SOURCES}/${package}-*)
  install(FILES ${${package}}/debian/copyright DESTINATION licences RENAME ${package}.txt)
endforeach()

# Installs a target for find_package(name).
function(cmake_package name)
  install(TARGETS ${name} EXPORT ${name} INCLUDES DESTINATION include ${ARGN})
  install(EXPORT ${name} NAMESPACE ${name}:: DESTINATION lib/cmake/${name} FILE ${name}Config.cmake)
endfunction()

# Installs a target for pkg-config.
function(pkg_config_package name target headers)
  install(TARGETS ${target})
  file(WRITE ${PROJECT_BINARY_DIR}/${name}.pc "Name: ${name}\nDescription:\nVersion: 0\n"
       "Cflags: -I\${pcfiledir}/../../${headers} ${ARGN}\nLibs: -L\${pcfiledir}/.. -l${target}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

foreach(name fmt nlohmann_json CLI11)
  add_library(${name} INTERFACE)
  cmake_package(${name})
endforeach()
file(COPY ${host_headers}/stb DESTINATION headers)
install(DIRECTORY ${host_headers}/fmt ${host_headers}/nlohmann ${host_headers}/CLI ${host_headers}/stb TYPE INCLUDE)
include_directories(${PROJECT_BINARY_DIR}/headers ${PROJECT_BINARY_DIR}/headers/stb)

add_library(stb STATIC)
foreach(part image image_write image_resize rect_pack truetype)
  string(TOUPPER ${part} macro)
  file(CONFIGURE OUTPUT stb_${part}.c CONTENT "#define STB_${macro}_IMPLEMENTATION\n#include <stb_${part}.h>\n")
  target_sources(stb PRIVATE ${PROJECT_BINARY_DIR}/stb_${part}.c)
endforeach()
# As in Debian's own build, and so that the two agree on who defines the packer's types.
set_source_files_properties(${PROJECT_BINARY_DIR}/stb_truetype.c PROPERTIES COMPILE_OPTIONS "-include;stb_rect_pack.h")
pkg_config_package(stb stb include/stb)

set(sources dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c)
list(TRANSFORM sources PREPEND ${giflib}/)
add_library(gif STATIC ${sources})
install(TARGETS gif)
install(FILES ${giflib}/gif_lib.h TYPE INCLUDE)

add_library(pugixml STATIC ${pugixml}/src/pugixml.cpp)
cmake_package(pugixml)
install(FILES ${pugixml}/src/pugixml.hpp ${pugixml}/src/pugiconfig.hpp TYPE INCLUDE)

file(GLOB sources ${libzstd}/lib/common/*.c ${libzstd}/lib/decompress/*.c)
add_library(zstd STATIC ${sources})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE DYNAMIC_BMI2=0 ZSTD_TRACE=0)
pkg_config_package(libzstd zstd include)
install(FILES ${libzstd}/lib/zstd.h ${libzstd}/lib/zstd_errors.h TYPE INCLUDE)

set(sources base/ftbase.c base/ftbitmap.c base/ftdebug.c base/ftinit.c base/ftmm.c base/ftsystem.c autofit/autofit.c
            cff/cff.c gzip/ftgzip.c psaux/psaux.c pshinter/pshinter.c psnames/psnames.c sfnt/sfnt.c smooth/smooth.c
            truetype/truetype.c)
list(TRANSFORM sources PREPEND ${freetype}/src/)
add_library(freetype STATIC ${sources})
file(CONFIGURE OUTPUT headers/modules.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
target_include_directories(freetype PRIVATE ${freetype}/include)
target_compile_definitions(freetype PRIVATE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<modules.h>")
pkg_config_package(freetype2 freetype include)
install(DIRECTORY ${freetype}/include/ TYPE INCLUDE)

# Its release comes with the Unicode tables already made.
file(GLOB sources ${fribidi}/lib/*.c)
add_library(fribidi STATIC ${sources})
file(COPY ${host_headers}/fribidi DESTINATION headers)
target_include_directories(fribidi PRIVATE ${fribidi}/lib ${PROJECT_BINARY_DIR}/headers/fribidi)
target_compile_definitions(fribidi PRIVATE FRIBIDI_LIB_STATIC HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE STDC_HEADERS)
pkg_config_package(fribidi fribidi include/fribidi -DFRIBIDI_LIB_STATIC)
install(DIRECTORY ${host_headers}/fribidi TYPE INCLUDE)

foreach(part AUDIO DIRECTX FILESYSTEM HAPTIC HIDAPI JOYSTICK LOCALE MISC OFFSCREEN OPENGLES POWER RENDER SENSOR SHARED
             TEST VULKAN WASAPI XINPUT)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
set(SDL2_DISABLE_INSTALL OFF CACHE BOOL "")
add_subdirectory(${libsdl2} sdl)

set(sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp
            backends/imgui_impl_sdl.cpp misc/cpp/imgui_stdlib.cpp)
list(TRANSFORM sources PREPEND ${imgui}/)
add_library(imgui STATIC ${sources})
target_include_directories(imgui PRIVATE ${imgui} ${libsdl2}/include)
target_link_libraries(imgui INTERFACE imm32)
cmake_package(imgui include/imgui)
install(DIRECTORY ${host_headers}/imgui TYPE INCLUDE)
