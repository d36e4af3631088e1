# Every example is built as a user would build it, against the public headers alone, and must run to success.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
list(FILTER examples EXCLUDE REGEX "/enet_[a-z]+[.]c$") # a pair, which net.cmake runs together
foreach(source IN LISTS examples)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE riposte)
    add_test(NAME example_${name} COMMAND example_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

set_tests_properties(example_hitscene PROPERTIES PASS_REGULAR_EXPRESSION "now: miss\n.* ago: head of body 1 at 19.88 m")
