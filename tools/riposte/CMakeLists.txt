find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)

add_executable(riposte_cli)
set_target_properties(riposte_cli PROPERTIES OUTPUT_NAME riposte RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(riposte_cli PRIVATE _XOPEN_SOURCE=700)
target_include_directories(riposte_cli PRIVATE .)
target_include_directories(riposte_cli SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR})
target_link_libraries(riposte_cli PRIVATE riposte ${JANSSON_LIBRARY})

set(games ${PROJECT_SOURCE_DIR}/games)
file(GLOB embedded CONFIGURE_DEPENDS ${games}/arena/*.yaml ${games}/starter/*.yaml)
add_custom_command(OUTPUT embedded.c DEPENDS embed.cmake ${embedded} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DOUTPUT=embedded.c -DNAME=embedded_files -DROOT=${games} "-DFILES=${embedded}"
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c scenario/*.c)
target_sources(riposte_cli PRIVATE ${sources} embedded.c)

# Stands in for a subcommand whose library was not found, and names the Debian package to install.
function(absent_subcommand name package)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/absent.c.in absent_${name}.c @ONLY)
    target_sources(riposte_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/absent_${name}.c)
endfunction()

# A subcommand with a folder of its own adds its sources and libraries there, in a subcommand.cmake.
file(GLOB parts CONFIGURE_DEPENDS */subcommand.cmake)
foreach(part IN LISTS parts)
    include(${part})
endforeach()
