# The tests of multiplayer play through the same harness as `riposte run --clients`.
target_sources(test_support PRIVATE ${PROJECT_SOURCE_DIR}/tools/riposte/playtest.c)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tools/riposte)

# A simulated minute. `build/tests/net_soak 30` plays thirty.
add_executable(net_soak net/soak.c)
target_link_libraries(net_soak PRIVATE test_support)
add_test(NAME net_soak COMMAND net_soak 1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(net_soak PROPERTIES LABELS unsanitized)

add_test(NAME run_with_clients COMMAND riposte_cli run --clients 6 --ping 200 --loss 5 --seconds 20)
set_tests_properties(run_with_clients PROPERTIES PASS_REGULAR_EXPRESSION "Views equal to the server's +6 of 6")
add_test(NAME sync_test_with_clients COMMAND riposte_cli run --clients 4 --ping 300 --seconds 6 --sync-test)

# Its fighters hold no items.
add_test(NAME run_counts_abilities COMMAND riposte_cli run ${PROJECT_SOURCE_DIR}/games/heroes/game.yaml --clients 2 --seconds 10)
set_tests_properties(run_counts_abilities PROPERTIES PASS_REGULAR_EXPRESSION "Abilities that the server ran too +[1-9]")

# Knights lock on to the dying, and soldiers are caught in their own blasts.
foreach(seed 1 3 5)
    add_test(NAME undisturbed_bots_${seed} COMMAND riposte_cli run --clients 8 --ping 200 --loss 5 --seed ${seed})
    set_tests_properties(undisturbed_bots_${seed} PROPERTIES PASS_REGULAR_EXPRESSION "the player\n  Corrections +0\n")
endforeach()

find_library(ENET_LIBRARY enet REQUIRED)
foreach(side server client)
    add_executable(enet_${side} ${PROJECT_SOURCE_DIR}/examples/enet_${side}.c)
    target_link_libraries(enet_${side} PRIVATE riposte ${ENET_LIBRARY})
endforeach()
add_test(NAME example_enet COMMAND tests/net/enet.sh $<TARGET_FILE:enet_server> $<TARGET_FILE:enet_client>
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
