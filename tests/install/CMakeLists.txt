# A user's project: it gets Riposte from an installation, or with REPOSITORY from git.
cmake_minimum_required(VERSION 4.4)
project(consumer C CXX)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(riposte GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(riposte)
else()
    find_package(riposte 0.1 REQUIRED)
    add_executable(game_shared first_shot.c)
    target_link_libraries(game_shared PRIVATE riposte::shared)
endif()

add_executable(game first_shot.c)
set_target_properties(game PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF) # all that the headers ask for
target_link_libraries(game PRIVATE riposte::riposte)
add_executable(game_cpp consumer.cpp)
target_compile_options(game_cpp PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(game_cpp PRIVATE riposte::riposte)
