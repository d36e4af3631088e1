find_path(WEBSOCKETS_INCLUDE_DIR libwebsockets.h)
find_library(WEBSOCKETS_LIBRARY websockets)

if(WEBSOCKETS_INCLUDE_DIR AND WEBSOCKETS_LIBRARY)
    # The page is embedded, so there is no folder on disk to serve more of than was meant.
    set(page ${PROJECT_SOURCE_DIR}/web/dist)
    file(GLOB_RECURSE page_files CONFIGURE_DEPENDS ${page}/*)
    add_custom_command(OUTPUT page.c DEPENDS embed.cmake ${page_files} VERBATIM
                       COMMAND ${CMAKE_COMMAND} -DOUTPUT=page.c -DNAME=page_files -DROOT=${page} "-DFILES=${page_files}"
                               -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
    file(GLOB serve_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
    target_sources(riposte_cli PRIVATE ${serve_sources} page.c)
    target_include_directories(riposte_cli SYSTEM PRIVATE ${WEBSOCKETS_INCLUDE_DIR})
    target_link_libraries(riposte_cli PRIVATE ${WEBSOCKETS_LIBRARY})
else()
    absent_subcommand(serve libwebsockets-dev)
endif()
