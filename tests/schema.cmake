if(TARGET riposte_cli)
    add_test(NAME schema COMMAND /usr/bin/python3 tests/schema.py $<TARGET_FILE:riposte_cli>
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
