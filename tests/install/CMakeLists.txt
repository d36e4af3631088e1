# A user's project: it gets Riposte from an installation, or with REPOSITORY from git.
cmake_minimum_required(VERSION 3.18)
project(consumer C CXX)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(riposte GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(riposte)
else()
    find_package(riposte 0.1 REQUIRED)
    add_executable(from_shared first_shot.c)
    target_link_libraries(from_shared PRIVATE riposte::shared)
endif()

add_executable(from_c first_shot.c)
target_link_libraries(from_c PRIVATE riposte::riposte)
add_executable(from_cpp consumer.cpp)
target_compile_options(from_cpp PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(from_cpp PRIVATE riposte::riposte)
