if(TARGET riposte_cli)
    set(parts ttk balance resume progress)
    find_program(OPEN_MPI_RUN mpirun.openmpi)
    if(OPEN_MPI_RUN AND OPEN_MPI_FOUND AND NOT RIPOSTE_SANITIZE)
        list(APPEND parts ranks)
    endif()
    foreach(part IN LISTS parts)
        add_test(NAME design_tools_${part} COMMAND bash tests/design_tools.sh $<TARGET_FILE:riposte_cli> ${part}
                 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    endforeach()
    set_tests_properties(design_tools_progress PROPERTIES LABELS unsanitized) # too slow there
endif()
