# The jar's native library: the engine, and the glue from chanfast.Native to its C interface.
cmake_minimum_required(VERSION 3.20...4.0)
project(chanfast_jni LANGUAGES CXX)

add_subdirectory(../.. engine EXCLUDE_FROM_ALL)

# FindJNI would also insist on AWT, which a headless JDK lacks.
find_package(Java 11 REQUIRED COMPONENTS Development)
file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
cmake_path(SET jdk_headers NORMALIZE ${javac}/../../include)
find_path(JNI_PLATFORM_HEADERS jni_md.h PATHS ${jdk_headers} PATH_SUFFIXES linux darwin win32
  NO_DEFAULT_PATH REQUIRED)

add_library(chanfast_jni SHARED src/main/cpp/native.cpp)
target_include_directories(chanfast_jni SYSTEM PRIVATE ${jdk_headers} ${JNI_PLATFORM_HEADERS})
target_link_libraries(chanfast_jni PRIVATE chanfast::static)
get_directory_property(warnings DIRECTORY ../.. COMPILE_OPTIONS)
target_compile_options(chanfast_jni PRIVATE ${warnings})

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # With a C++ library of its own, which it shows to nobody, it runs beside any JVM's.
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/chanfast_jni.exports)
  file(GENERATE OUTPUT ${exports} CONTENT "{ global: JNI_OnLoad; JNI_OnUnload; local: *; };\n")
  target_link_options(chanfast_jni PRIVATE -static-libstdc++ -static-libgcc -s
    LINKER:--gc-sections LINKER:--version-script=${exports})
  # chanfast::static asks for the shared one, on behalf of programs in C.
  set_target_properties(chanfast_static PROPERTIES INTERFACE_LINK_LIBRARIES "")
  find_package(Threads REQUIRED)
  target_link_libraries(chanfast_jni PRIVATE Threads::Threads)
endif()

# Library.java looks for it under the same name of the processor.
string(TOLOWER ${CMAKE_SYSTEM_PROCESSOR} processor)
string(REPLACE amd64 x86_64 processor ${processor})
string(REPLACE arm64 aarch64 processor ${processor})
set(folder $<1:${CMAKE_CURRENT_BINARY_DIR}/resources/chanfast/${processor}>)
set_target_properties(chanfast_jni PROPERTIES
  CXX_STANDARD 20 CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
  LIBRARY_OUTPUT_DIRECTORY ${folder} RUNTIME_OUTPUT_DIRECTORY ${folder})
