# `ttk` and `balance`. Charts and MPI are each optional.
file(GLOB design_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
find_package(Threads REQUIRED)
target_link_libraries(riposte_cli PRIVATE Threads::Threads)

find_file(CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js)
set(charts "")
if(CHART_JS)
    set(charts ${CHART_JS})
endif()
get_filename_component(charts_folder "${CHART_JS}" DIRECTORY)
add_custom_command(OUTPUT charts.c DEPENDS embed.cmake ${charts} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DOUTPUT=charts.c -DNAME=chart_library -DROOT=${charts_folder}
                           "-DFILES=${charts}" -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(OPEN_MPI QUIET IMPORTED_TARGET ompi-c)
endif()
if(OPEN_MPI_FOUND)
    target_link_libraries(riposte_cli PRIVATE PkgConfig::OPEN_MPI)
    list(FILTER design_sources EXCLUDE REGEX "cluster_absent.c$")
else()
    list(FILTER design_sources EXCLUDE REGEX "cluster_mpi.c$")
endif()
target_sources(riposte_cli PRIVATE ${design_sources} charts.c)
