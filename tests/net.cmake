# The tests of multiplayer play through the same harness as `riposte run --clients`.
target_sources(test_support PRIVATE ${PROJECT_SOURCE_DIR}/tools/riposte/playtest.c)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tools/riposte)
