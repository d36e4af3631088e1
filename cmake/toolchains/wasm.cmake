# WebAssembly with SIMD, from Debian's clang-22, lld-22, wasi-libc and libclang-rt-22-dev-wasm32.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_SYSROOT /usr)
set(CMAKE_C_FLAGS_INIT -msimd128)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
