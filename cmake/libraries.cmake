# libchanfast, shared and static, from one compile, with its CMake package and pkg-config file.
# Only the C header is installed: the C++ ones may change in any release.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

target_compile_definitions(chanfast_capi PRIVATE CHANFAST_EXPORT)
foreach(kind shared static)
  string(TOUPPER ${kind} type)
  add_library(chanfast_${kind} ${type}
    $<TARGET_OBJECTS:chanfast_capi> $<TARGET_OBJECTS:chanfast_engine>)
  add_library(chanfast::${kind} ALIAS chanfast_${kind})
  set_target_properties(chanfast_${kind} PROPERTIES
    EXPORT_NAME ${kind} OUTPUT_NAME chanfast LINKER_LANGUAGE CXX)
  target_include_directories(chanfast_${kind} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/capi/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(chanfast_${kind} PRIVATE Threads::Threads ${system_libraries})
endforeach()

# It goes up when a function or a struct changes, and not for an addition.
set_target_properties(chanfast_shared PROPERTIES SOVERSION 2)

# Hidden visibility is not enough: the standard library's templates ask to be exported.
set(exports ${CMAKE_CURRENT_BINARY_DIR}/chanfast.exports)
if(WIN32)
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/chanfast.def)
  chanfast_list_functions(${exports} "EXPORTS\n" "\\1" "")
  target_sources(chanfast_shared PRIVATE ${exports})
elseif(APPLE)
  chanfast_list_functions(${exports} "" "_\\1" "")
  target_link_options(chanfast_shared PRIVATE "LINKER:-exported_symbols_list,${exports}")
else()
  file(GENERATE OUTPUT ${exports} CONTENT "{ global: chanfast_*; local: *; };\n")
  target_link_options(chanfast_shared PRIVATE "LINKER:--version-script=${exports}")
endif()
set_target_properties(chanfast_shared PROPERTIES LINK_DEPENDS ${exports})

# What a C compiler must be told to link the static library.
if(MSVC)
  # chanfast.lib is the shared library's import library.
  set_target_properties(chanfast_static PROPERTIES OUTPUT_NAME chanfast_static)
else()
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|c\\+\\+abi|m)$")
  list(REMOVE_DUPLICATES runtime)
endif()
target_link_libraries(chanfast_static PRIVATE ${runtime})

install(TARGETS chanfast_shared chanfast_static EXPORT chanfast)
install(FILES ${capi_header} TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/chanfast)
install(EXPORT chanfast NAMESPACE chanfast:: FILE chanfast-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(chanfast-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/chanfast-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/chanfast-config-version.cmake
        DESTINATION ${package_dir})

# The paths are relative to the file itself, so that the installed tree can move.
file(RELATIVE_PATH libdir_to_includedir
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(APPEND runtime ${system_libraries})
list(TRANSFORM runtime PREPEND -l)
list(APPEND runtime ${CMAKE_THREAD_LIBS_INIT})
list(JOIN runtime " " private_flags)
configure_file(${CMAKE_CURRENT_LIST_DIR}/chanfast.pc.in chanfast.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/chanfast.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
