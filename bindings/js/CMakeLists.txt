# The C interface as a WebAssembly module with none of Emscripten's JavaScript: src/engine.ts has the
# few imports that it needs.
cmake_minimum_required(VERSION 3.20...4.0)
project(chanfast_js LANGUAGES CXX)

string(APPEND CMAKE_CXX_FLAGS " -fwasm-exceptions -msimd128")
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
# The link is not told of it, or Emscripten would build its libraries again as bitcode.
add_compile_options(-flto)
# Linking a trial program would first build a second set of Emscripten's libraries.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
# The shared library is never built, but would otherwise become a second static one of the same name.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)
add_subdirectory(../.. engine EXCLUDE_FROM_ALL)
set_target_properties(chanfast_engine chanfast_capi PROPERTIES POSITION_INDEPENDENT_CODE OFF)

function(optimize level)
  list(TRANSFORM ARGN PREPEND ${chanfast_SOURCE_DIR}/src/cpp/)
  file(GLOB files ${ARGN})
  set_source_files_properties(${files} TARGET_DIRECTORY chanfast_engine
    PROPERTIES COMPILE_OPTIONS ${level})
endfunction()

# These read and score one hand.
optimize(-O3 text/cards.cpp text/lexer.cpp hand/hand.cpp hand/score.cpp capi/values.cpp)
# These play moves, write views and answer batches. All else is built to be as small as it can.
optimize(-Os base/json*.cpp batch/batch.cpp batch/*stag*.cpp batch/kernels/*.cpp bots/planner.cpp bots/rollout.cpp
  bots/features.cpp table/legal.cpp table/state.cpp table/view.cpp)

set(capi_header ${chanfast_SOURCE_DIR}/src/cpp/capi/include/chanfast.h)
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.txt)
chanfast_list_functions(${exports} "_malloc\n_free\n" "_\\1" "")

add_executable(chanfast string.cpp
  $<TARGET_OBJECTS:chanfast_capi> $<TARGET_OBJECTS:chanfast_engine>)
set_target_properties(chanfast PROPERTIES SUFFIX .wasm LINKER_LANGUAGE CXX LINK_DEPENDS ${exports})
target_link_options(chanfast PRIVATE -O1 --no-entry -sEXPORTED_FUNCTIONS=@${exports}
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB LINKER:--stack-first,--compress-relocations,--strip-all)

# Above -O1 the link would do this itself, but with options that conda-forge's Binaryen lacks.
execute_process(COMMAND em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(features simd exception-handling bulk-memory nontrapping-float-to-int multivalue reference-types)
list(TRANSFORM features PREPEND --enable-)
add_custom_command(TARGET chanfast POST_BUILD
  COMMAND ${binaryen}/bin/wasm-opt -Os ${features} chanfast.wasm -o chanfast.wasm)
