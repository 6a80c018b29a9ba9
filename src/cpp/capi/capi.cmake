# The C interface, which both the libraries and the Python extension hold.
set(capi_header ${CMAKE_CURRENT_LIST_DIR}/include/chanfast.h)
file(GLOB capi_sources CONFIGURE_DEPENDS capi/*.cpp)
add_library(chanfast_capi OBJECT ${capi_sources})
target_include_directories(chanfast_capi PUBLIC capi/include)
target_link_libraries(chanfast_capi PRIVATE chanfast_engine)
set_source_files_properties(capi/boundary.cpp PROPERTIES
  COMPILE_DEFINITIONS CHANFAST_VERSION="${PROJECT_VERSION}")

# Writes a line for each function in the header, with \\1 for its name.
function(chanfast_list_functions output head line tail)
  file(READ ${capi_header} header)
  string(REGEX MATCHALL "chanfast_[a-z_]+\\(" names "${header}")
  list(TRANSFORM names REPLACE "(.+)\\(" "${line}")
  list(JOIN names "\n" lines)
  file(GENERATE OUTPUT ${output} CONTENT "${head}${lines}\n${tail}")
endfunction()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${capi_header})
