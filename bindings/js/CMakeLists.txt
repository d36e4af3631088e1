# The WebAssembly module. Configure it with cmake/toolchains/wasm.cmake, after `npm run generate`.
cmake_minimum_required(VERSION 4.4)
project(riposte_wasm C)

set(RIPOSTE_YAML OFF CACHE BOOL "")
add_subdirectory(../.. riposte)
target_compile_definitions(riposte PRIVATE RP_EXPORTS)

add_executable(module generated/glue.c $<TARGET_OBJECTS:riposte>)
add_dependencies(module riposte)
target_include_directories(module PRIVATE ../../include)
target_link_options(module PRIVATE -mexec-model=reactor
                    LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all,--stack-first,-z,stack-size=1048576
                    LINKER:--max-memory=2147483648)
set_target_properties(module PROPERTIES OUTPUT_NAME riposte SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist)
