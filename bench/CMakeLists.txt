find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)

file(GLOB_RECURSE bench_sources CONFIGURE_DEPENDS *.c)
add_executable(riposte_bench ${bench_sources} ${PROJECT_SOURCE_DIR}/tests/support/brute_force.c
                             ${PROJECT_SOURCE_DIR}/tests/support/battle.c ${PROJECT_SOURCE_DIR}/tools/riposte/playtest.c)
set_target_properties(riposte_bench PROPERTIES OUTPUT_NAME riposte-bench)
target_include_directories(riposte_bench PRIVATE . ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests
                                                 ${PROJECT_SOURCE_DIR}/tools/riposte)
target_include_directories(riposte_bench SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR})
target_link_libraries(riposte_bench PRIVATE riposte ${JANSSON_LIBRARY})
target_compile_definitions(riposte_bench PRIVATE _POSIX_C_SOURCE=200809L SOURCE_DIRECTORY="${PROJECT_SOURCE_DIR}"
                                                 BUILD_DIRECTORY="${CMAKE_BINARY_DIR}"
                                                 RESULTS_FILE="${CMAKE_BINARY_DIR}/bench.json")

# The peers are optional. The code around them may use all that this CPU has.
enable_language(CXX)
set_target_properties(riposte_bench PROPERTIES CXX_STANDARD 23)
set_source_files_properties(hits/embree.cpp PROPERTIES COMPILE_OPTIONS "-march=native;-ffp-contract=fast;-fno-trapping-math")

# A peer may bring a newer C++ runtime than the compiler's, which is found beside it when the program runs.
target_link_options(riposte_bench PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--allow-shlib-undefined>)

find_package(embree 4 QUIET)
if(embree_FOUND)
    target_sources(riposte_bench PRIVATE hits/embree.cpp)
    target_link_libraries(riposte_bench PRIVATE embree)
    target_compile_definitions(riposte_bench PRIVATE HAS_EMBREE)
endif()

# Jolt's own CMake package does not give the settings that conda-forge built it with.
find_path(JOLT_INCLUDE_DIR Jolt/Jolt.h)
find_library(JOLT_LIBRARY Jolt)
if(JOLT_INCLUDE_DIR AND JOLT_LIBRARY AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
    set(jolt_definitions NDEBUG JPH_SHARED_LIBRARY JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM JPH_USE_AVX2
                         JPH_USE_AVX JPH_USE_SSE4_1 JPH_USE_SSE4_2 JPH_USE_LZCNT JPH_USE_TZCNT JPH_USE_F16C)
    set_source_files_properties(hits/jolt.cpp PROPERTIES COMPILE_DEFINITIONS "${jolt_definitions}"
                                COMPILE_OPTIONS "-mavx2;-mbmi;-mpopcnt;-mlzcnt;-mf16c;-fno-rtti")
    target_sources(riposte_bench PRIVATE hits/jolt.cpp)
    target_include_directories(riposte_bench SYSTEM PRIVATE ${JOLT_INCLUDE_DIR})
    target_link_libraries(riposte_bench PRIVATE ${JOLT_LIBRARY})
    target_compile_definitions(riposte_bench PRIVATE HAS_JOLT)
endif()
