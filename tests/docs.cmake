if(TARGET riposte_cli)
    add_test(NAME docs COMMAND /usr/bin/python3 ${CMAKE_CURRENT_LIST_DIR}/docs.py $<TARGET_FILE:riposte_cli> ${CMAKE_C_COMPILER})
    set_tests_properties(docs PROPERTIES LABELS unsanitized)
endif()
