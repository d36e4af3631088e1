# Compiler settings for everything in the project.
if((CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
   OR (CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 22))
    message(FATAL_ERROR "Riposte needs GCC 16 or Clang 22, and ${CMAKE_C_COMPILER} is ${CMAKE_C_COMPILER_VERSION}. "
                        "Delete the build folder, and name a newer compiler in CC.")
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

if(MSVC)
    add_compile_options(/W3 /fp:precise /utf-8)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
    # A fused multiply-add rounds once where other CPUs round twice.
    add_compile_options(-ffp-contract=off -fno-math-errno)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
                        "$<$<COMPILE_LANGUAGE:C>:-Wvla;-Wstrict-prototypes;-Wmissing-prototypes>")
    if(RIPOSTE_STRICT)
        add_compile_options(-Werror)
    endif()
endif()

if(RIPOSTE_SANITIZE)
    add_compile_options(-g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()
