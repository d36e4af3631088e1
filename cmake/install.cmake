# The shared library, what `cmake --install` installs, and CPack's packages.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(installed riposte)
target_include_directories(riposte PUBLIC $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(RIPOSTE_SHARED)
    # Linked from the static library's objects, so that nothing is compiled twice.
    target_compile_definitions(riposte PRIVATE RP_EXPORTS)
    add_library(riposte_shared SHARED $<TARGET_OBJECTS:riposte>)
    add_library(riposte::shared ALIAS riposte_shared)
    add_dependencies(riposte_shared riposte)
    set_target_properties(riposte_shared PROPERTIES OUTPUT_NAME riposte EXPORT_NAME shared LINKER_LANGUAGE C
                          ARCHIVE_OUTPUT_NAME riposte_shared VERSION ${PROJECT_VERSION}
                          SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    target_include_directories(riposte_shared INTERFACE $<TARGET_PROPERTY:riposte,INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(riposte_shared PRIVATE $<$<BOOL:${UNIX}>:m> $<$<BOOL:${RIPOSTE_YAML}>:${YAML_LIBRARY}>)
    list(APPEND installed riposte_shared)
endif()

if(NOT RIPOSTE_INSTALL)
    return()
endif()

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/riposte)
install(TARGETS ${installed} EXPORT riposte)
install(EXPORT riposte NAMESPACE riposte:: FILE riposte-targets.cmake DESTINATION ${package_directory})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/riposte TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
if(RIPOSTE_TOOLS)
    install(TARGETS riposte_cli)
endif()

configure_file(${CMAKE_CURRENT_LIST_DIR}/riposte-config.cmake.in riposte-config.cmake @ONLY)
write_basic_package_version_file(riposte-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/riposte-config.cmake ${PROJECT_BINARY_DIR}/riposte-config-version.cmake
        DESTINATION ${package_directory})

# The prefix is found from the file's own place, so that an installation can be moved.
file(RELATIVE_PATH up_to_prefix /prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig /prefix)
set(private_libraries -lm)
if(RIPOSTE_YAML)
    string(APPEND private_libraries " -lyaml")
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/riposte.pc.in riposte.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/riposte.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Riposte authors")
set(CPACK_PACKAGE_DESCRIPTION "Hit zones, melee, abilities, effects and inventory, written as YAML rules.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libyaml-dev) # to link the static library
include(CPack)
