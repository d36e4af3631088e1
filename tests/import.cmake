# The importer's tests run the command line on models that they generate, in a scratch folder of the build.
if(TARGET riposte_cli AND ASSIMP_INCLUDE_DIR AND ASSIMP_LIBRARY)
    add_library(import_support STATIC import/gltf.c import/harness.c import/puppet.c import/rays.c)
    target_include_directories(import_support SYSTEM PUBLIC ${ASSIMP_INCLUDE_DIR} ${JANSSON_INCLUDE_DIR})
    target_link_libraries(import_support PUBLIC test_support ${ASSIMP_LIBRARY} ${JANSSON_LIBRARY})
    target_compile_definitions(import_support PUBLIC _XOPEN_SOURCE=700 RIPOSTE_CLI="$<TARGET_FILE:riposte_cli>"
                                                     SOURCE_FOLDER="${CMAKE_CURRENT_LIST_DIR}/import")
    foreach(name test_import_assets test_import_files test_import_fit)
        add_executable(${name} import/${name}.c)
        target_link_libraries(${name} PRIVATE import_support)
        add_dependencies(${name} riposte_cli)
        add_test(NAME ${name} COMMAND ${name})
    endforeach()
    set_tests_properties(test_import_assets PROPERTIES SKIP_RETURN_CODE 77)
    set_tests_properties(test_import_assets test_import_fit PROPERTIES LABELS unsanitized) # too slow there
endif()
