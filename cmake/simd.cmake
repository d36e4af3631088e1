# Only these two files may use the wider x86 instructions; the library asks the CPU before it calls into them. A file
# that is built without its flags leaves its path out.
set(simd_directory ${PROJECT_SOURCE_DIR}/src/geometry/simd)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64|i.86)$" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64"
   AND NOT CMAKE_C_COMPILER_TARGET MATCHES "wasm")
    if(MSVC)
        set(avx2_flags /arch:AVX2)
        set(avx512_flags /arch:AVX512)
    else()
        set(avx2_flags -mavx2)
        set(avx512_flags -mavx512f -mavx512dq -mavx512vl)
    endif()
    # On x86 GCC leaves each chain of arithmetic whole, and sixteen registers' worth of them overfill the CPU's window.
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        list(APPEND avx2_flags -fschedule-insns -fsched-pressure)
    endif()
    # MinGW's GCC cannot align its stack for these registers, yet spills them with instructions that need it aligned.
    if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
        list(APPEND avx512_flags -Wa,-muse-unaligned-vector-move)
    endif()
    set_source_files_properties(${simd_directory}/avx2.c PROPERTIES COMPILE_OPTIONS "${avx2_flags}")
    set_source_files_properties(${simd_directory}/avx512.c PROPERTIES COMPILE_OPTIONS "${avx512_flags}")
endif()

# The kernels keep small arrays in registers only once their loops are unrolled, which GCC's -O2 does not do.
if(NOT MSVC)
    file(GLOB simd_sources ${simd_directory}/*.c)
    set_property(SOURCE ${simd_sources} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:RelWithDebInfo>:-O3>)
endif()
