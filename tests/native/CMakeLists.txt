# Checks for where Python cannot go: other processors under an emulator, and ThreadSanitizer.
foreach(check check_kernels check_threads)
  add_executable(${check} ${check}.cpp)
  target_link_libraries(${check} PRIVATE chanfast_engine)
endforeach()

if(CHANFAST_SANITIZE MATCHES fuzzer)
  add_executable(fuzz_record fuzz_record.cpp)
  target_link_libraries(fuzz_record PRIVATE chanfast_engine)
  target_link_options(fuzz_record PRIVATE -fsanitize=fuzzer)
endif()
