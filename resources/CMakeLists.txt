# resources/scripts/lock/release.lua is :/scripts/lock/release.lua in both programs.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.lua *.toml *.svg)
add_library(lockscope_resources STATIC)
target_link_libraries(lockscope_resources PUBLIC Qt6::Core)
qt_add_resources(lockscope_resources resources PREFIX / FILES ${files})
