# Checks for where Python cannot go: other processors under an emulator, and ThreadSanitizer.
foreach(check check_kernels check_threads)
  add_executable(${check} ${check}.cpp)
  target_link_libraries(${check} PRIVATE chanfast_engine)
endforeach()
