# resources/scripts/lock/release.lua is :/scripts/lock/release.lua in both programs.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.lua *.toml *.svg)
add_library(lockscope_resources STATIC)
target_link_libraries(lockscope_resources PUBLIC Qt6::Core)
qt_add_resources(lockscope_resources resources PREFIX / FILES ${files})

# Only the window loads a translation. docs/translation.md says how to keep them up.
if(LOCKSCOPE_WINDOW)
    find_package(Qt6 REQUIRED COMPONENTS LinguistTools)
    set(languages zh_CN)
    foreach(language IN LISTS languages)
        set(scanned ${CMAKE_CURRENT_SOURCE_DIR}/translations/lockscope_${language}.ts)
        set(extra ${CMAKE_CURRENT_SOURCE_DIR}/translations/extra_${language}.ts)
        set(compiled ${CMAKE_CURRENT_BINARY_DIR}/lockscope_${language}.qm)
        add_custom_command(OUTPUT ${compiled}
            COMMAND Qt6::lrelease -silent -nounfinished ${scanned} ${extra} -qm ${compiled}
            DEPENDS ${scanned} ${extra}
            VERBATIM)
        list(APPEND scanned_files ${scanned})
        list(APPEND compiled_files ${compiled})
    endforeach()
    qt_add_resources(lockscope_resources translations
        PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled_files})
    add_custom_target(update-translations
        COMMAND Qt6::lupdate -locations none -no-obsolete -I . core ui app/window -ts ${scanned_files}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        VERBATIM)
endif()
