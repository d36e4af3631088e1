find_library(CMOCKA_LIBRARY cmocka REQUIRED)

# Each test_NAME.c is a program. All share support/, and may include the library's private headers.
file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC riposte ${CMOCKA_LIBRARY})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)

file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS programs)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# Tests that need more than that register themselves, each in a NAME.cmake.
file(GLOB others CONFIGURE_DEPENDS *.cmake)
foreach(other IN LISTS others)
    include(${other})
endforeach()
