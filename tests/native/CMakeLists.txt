# Checks for where Python cannot go: other processors under an emulator, and ThreadSanitizer.
foreach(check check_kernels check_threads)
  add_executable(${check} ${check}.cpp)
  target_link_libraries(${check} PRIVATE chanfast_engine)
endforeach()

if(CHANFAST_SANITIZE MATCHES fuzzer)
  foreach(fuzzer fuzz_moves fuzz_record fuzz_text)
    add_executable(${fuzzer} ${fuzzer}.cpp)
    target_link_libraries(${fuzzer} PRIVATE chanfast_engine)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
