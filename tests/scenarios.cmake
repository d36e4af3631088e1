# Every rules file under games/ and tests/scenarios/ that has `tests` runs three ways: as it is, restored from a
# snapshot on every tick, and saved and loaded on every tick.
if(TARGET riposte_cli)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/games/*.yaml
         ${PROJECT_SOURCE_DIR}/tests/scenarios/*.yaml)
    foreach(file IN LISTS files)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
        file(STRINGS ${PROJECT_SOURCE_DIR}/${file} has_tests REGEX "^tests:")
        if(has_tests)
            foreach(way "" --restore --save)
                add_test(NAME ${file}${way} COMMAND riposte_cli test ${file} ${way}
                         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
            endforeach()
        endif()
    endforeach()
endif()
