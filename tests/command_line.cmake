if(TARGET riposte_cli)
    foreach(part usage rules scenarios match replays)
        add_test(NAME command_line_${part} COMMAND bash tests/command_line.sh $<TARGET_FILE:riposte_cli> ${part}
                 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    endforeach()
endif()
