file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)

add_library(riposte STATIC ${sources})
add_library(riposte::riposte ALIAS riposte)
include(${CMAKE_CURRENT_LIST_DIR}/simd.cmake)
set_target_properties(riposte PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_include_directories(riposte PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_compile_definitions(riposte PRIVATE RP_VERSION="${PROJECT_VERSION}")
if(UNIX)
    target_link_libraries(riposte PUBLIC m)
endif()

# The world builds many records of a few hundred bytes, a field at a time. On x86, GCC would clear each with a string
# instruction that is slow to start, and read neighbouring fields back as one vector, which waits for their stores.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(world_sources ${sources})
    list(FILTER world_sources EXCLUDE REGEX "/src/geometry/.*[.]c$")
    set_property(SOURCE ${world_sources} APPEND PROPERTY COMPILE_OPTIONS -mtune=skylake -fno-tree-slp-vectorize)
endif()

if(RIPOSTE_YAML)
    find_path(YAML_INCLUDE_DIR yaml.h REQUIRED)
    find_library(YAML_LIBRARY yaml REQUIRED)
    target_include_directories(riposte SYSTEM PRIVATE ${YAML_INCLUDE_DIR})
    target_link_libraries(riposte PRIVATE $<BUILD_INTERFACE:${YAML_LIBRARY}> $<INSTALL_INTERFACE:riposte::yaml>)
    target_compile_definitions(riposte PRIVATE RP_HAS_YAML)
endif()
