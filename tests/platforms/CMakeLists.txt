# The library without libyaml, and one program, for any compiler: see `run`.
cmake_minimum_required(VERSION 4.4)
project(riposte_platforms LANGUAGES C)

set(RIPOSTE_YAML OFF CACHE BOOL "")
add_subdirectory(../.. riposte)

add_executable(digests digests.c)
target_compile_features(digests PRIVATE c_std_23)
target_include_directories(digests PRIVATE ../../src)
target_link_libraries(digests PRIVATE riposte)
